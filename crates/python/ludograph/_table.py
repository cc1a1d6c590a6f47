"""A verb's rows, as columns."""

import html
import json
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._engine import Rows

if TYPE_CHECKING:
    from pandas import DataFrame as _DataFrame

_SHOWN_ROWS = 10


class Table:
    """The command's columns. `table["solution"]` is a NumPy array, made when it is first asked for.

    An empty field is `""` in text, NaN in real numbers, masked in integers and flags, and all
    zeros in a grid that is an array. pandas, Polars and DuckDB get nulls.
    """

    __module__ = "ludograph"
    __slots__ = ("_arrays", "_grid_shape", "_is_single", "_rows", "_vertices")

    def __init__(
        self,
        rows: Rows,
        grid_shape: tuple[int, ...] | None = None,
        is_single: bool = False,
        vertices: list[dict[str, Hashable] | None] | None = None,
    ) -> None:
        self._rows = rows
        self._grid_shape = grid_shape
        self._is_single = is_single
        self._vertices = vertices
        self._arrays: dict[str, NDArray[Any]] = {}

    @property
    def columns(self) -> list[str]:
        """The columns' names, in the command's order."""
        return self._rows.names()

    @property
    def failed(self) -> bool:
        """Whether the command would have ended with status 1, as after an `error` or `timeout`."""
        return self._rows.failed

    @property
    def messages(self) -> list[str]:
        """What the command would have said on standard error, such as a seed that it drew."""
        return self._rows.messages

    @property
    def text(self) -> str:
        """The rows, in place of columns, if the call had a `format` and no `output`."""
        return self._rows.output.decode()

    def keys(self) -> list[str]:
        """The columns' names, so that `dict(table)` gives the arrays."""
        return self.columns

    def __iter__(self) -> Iterator[str]:
        """The columns' names."""
        return iter(self.columns)

    def __len__(self) -> int:
        """The number of rows."""
        return len(self._rows)

    def __getitem__(self, name: str) -> NDArray[Any]:
        """The column of this name."""
        array = self._arrays.get(name)
        if array is None:
            array = self._arrays[name] = self._make_array(name)
        return array

    def _make_array(self, name: str) -> NDArray[Any]:
        rows = self._rows
        found = rows.find(name) if isinstance(name, str) else None
        if found is None:
            raise KeyError(f"no column {name!r}; there are {', '.join(self.columns) or 'none'}")
        place, kind = found
        if kind == "grid" and self._grid_shape is not None:
            return self._grids(place, self._grid_shape)
        if name == "move" and self._vertices is not None:
            moves = zip(self._vertices, rows.fields(place, len(rows)), strict=True)
            return _objects(
                [names[move] if names and move in names else move for names, move in moves]
            )
        if kind == "nested":
            return _objects([one and json.loads(one) for one in rows.fields(place, len(rows))])
        if kind in ("integer", "flag", "real"):
            return self._numbers(place, kind)
        if (padded := rows.padded(place)) is not None:
            return padded[0].view(f"U{padded[1]}")
        return _objects([field or "" for field in rows.fields(place, len(rows))])

    def _grids(self, place: int, shape: tuple[int, ...]) -> NDArray[np.uint8]:
        given = shape[0] ** len(shape) if shape else 81
        digits, cells = self._rows.digits(place, given)
        shape = shape if shape and cells == given else (cells,)
        is_single = self._is_single and len(self) == 1
        return digits.reshape(shape if is_single else (len(self), *shape))

    def _numbers(self, place: int, kind: str) -> NDArray[Any]:
        values, missing = self._rows.numbers(place), self._rows.missing(place)
        if values is None:
            values = _objects([int(field or 0) for field in self._rows.fields(place, len(self))])
        return values if missing is None or kind == "real" else np.ma.array(values, mask=missing)

    def to_pandas(self) -> "_DataFrame":
        """A data frame, with grids as strings and integers that may be missing as `Int64`."""
        import pandas

        def series(name: str) -> object:
            place, kind = self._rows.find(name) or (0, "")
            if kind in ("word", "grid", "text") and (name != "move" or self._vertices is None):
                return self._rows.fields(place, len(self))
            array = self[name]
            return pandas.array(array.tolist()) if np.ma.isMaskedArray(array) else array

        return pandas.DataFrame({name: series(name) for name in self.columns})

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Arrow's C stream, with grids as strings, which Polars, DuckDB and PyArrow take."""
        return self._rows.arrow_stream()

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._rows, self._grid_shape, self._is_single, self._vertices)

    def _head(self) -> list[tuple[str, ...]]:
        columns = enumerate(self.columns)
        fields = [[name, *self._rows.fields(place, _SHOWN_ROWS)] for place, name in columns]
        return [tuple(_cut(one or "") for one in row) for row in zip(*fields, strict=True)]

    def __repr__(self) -> str:
        head = self._head()
        widths = [max(map(len, column)) for column in zip(*head, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in head]
        return "\n".join([*lines, f"[{len(self):,} rows]"])

    def _repr_html_(self) -> str:
        lines = []
        for number, row in enumerate(self._head()):
            tag = "td" if number else "th"
            lines.append("<tr>" + "".join(f"<{tag}>{html.escape(one)}</{tag}>" for one in row))
        return f"<table>{''.join(lines)}</table><p>{len(self):,} rows</p>"


def _cut(field: str) -> str:
    return field if len(field) <= 24 else field[:21] + "..."


def _objects(values: list[Any]) -> NDArray[np.object_]:
    """Keeps tuples and lists whole, which `np.array` would make into further dimensions."""
    return np.fromiter(values, dtype=object, count=len(values))
