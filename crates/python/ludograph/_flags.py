"""From keyword arguments to the words of a command line."""

import keyword
import numbers
import os

import numpy as np

from ._engine import Flag

TYPES = {
    "switch": "bool",
    "integer": "int",
    "real": "float",
    "path": "StrPath",
    "range": "str | float | tuple[float, float]",
    "text": "str | int",
}


def python_name(flag: Flag) -> str:
    """`--some-flag` is `some_flag`. A name that is taken gets an underscore, as in `from_`."""
    name = flag.name.replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) or name == "records" else name


def annotation(flag: Flag) -> str:
    """The type of a flag's values, as source text."""
    one = f"Literal{flag.choices!r}" if flag.choices else TYPES[flag.kind]
    return f"{one} | Sequence[{one}]" if flag.is_repeatable else one


def words(flag: Flag, value: object) -> list[str]:
    """Checks only the value's type: whether it is allowed is for the engine to say."""
    if flag.kind == "switch" and isinstance(value, bool | np.bool_):
        return [f"--{flag.name}"] if value else []
    if flag.is_repeatable and isinstance(value, list | tuple | range):
        return [f"--{flag.name}={_text(flag, one)}" for one in value]
    return [f"--{flag.name}={_text(flag, value)}"]


def _text(flag: Flag, value: object) -> str:
    match flag.kind, value:
        case _, bool():
            pass
        case "path", str() | os.PathLike():
            return os.fsdecode(value)
        case ("text", str() | numbers.Real()) | ("range", str()):
            return str(value)
        case ("integer", numbers.Integral()) | ("real" | "range", numbers.Real()):
            return str(value)
        case "range", (numbers.Real() as lowest, numbers.Real() as highest):
            return f"{lowest}-{highest}"
    raise TypeError(f"{python_name(flag)} must be {annotation(flag)}, not {value!r:.40}")
