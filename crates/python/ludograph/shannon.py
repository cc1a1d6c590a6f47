"""Solve Generalized Hex and Shannon's switching game on any graph."""

from ._verbs import define_family

__all__ = define_family(globals())
