"""Solve the Shannon switching game, or Generalized Hex, on any graph."""

from ._verbs import define_family

__all__ = define_family(globals())
