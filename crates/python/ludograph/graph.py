"""Convert graphs between formats."""

from ._verbs import define_family

__all__ = define_family(globals())
