# Written by make_stubs.py.

from collections.abc import Sequence
from typing import Literal

from ._records import Records, StrPath
from ._table import Table

__all__ = ["count", "polynomial", "solve"]

def solve(
    records: Records | None = None,
    *,
    algorithm: Literal[
        "auto", "dsatur", "dsatur-degree", "dsatur-sewell", "dsatur-pass", "dsatur-cliques"
    ]
    | None = None,
    precolor: StrPath | None = None,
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
    keep_columns: bool = False,
    typed: bool = False,
    output: StrPath | None = None,
    format: Literal["csv", "jsonl", "lines", "parquet"] | None = None,
    timings: bool = False,
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    shard: str | int | None = None,
    resume: bool = False,
    progress: bool = False,
) -> Table:
    """Colour each graph with the fewest colours, or give bounds and the best found in the time

    Args:
        records: Records in memory, or the paths of files or folders
        algorithm: How to search [default: auto]
        precolor: Colours that are given: a vertex and its colour on each line
        family: Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be
            repeated One number: path, cycle, complete, hypercube, mycielski. Rows and columns,
            or one side: grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and
            petersen:NxK is GP(N,K). sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
        input_format: The form of the files [default: told from the content and the ending]
            `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an
            edge a line; `edge-table` has a header above that, and `counted` the numbers of
            vertices and edges. `adjacency` is a vertex and its neighbours a line.
        column: The CSV column that holds the graphs or names, by name or by number from 1
        keep_columns: Carry the input's other columns along
        typed: Carry CSV columns along as numbers and booleans where they hold those; grids stay
            text
        output: Write to this file, whole or not at all; .gz and .zst compress
        format: `lines` is the main answer alone, or the status [default: by the ending of
            output, where .txt means lines; else csv]. For pandas and Hugging Face write
            Parquet: from text they read a full grid as a number
        timings: Add columns for time and search effort
        summary: Write the run's statistics to this file, as CSV
        quiet: No progress bar and no closing summary
        threads: Worker threads [default: all cores]
        timeout: Give up on a record after this long, with the status `timeout`
        memory: Bound the run's search tables, where it has any [default: 1024]
        shard: Answer only part I of N, counted from 1; `ludograph merge` joins the parts' files
        resume: Go on where an interrupted run with the same input, options and output stopped
        progress: Show a progress bar
    """

def count(
    records: Records | None = None,
    *,
    colors: int,
    algorithm: Literal["auto", "frontier", "search"] | None = None,
    precolor: StrPath | None = None,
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
    keep_columns: bool = False,
    typed: bool = False,
    output: StrPath | None = None,
    format: Literal["csv", "jsonl", "lines", "parquet"] | None = None,
    timings: bool = False,
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    shard: str | int | None = None,
    resume: bool = False,
    progress: bool = False,
) -> Table:
    """Count the proper colourings with a given number of colours, not all of which need be used

    Args:
        records: Records in memory, or the paths of files or folders
        colors: How many colours there are
        algorithm: How to count [default: auto]
        precolor: Colours that are given: a vertex and its colour on each line
        family: Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be
            repeated One number: path, cycle, complete, hypercube, mycielski. Rows and columns,
            or one side: grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and
            petersen:NxK is GP(N,K). sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
        input_format: The form of the files [default: told from the content and the ending]
            `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an
            edge a line; `edge-table` has a header above that, and `counted` the numbers of
            vertices and edges. `adjacency` is a vertex and its neighbours a line.
        column: The CSV column that holds the graphs or names, by name or by number from 1
        keep_columns: Carry the input's other columns along
        typed: Carry CSV columns along as numbers and booleans where they hold those; grids stay
            text
        output: Write to this file, whole or not at all; .gz and .zst compress
        format: `lines` is the main answer alone, or the status [default: by the ending of
            output, where .txt means lines; else csv]. For pandas and Hugging Face write
            Parquet: from text they read a full grid as a number
        timings: Add columns for time and search effort
        summary: Write the run's statistics to this file, as CSV
        quiet: No progress bar and no closing summary
        threads: Worker threads [default: all cores]
        timeout: Give up on a record after this long, with the status `timeout`
        memory: Bound the run's search tables, where it has any [default: 1024]
        shard: Answer only part I of N, counted from 1; `ludograph merge` joins the parts' files
        resume: Go on where an interrupted run with the same input, options and output stopped
        progress: Show a progress bar
    """

def polynomial(
    records: Records | None = None,
    *,
    algorithm: Literal["auto", "frontier", "search"] | None = None,
    precolor: StrPath | None = None,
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
    keep_columns: bool = False,
    typed: bool = False,
    output: StrPath | None = None,
    format: Literal["csv", "jsonl", "lines", "parquet"] | None = None,
    timings: bool = False,
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    shard: str | int | None = None,
    resume: bool = False,
    progress: bool = False,
) -> Table:
    """Give the number of proper colourings as a polynomial, from the highest power down

    Args:
        records: Records in memory, or the paths of files or folders
        algorithm: How to count [default: auto]
        precolor: Colours that are given: a vertex and its colour on each line
        family: Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be
            repeated One number: path, cycle, complete, hypercube, mycielski. Rows and columns,
            or one side: grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and
            petersen:NxK is GP(N,K). sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
        input_format: The form of the files [default: told from the content and the ending]
            `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an
            edge a line; `edge-table` has a header above that, and `counted` the numbers of
            vertices and edges. `adjacency` is a vertex and its neighbours a line.
        column: The CSV column that holds the graphs or names, by name or by number from 1
        keep_columns: Carry the input's other columns along
        typed: Carry CSV columns along as numbers and booleans where they hold those; grids stay
            text
        output: Write to this file, whole or not at all; .gz and .zst compress
        format: `lines` is the main answer alone, or the status [default: by the ending of
            output, where .txt means lines; else csv]. For pandas and Hugging Face write
            Parquet: from text they read a full grid as a number
        timings: Add columns for time and search effort
        summary: Write the run's statistics to this file, as CSV
        quiet: No progress bar and no closing summary
        threads: Worker threads [default: all cores]
        timeout: Give up on a record after this long, with the status `timeout`
        memory: Bound the run's search tables, where it has any [default: 1024]
        shard: Answer only part I of N, counted from 1; `ludograph merge` joins the parts' files
        resume: Go on where an interrupted run with the same input, options and output stopped
        progress: Show a progress bar
    """
