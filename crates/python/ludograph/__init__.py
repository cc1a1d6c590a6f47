"""A high-throughput batch engine for puzzles and games on graphs.

`ludograph FAMILY VERB --some-flag X` is `ludograph.FAMILY.VERB(records, some_flag=X)`:

>>> import ludograph as lg
>>> print(lg.kayles.solve(family="queen:5")["winner"][0])
first
"""

from importlib import import_module

from ._engine import VERSION

__version__ = VERSION

_FAMILIES = [
    "color",
    "compare",
    "cover",
    "geography",
    "graph",
    "hex",
    "kayles",
    "qbf",
    "shannon",
    "sudoku",
]
_ELSEWHERE = {
    "Comparison": "_text",
    "Table": "_table",
    "Text": "_text",
    "merge": "_verbs",
    "report": "_verbs",
}
__all__ = [*_FAMILIES, *_ELSEWHERE]


def __getattr__(name: str) -> object:
    # Nothing is loaded until it is used, so that the command starts without NumPy.
    if name in _FAMILIES:
        return import_module(f".{name}", __name__)
    if name not in _ELSEWHERE:
        raise AttributeError(f"module 'ludograph' has no attribute {name!r}")
    return getattr(import_module(f".{_ELSEWHERE[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
