"""Writes the type stubs of the verbs, from the installed module. Run it after changing a flag."""

import inspect
import subprocess
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

import ludograph
from ludograph._verbs import functions

PACKAGE = Path(__file__).parent / "ludograph"
HEADER = """# Written by make_stubs.py.

from collections.abc import Sequence
from typing import Literal

from ._records import Records, StrPath
"""


def stub(function: Callable[..., object]) -> str:
    signature = inspect.signature(function)
    parameters = []
    for one in signature.parameters.values():
        if one.kind is one.KEYWORD_ONLY and "*" not in parameters:
            parameters.append("*")
        default = "" if one.default is one.empty else f" = {one.default}"
        parameters.append(f"{one.name}: {one.annotation}{default}")
    lines = (function.__doc__ or "").replace("\\", "\\\\").splitlines()
    wrapped = [
        textwrap.fill(line, 92, subsequent_indent=" " * 8 * line.startswith(" ")) for line in lines
    ]
    docstring = textwrap.indent('"""' + "\n".join(wrapped) + '\n"""', "    ")
    head = f"def {function.__name__}({', '.join(parameters)}) -> {signature.return_annotation}"
    return f"{head}:\n{docstring}\n"


def ruff(source: str, *arguments: str) -> str:
    command = [
        sys.executable,
        "-m",
        "ruff",
        *arguments,
        "-q",
        "--stdin-filename",
        str(PACKAGE / "a.pyi"),
    ]
    return subprocess.run(
        command, input=source, text=True, stdout=subprocess.PIPE, check=True
    ).stdout


def module_stub(head: str, names: list[str], own: dict[str, Callable[..., object]]) -> str:
    imports = "from ._table import Table\nfrom ._text import Comparison, Text\n"
    exports = f"\n__all__ = {sorted([*names, *own])}\n\n"
    source = HEADER + imports + head + exports + "\n".join(map(stub, own.values()))
    return ruff(ruff(source, "check", "--select=F401,I", "--fix"), "format")


def stubs() -> dict[Path, str]:
    """The text of each stub."""
    families = [name for name in ludograph.__all__ if inspect.ismodule(getattr(ludograph, name))]
    head = f"from . import {', '.join(families)}\n\n__version__: str\n"
    made = {"__init__": module_stub(head, [*families, "Comparison", "Table", "Text"], functions())}
    for family in families:
        head, names = (
            ("from ._stream import stream\n", ["stream"]) if family == "sudoku" else ("", [])
        )
        made[family] = module_stub(head, names, functions(family))
    return {PACKAGE / f"{name}.pyi": text for name, text in made.items()}


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text, encoding="utf-8")
