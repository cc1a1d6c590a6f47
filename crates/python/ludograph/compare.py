"""Time algorithms and other programs against each other."""

from ._verbs import define_family

__all__ = define_family(globals())
