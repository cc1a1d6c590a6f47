"""Decide quantified Boolean formulas, and turn them into games."""

from ._verbs import define_family

__all__ = define_family(globals())
