"""Solve, generate, rate and audit Sudoku puzzles."""

from ._stream import stream
from ._verbs import define_family

__all__ = ["stream"]
__all__ += define_family(globals())
