# Written by make_stubs.py.

from collections.abc import Sequence
from typing import Literal

from ._records import Records, StrPath
from ._text import Text

__all__ = ["convert"]

def convert(
    records: Records | None = None,
    *,
    family: str | int | Sequence[str | int] | None = None,
    input_format: Literal[
        "graph6",
        "dimacs",
        "dot",
        "edges",
        "csv",
        "edge-table",
        "counted",
        "adjacency",
        "multiline",
        "matrix",
        "metis",
        "tgf",
        "lgl",
        "graphml",
        "gexf",
        "gml",
        "json",
        "mtx",
        "pajek",
        "ucinet",
        "leda",
    ]
    | None = None,
    column: str | int | None = None,
    output: StrPath | None = None,
    format: Literal["graph6", "dimacs", "dot"] | None = None,
    quiet: bool = False,
    progress: bool = False,
) -> Text:
    """Write graphs, from files or families, as graph6, DIMACS or DOT

    Args:
        records: Records in memory, or the paths of files or folders
        family: Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be
            repeated One number: path, cycle, complete, hypercube, mycielski. Rows and columns,
            or one side: grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and
            petersen:NxK is GP(N,K). sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
        input_format: The form of the files [default: told from the content and the ending]
            `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an
            edge a line; `edge-table` has a header above that, and `counted` the numbers of
            vertices and edges. `adjacency` is a vertex and its neighbours a line.
        column: The CSV column that holds the graphs or names, by name or by number from 1
        output: Write to this file, whole or not at all; .gz and .zst compress
        format: Only DOT keeps the vertices' names [default: by the ending of output, else dot]
        quiet: No progress bar and no closing summary
        progress: Show a progress bar
    """
