"""A function for each verb, made from the definitions that the command parses by."""

import inspect
import os
import re
import tempfile
import warnings
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from . import _flags, _records
from ._engine import Job, Rows, Verb, verbs
from ._records import Input, Kind
from ._table import Table
from ._text import Comparison, Text

#: Speaks a protocol on standard input and output, so it is for the command alone.
INTERACTIVE = [["hex", "htp"]]

#: The families whose graphs have directions.
DIRECTED = {"geography"}

#: The arguments that Python adds to a verb's flags: type, default and help.
EXTRAS = {
    "arrays": ("bool | None", None, "Give grids as arrays of `uint8` [default: if they came so]"),
    "progress": ("bool", False, "Show a progress bar"),
}

_job = lru_cache(maxsize=256)(Job)


class Caller:
    """Turns one verb's arguments into a job, and its rows into a result."""

    def __init__(self, verb: Verb) -> None:
        self.verb = verb
        self.words = tuple(verb.words)
        self.name = ".".join(["ludograph", *self.words])
        self.flags = {_flags.python_name(flag): flag for flag in verb.flags}
        self.reads = verb.files is not None
        is_comparison = self.words[0] in ("compare", "report")
        self.result = Comparison if is_comparison else Table if "timings" in self.flags else Text
        self.kind = Kind.GRIDS if "sudoku" in self.words else Kind.TEXT
        # Only the verbs that read graphs can also make them from a `family`.
        if "family" in self.flags:
            self.kind = Kind.DIGRAPHS if DIRECTED & set(self.words) else Kind.GRAPHS
        has_grids = self.result is Table and self.kind is Kind.GRIDS
        self.extras = list(EXTRAS) if has_grids else ["progress"]

    def call(self, records: object, flags: dict[str, Any]) -> Table | Text:
        words, arrays, progress = self.words, None, False
        if flags:
            arrays = flags.pop("arrays", None) if "arrays" in self.extras else None
            progress = bool(flags.pop("progress", False))
            words += self.flag_words(flags)
        given = self.input(records, flags)
        if self.result is Comparison:
            return self.compare(words, given, flags, progress)
        rows = _run(words, given, progress)
        if self.result is Table:
            shape = (
                given.grid_shape if arrays is None else (given.grid_shape or ()) if arrays else None
            )
            return Table(rows, shape, given.is_single, given.vertices)
        text = Text(rows.output.decode())
        if self.words[-1] == "show" and "svg" not in flags and "output" not in flags:
            text._draw = partial(_draw, words, given)
        return text

    def flag_words(self, flags: dict[str, Any]) -> tuple[str, ...]:
        words = []
        for name, value in flags.items():
            if name not in self.flags:
                raise TypeError(f"{self.name}() got an unexpected keyword argument {name!r}")
            if value is not None:
                words += _flags.words(self.flags[name], value)
        return tuple(words)

    def input(self, records: Any, flags: dict[str, Any]) -> Input:  # noqa: ANN401
        makers = [name for name in flags if self.flags[name].makes_records and flags[name]]
        if records is None:
            if self.reads and not makers and not flags.get("family"):
                raise TypeError(f"{self.name}() needs records")
            return Input()
        if not self.reads or makers:
            raise TypeError(
                f"{self.name}() takes no records" + "".join(f" with {one}" for one in makers)
            )
        if len(self.words) == 1:
            return _records.from_paths(
                [records] if isinstance(records, str | os.PathLike) else records
            )
        return _records.convert(records, self.kind)

    def compare(
        self, words: tuple[str, ...], given: Input, flags: dict[str, Any], progress: bool
    ) -> Comparison:
        with tempfile.TemporaryDirectory() as folder:
            if given.data is not None:
                corpus = Path(folder, "records")
                corpus.write_bytes(_records.as_content(given.data))
                given = Input(files=(str(corpus),))
            comparison = Comparison(_run(words, given, progress).output.decode())
        default = self.flags["out"].default or Path(given.files[0])
        out = Path(flags.get("out") or default).absolute()
        comparison.folder = out if out.is_dir() else out.parent
        return comparison

    def parameters(self) -> Iterable[inspect.Parameter]:
        def keyword(name: str, default: object, annotation: str) -> inspect.Parameter:
            kind = inspect.Parameter.KEYWORD_ONLY
            return inspect.Parameter(name, kind, default=default, annotation=annotation)

        if self.reads:
            records = keyword("records", None, "Records | None")
            yield records.replace(kind=inspect.Parameter.POSITIONAL_OR_KEYWORD)
        for name, flag in self.flags.items():
            if flag.is_required:
                yield keyword(name, inspect.Parameter.empty, _flags.annotation(flag))
            elif flag.kind == "switch":
                yield keyword(name, False, "bool")
            else:
                yield keyword(name, None, f"{_flags.annotation(flag)} | None")
        for name in self.extras:
            yield keyword(name, EXTRAS[name][1], EXTRAS[name][0])

    def docstring(self) -> str:
        helps = (
            {"records": "Records in memory, or the paths of files or folders"} if self.reads else {}
        )
        for name, flag in self.flags.items():
            helps[name] = flag.help + (f" [default: {flag.default}]" if flag.default else "")
        helps |= {name: EXTRAS[name][2] for name in self.extras}
        lines = [f"    {name}: {' '.join(text.split())}" for name, text in helps.items()]
        return _in_python_terms("\n".join([self.verb.about, "", "Args:", *lines]))

    def function(self) -> Callable[..., Any]:
        call = self.call

        def verb(records: object = None, **flags: object) -> Table | Text:
            return call(records, flags)

        verb.__module__, _, verb.__name__ = self.name.rpartition(".")
        verb.__qualname__ = verb.__name__
        verb.__doc__ = self.docstring()
        signature = inspect.Signature(
            list(self.parameters()), return_annotation=self.result.__name__
        )
        vars(verb)["__signature__"] = signature
        return verb


def _in_python_terms(text: str) -> str:
    """Writes `--some-flag` as `some_flag`, and `-o` as `output`."""
    text = re.sub(r"(?<![\w-])--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), text)
    return re.sub(r"(?<!\S)-o\b", "output", text)


def _run(words: tuple[str, ...], given: Input, progress: bool) -> Rows:
    try:
        rows = _job((*words, "--", *given.files) if given.files else words).run(
            given.data, progress
        )
    except ValueError as error:
        raise ValueError(_in_python_terms(str(error))) from None
    for message in rows.messages:
        # The command puts its name before notes and faults, and not before statistics.
        if message.startswith("ludograph: "):
            warnings.warn(_in_python_terms(message), stacklevel=4)
    return rows


def _draw(words: tuple[str, ...], given: Input) -> str:
    return _run((*words, "--svg=-"), given, progress=False).output.decode()


def functions(family: str = "") -> dict[str, Callable[..., Any]]:
    """The functions of a family by name; without one, those of the verbs that have none."""
    own = [
        one for one in verbs() if "".join(one.words[:-1]) == family and one.words not in INTERACTIVE
    ]
    return {verb.words[-1]: Caller(verb).function() for verb in own}


def define_family(module: dict[str, Any]) -> list[str]:
    """Adds its functions to a family's module, and gives their names."""
    own = functions(module["__name__"].rpartition(".")[2])
    module.update(own)
    return list(own)


merge = functions()["merge"]
report = functions()["report"]
