"""Solve Geography on any graph or list of names."""

from ._verbs import define_family

__all__ = define_family(globals())
