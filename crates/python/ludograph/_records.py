"""From what Python programs hold to the records that the engine takes."""

import csv
import io
import json
import math
import numbers
import os
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._engine import symbols
from ._table import Table

StrPath: TypeAlias = str | os.PathLike[str]


class SupportsArray(Protocol):
    """A NumPy array, a tensor, or a column of pandas, Polars or Arrow."""

    def __array__(self) -> NDArray[Any]: ...


Records: TypeAlias = StrPath | bytes | SupportsArray | Table | Iterable[Any]


class Kind(Enum):
    """What a verb's records are. For digraphs, a bare list of edges is a list of arcs."""

    GRIDS = "grids"
    GRAPHS = "graphs"
    DIGRAPHS = "digraphs"
    TEXT = "text"


@dataclass(slots=True)
class Input:
    """Records for the engine, and how answers are to be given back."""

    data: list[str] | bytes | NDArray[np.uint8] | None = None
    files: tuple[str, ...] = ()
    #: The shape of one grid, if grids came as arrays, and whether there was no batch around it.
    grid_shape: tuple[int, ...] | None = None
    is_single: bool = False
    #: The vertices of each graph, by the names that the engine knows them by.
    vertices: list[dict[str, Hashable] | None] | None = None


def convert(records: Any, kind: Kind) -> Input:  # noqa: ANN401
    """Tells what kind of thing `records` is. No branch takes everything."""
    if isinstance(records, str):
        if "\n" in records.strip():
            return Input(records.encode())
        return from_paths([records]) if _names_a_file(records) else Input([records])
    if type(records) is np.ndarray:
        return _from_array(records, kind)
    if isinstance(records, os.PathLike):
        return from_paths([records])
    if isinstance(records, bytes | bytearray):
        return Input(bytes(records))
    if _is_graph(records):
        return _from_items([records], kind)
    if (columns := _columns(records)) is not None:
        return _from_columns(columns)
    if hasattr(records, "to_pylist"):
        # NumPy would make objects of Arrow's lists.
        return _from_items(records.to_pylist(), kind)
    if hasattr(records, "__array__"):
        array = np.ma.filled(records, 0) if np.ma.isMaskedArray(records) else np.asarray(records)
        return _from_array(array, kind)
    if isinstance(records, Iterable):
        return _from_items(list(records), kind)
    raise TypeError(f"records must be text, arrays, graphs or paths, not {type(records).__name__}")


def from_paths(paths: Iterable[StrPath]) -> Input:
    """Raises `FileNotFoundError`, as Python programs expect."""
    files = tuple(map(os.fsdecode, paths))
    for file in files:
        os.stat(file)
    return Input(files=files)


def _names_a_file(text: str) -> bool:
    """Only a name with a folder or an ending counts, so that no file can shadow a short record."""
    return (text.rpartition(".")[2][:1].isalpha() or "/" in text) and os.path.exists(text)


def _from_items(items: list[Any], kind: Kind) -> Input:
    types = set(map(type, items))
    if all(issubclass(one, str) for one in types):
        return from_paths(items) if items and _names_a_file(items[0]) else Input(items)
    if all(issubclass(one, os.PathLike) for one in types):
        return from_paths(items)
    if kind is Kind.GRIDS and not any(
        isinstance(one, str | bytes) or _is_missing(one) for one in items
    ):
        try:
            array = np.asarray(items)
        except ValueError as error:
            raise ValueError("the grids differ in shape; give each size in its own call") from error
        return _from_grids(array)
    if kind not in (Kind.GRAPHS, Kind.DIGRAPHS):
        return Input([_text(one) for one in items])
    graphs = [items] if all(map(_is_edge, items)) and not _is_edge_list(items[0]) else items
    written = [_write_graph(one, directed=kind is Kind.DIGRAPHS) for one in graphs]
    return Input([text for text, _ in written], vertices=[names for _, names in written])


def _is_missing(item: object) -> bool:
    is_nan = isinstance(item, float) and math.isnan(item)
    return item is None or item is np.ma.masked or is_nan or type(item).__name__ == "NAType"


def _text(item: object) -> str:
    """A missing record is empty, and so gets an `error` row."""
    if isinstance(item, str):
        return item
    if isinstance(item, bytes):
        return item.decode()
    if _is_missing(item):
        return ""
    raise TypeError(f"a record must be a string here, not {type(item).__name__}")


def _from_array(array: NDArray[Any], kind: Kind) -> Input:
    if array.dtype.kind in "OSTU":
        return _from_items(np.atleast_1d(array).tolist(), kind)
    return _from_grids(array) if kind is Kind.GRIDS else _from_items(array.tolist(), kind)


def _from_grids(array: NDArray[Any]) -> Input:
    if array.dtype.kind not in "iu":
        raise TypeError(f"grids must hold integers, not {array.dtype}")
    if array.shape == (16, 16) and array.max() <= 4:
        raise ValueError(
            "(16, 16) may be one 16x16 grid or 16 4x4 grids; use (1, 256) or (16, 4, 4)"
        )
    side, grid_shape, is_single = _cached_grids_in(array.shape)
    return Input(_as_bytes(array).reshape(-1, side, side), (), grid_shape, is_single)


