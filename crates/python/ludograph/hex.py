"""Solve and draw Hex positions."""

from ._verbs import define_family

__all__ = define_family(globals())
