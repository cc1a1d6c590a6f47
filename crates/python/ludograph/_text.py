"""The results that are not rows."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Text(str):
    """What a verb prints for people. In a notebook, the result of `show` draws itself."""

    __module__ = "ludograph"
    _draw: Callable[[], str] | None = None

    def _repr_svg_(self) -> str | None:
        return self._draw() if self._draw else None

    def __repr__(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),), vars(self)


class Comparison(Text):
    """The table that `compare` or `report` prints. In a notebook it shows its charts."""

    __module__ = "ludograph"
    #: Where `runs.csv`, `summary.csv` and `report.html` are.
    folder: Path

    def _repr_html_(self) -> str:
        # In a frame, the report's styles cannot change the notebook's.
        page = html.escape((self.folder / "report.html").read_text(encoding="utf-8"))
        return f'<iframe sandbox srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>'