def _grids_in(shape: tuple[int, ...]) -> tuple[int, tuple[int, ...], bool]:
    """The side and the shape of a grid in such an array, and whether the array is just one."""
    # A square that is wider than the widest grid is a batch, such as 81 grids of 81 cells.
    is_single = len(shape) == 1 or (len(shape) == 2 and shape[0] == shape[1] < len(symbols()))
    grid_shape = shape if is_single else shape[1:]
    side = math.isqrt(math.prod(grid_shape))
    if grid_shape not in [(side * side,), (side, side)] or side < 4:
        raise ValueError(
            f"the shape {shape} holds no grids; use (N, 81), (N, 9, 9), (81,) or (9, 9)"
        )
    return side, grid_shape, is_single


_cached_grids_in = lru_cache(maxsize=64)(_grids_in)


def _as_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """A number that fits no byte becomes 255, which the engine refuses, and does not wrap round."""
    cells = np.ascontiguousarray(array, dtype=np.uint8)
    if (
        array.itemsize > 1
        and array.size
        and array.view(array.dtype.str.replace("i", "u")).max() > 255
    ):
        cells[cells != array] = 255
    return cells


def _columns(table: Any) -> dict[str, Any] | None:  # noqa: ANN401
    """The columns of a mapping, one of our tables, or a table of pandas, Polars or Arrow."""
    if isinstance(table, Mapping):
        return dict(table)
    names = getattr(table, "column_names", getattr(table, "columns", None))
    return None if names is None else {name: table[name] for name in names}


def _from_columns(columns: dict[str, Any]) -> Input:
    """Goes through CSV, so that columns are found by their names as in a file."""
    fields: list[Iterable[object]] = []
    grid_shape = None
    for column in columns.values():
        values = column.to_pylist() if hasattr(column, "to_pylist") else list(column)
        if values and np.ndim(values[0]) > 0 and np.asarray(values[0]).dtype.kind in "iu":
            grids = np.asarray(values)
            grid_shape = grid_shape or grids.shape[1:]
            fields.append(_grid_texts(grids))
        else:
            fields.append(map(_field, values))
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(columns)
    rows.writerows(zip(*fields, strict=True))
    return Input(text.getvalue().encode(), grid_shape=grid_shape)


def _grid_texts(grids: NDArray[Any]) -> list[str]:
    cells = _as_bytes(grids).reshape(len(grids), -1)
    written = np.frombuffer(symbols().ljust(256, b"!"), np.uint8)[cells]
    return [row.tobytes().decode() for row in written]


def as_content(data: list[str] | bytes | NDArray[np.uint8]) -> bytes:
    """The records as a file would hold them."""
    if isinstance(data, bytes):
        return data
    return "\n".join(data if isinstance(data, list) else _grid_texts(data)).encode()


def _field(value: object) -> object:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    return "" if _is_missing(value) else value


def _is_graph(thing: object) -> bool:
    return all(hasattr(thing, name) for name in ("nodes", "edges", "is_directed"))


def _is_edge(thing: object) -> bool:
    """Two vertices, and perhaps a weight or attributes."""
    if not isinstance(thing, tuple | list) or len(thing) not in (2, 3):
        return False
    return all(isinstance(vertex, str | numbers.Integral | tuple) for vertex in thing[:2])


def _is_edge_list(thing: object) -> bool:
    """A list of pairs. A tuple of pairs is an edge, between vertices such as `(0, 1)`."""
    return isinstance(thing, list) and all(map(_is_edge, thing))


def _write_graph(graph: Any, *, directed: bool) -> tuple[str, dict[str, Hashable] | None]:  # noqa: ANN401
    """Node-link JSON, and the vertices by name. An edge list is `directed` if the game is."""
    if isinstance(graph, np.ndarray):
        graph = graph.tolist()
    if _is_graph(graph):
        vertices, edges, directed = list(graph.nodes), list(graph.edges()), graph.is_directed()
        about = {"name": str(graph.name)} if getattr(graph, "name", "") else {}
    elif _is_edge_list(graph):
        edges, about = [edge[:2] for edge in graph], {}
        vertices = list(dict.fromkeys(vertex for edge in edges for vertex in edge))
    elif isinstance(graph, str | bytes) or _is_missing(graph):
        return _text(graph), None
    else:
        raise TypeError(
            f"a graph must be a NetworkX graph, a list of edges or text, not {graph!r:.40}"
        )
    by_name = {str(vertex): vertex for vertex in vertices}
    if len(by_name) < len(vertices):
        raise ValueError("two vertices are written alike, such as 1 and '1'; rename one")
    nodes = [{"id": name} for name in by_name]
    links = [{"source": str(source), "target": str(target)} for source, target in edges]
    return json.dumps(
        {"directed": directed, "graph": about, "nodes": nodes, "edges": links}
    ), by_name
