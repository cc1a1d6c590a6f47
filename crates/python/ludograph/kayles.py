"""Solve Kayles on any graph."""

from ._verbs import define_family

__all__ = define_family(globals())
