"""Colour graphs and count their colourings."""

from ._verbs import define_family

__all__ = define_family(globals())
