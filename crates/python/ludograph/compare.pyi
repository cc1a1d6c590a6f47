# Written by make_stubs.py.

from collections.abc import Sequence
from typing import Literal

from ._records import Records, StrPath
from ._text import Comparison

__all__ = ["color", "cover", "geography", "hex", "kayles", "qbf", "shannon", "sudoku"]

def sudoku(
    records: Records | None = None,
    *,
    external: str | int | Sequence[str | int] | None = None,
    discard_output: bool = False,
    one_at_a_time: bool = False,
    baseline: str | int | None = None,
    threads: int | Sequence[int] | None = None,
    repeat: int | None = None,
    records_: int | None = None,
    seed: int | None = None,
    verbatim: bool = False,
    timeout: float | None = None,
    time_limit: float | None = None,
    process_timeout: float | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    per_record: bool = False,
    quiet: bool = False,
    first: bool = False,
    limit: int | None = None,
    input_format: Literal[
        "lines",
        "blocks",
        "csv",
        "json",
        "opensudoku",
        "sdx",
        "parquet",
        "npy",
        "arrow",
        "workbook",
        "latex",
    ]
    | None = None,
    column: str | int | None = None,
    member: str | int | None = None,
    encoding: str | int | None = None,
    box: str | int | None = None,
    digits_from: Literal["0", "1", "2", "A"] | None = None,
    pad_zeros: bool = False,
    algorithms: str | int | Sequence[str | int] | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare Sudoku solvers

    Args:
        records: Records in memory, or the paths of files or folders
        external: Time another program too. No shell runs it; {input}, {output}, {threads} and
            {ludograph} are filled in. Without the first two it reads and writes the standard
            streams
        discard_output: Throw the programs' standard output away, so that no disk is timed;
            answers printed there go unchecked
        one_at_a_time: Give the programs one record at a time: each is timed and has timeout,
            after which the program is started again
        baseline: The algorithm or program that ratios refer to [default: the classic one, else
            the first]
        threads: Thread counts to run each algorithm on [default: 1]
        repeat: Timed runs of each algorithm on each corpus and thread count [default: 3]
        records_: Sample or repeat each corpus to this many records
        seed: Seed for sampling, order and symmetries [default: drawn and printed]
        verbatim: Pose the records as given: in order, and without symmetries
        timeout: Give up on a record after this long, and count a time-out [default: 30]
        time_limit: Begin no more records once a run has taken this long [default: 5]
        process_timeout: End an external program that takes longer than this on a whole corpus
            [default: 600]
        memory: Bound a run's search tables, where it has any [default: 1024]
        out: The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and
            Markdown [default: comparison]
        per_record: Also write records.csv, with a row for each record of each run
        quiet: No progress bar and no remarks
        first: Find one solution, without deciding whether it is the only one
        limit: Count solutions up to this many [default: 2]
        input_format: The input's form [default: told from the content]
        column: The column that holds the puzzles, by name or by number from 1; 2-82 for a
            column a cell
        member: The file to read in an archive, the sheet in a workbook, or the key in a JSON
            object
        encoding: The text's encoding, such as windows-1251 [default: UTF-8, -16 or -32, else
            windows-1252]
        box: The rows and columns of a box, such as 3x2; this fixes the grid's size too
        digits_from: How the lowest digit is written; lower numbers are blanks [default: told
            from the content]
        pad_zeros: Put back the leading zeros of puzzles that were saved as numbers
        algorithms: Any of sliced, bitcover, hybrid, sat, dlx, dsatur, dsatur-degree, dsatur-
            sewell, dsatur-pass, dsatur-cliques, matching, pencil, fewest-first, backtrack,
            greedy; or `none` [default: all]
        progress: Show a progress bar
    """

def cover(
    records: Records | None = None,
    *,
    external: str | int | Sequence[str | int] | None = None,
    discard_output: bool = False,
    one_at_a_time: bool = False,
    baseline: str | int | None = None,
    threads: int | Sequence[int] | None = None,
    repeat: int | None = None,
    records_: int | None = None,
    seed: int | None = None,
    verbatim: bool = False,
    timeout: float | None = None,
    time_limit: float | None = None,
    process_timeout: float | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    per_record: bool = False,
    quiet: bool = False,
    limit: int | None = None,
    algorithms: str | int | Sequence[str | int] | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare exact-cover solvers

    Args:
        records: Records in memory, or the paths of files or folders
        external: Time another program too. No shell runs it; {input}, {output}, {threads} and
            {ludograph} are filled in. Without the first two it reads and writes the standard
            streams
        discard_output: Throw the programs' standard output away, so that no disk is timed;
            answers printed there go unchecked
        one_at_a_time: Give the programs one record at a time: each is timed and has timeout,
            after which the program is started again
        baseline: The algorithm or program that ratios refer to [default: the classic one, else
            the first]
        threads: Thread counts to run each algorithm on [default: 1]
        repeat: Timed runs of each algorithm on each corpus and thread count [default: 3]
        records_: Sample or repeat each corpus to this many records
        seed: Seed for sampling, order and symmetries [default: drawn and printed]
        verbatim: Pose the records as given: in order, and without symmetries
        timeout: Give up on a record after this long, and count a time-out [default: 30]
        time_limit: Begin no more records once a run has taken this long [default: 5]
        process_timeout: End an external program that takes longer than this on a whole corpus
            [default: 600]
        memory: Bound a run's search tables, where it has any [default: 1024]
        out: The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and
            Markdown [default: comparison]
        per_record: Also write records.csv, with a row for each record of each run
        quiet: No progress bar and no remarks
        limit: Stop at this many solutions [default: count all]
        algorithms: Any of bitcover, dlx; or `none` [default: all]
        progress: Show a progress bar
    """

def hex(
    records: Records | None = None,
    *,
    external: str | int | Sequence[str | int] | None = None,
    discard_output: bool = False,
    one_at_a_time: bool = False,
    baseline: str | int | None = None,
    threads: int | Sequence[int] | None = None,
    repeat: int | None = None,
    records_: int | None = None,
    seed: int | None = None,
    verbatim: bool = False,
    timeout: float | None = None,
    time_limit: float | None = None,
    process_timeout: float | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    per_record: bool = False,
    quiet: bool = False,
    input_format: Literal["csv", "moves", "sgf", "diagram"] | None = None,
    column: str | int | None = None,
    size: str | int | None = None,
    to_move: Literal["black", "white"] | None = None,
    algorithms: str | int | Sequence[str | int] | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare Hex solvers

    Args:
        records: Records in memory, or the paths of files or folders
        external: Time another program too. No shell runs it; {input}, {output}, {threads} and
            {ludograph} are filled in. Without the first two it reads and writes the standard
            streams
        discard_output: Throw the programs' standard output away, so that no disk is timed;
            answers printed there go unchecked
        one_at_a_time: Give the programs one record at a time: each is timed and has timeout,
            after which the program is started again
        baseline: The algorithm or program that ratios refer to [default: the classic one, else
            the first]
        threads: Thread counts to run each algorithm on [default: 1]
        repeat: Timed runs of each algorithm on each corpus and thread count [default: 3]
        records_: Sample or repeat each corpus to this many records
        seed: Seed for sampling, order and symmetries [default: drawn and printed]
        verbatim: Pose the records as given: in order, and without symmetries
        timeout: Give up on a record after this long, and count a time-out [default: 30]
        time_limit: Begin no more records once a run has taken this long [default: 5]
        process_timeout: End an external program that takes longer than this on a whole corpus
            [default: 600]
        memory: Bound a run's search tables, where it has any [default: 1024]
        out: The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and
            Markdown [default: comparison]
        per_record: Also write records.csv, with a row for each record of each run
        quiet: No progress bar and no remarks
        input_format: The input's form; `moves` includes links [default: told from the content]
        column: The column that holds move lists, links or SGF, by name or by number from 1
        size: The board of records that do not state theirs: 7, or 7x5 for 7 columns
        to_move: Whose turn it is in records that have only stones [default: by their numbers]
        algorithms: Any of dfpn, dfs, plain; or `none` [default: all]
        progress: Show a progress bar
    """

def shannon(
    records: Records | None = None,
    *,
    external: str | int | Sequence[str | int] | None = None,
    discard_output: bool = False,
    one_at_a_time: bool = False,
    baseline: str | int | None = None,
    threads: int | Sequence[int] | None = None,
    repeat: int | None = None,
    records_: int | None = None,
    seed: int | None = None,
    verbatim: bool = False,
    timeout: float | None = None,
    time_limit: float | None = None,
    process_timeout: float | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    per_record: bool = False,
    quiet: bool = False,
    first: Literal["short", "cut"] | None = None,
    terminals: str | int | None = None,
    rule: Literal["vertex", "edge"] | None = None,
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
    algorithms: str | int | Sequence[str | int] | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare solvers of the Shannon switching game

    Args:
        records: Records in memory, or the paths of files or folders
        external: Time another program too. No shell runs it; {input}, {output}, {threads} and
            {ludograph} are filled in. Without the first two it reads and writes the standard
            streams
        discard_output: Throw the programs' standard output away, so that no disk is timed;
            answers printed there go unchecked
        one_at_a_time: Give the programs one record at a time: each is timed and has timeout,
            after which the program is started again
        baseline: The algorithm or program that ratios refer to [default: the classic one, else
            the first]
        threads: Thread counts to run each algorithm on [default: 1]
        repeat: Timed runs of each algorithm on each corpus and thread count [default: 3]
        records_: Sample or repeat each corpus to this many records
        seed: Seed for sampling, order and symmetries [default: drawn and printed]
        verbatim: Pose the records as given: in order, and without symmetries
        timeout: Give up on a record after this long, and count a time-out [default: 30]
        time_limit: Begin no more records once a run has taken this long [default: 5]
        process_timeout: End an external program that takes longer than this on a whole corpus
            [default: 600]
        memory: Bound a run's search tables, where it has any [default: 1024]
        out: The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and
            Markdown [default: comparison]
        per_record: Also write records.csv, with a row for each record of each run
        quiet: No progress bar and no remarks
        first: Who moves first [default: short]
        terminals: The two vertices to join [default: those named s and t, else the first and
            the last]
        rule: What the players take; `edge` is Shannon's own game, in which parallel edges count
            [default: vertex]
        family: Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be
            repeated One number: path, cycle, complete, hypercube, mycielski. Rows and columns,
            or one side: grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and
            petersen:NxK is GP(N,K). sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
        input_format: The form of the files [default: told from the content and the ending]
            `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an
            edge a line; `edge-table` has a header above that, and `counted` the numbers of
            vertices and edges. `adjacency` is a vertex and its neighbours a line.
        column: The CSV column that holds the graphs or names, by name or by number from 1
        algorithms: Any of auto, plain; or `none` [default: all]
        progress: Show a progress bar
    """

def kayles(
    records: Records | None = None,
    *,
    external: str | int | Sequence[str | int] | None = None,
    discard_output: bool = False,
    one_at_a_time: bool = False,
    baseline: str | int | None = None,
    threads: int | Sequence[int] | None = None,
    repeat: int | None = None,
    records_: int | None = None,
    seed: int | None = None,
    verbatim: bool = False,
    timeout: float | None = None,
    time_limit: float | None = None,
    process_timeout: float | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    per_record: bool = False,
    quiet: bool = False,
    winner_only: bool = False,
    misere: bool = False,
    rule: Literal["node", "arc"] | None = None,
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
    algorithms: str | int | Sequence[str | int] | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare Kayles solvers

    Args:
        records: Records in memory, or the paths of files or folders
        external: Time another program too. No shell runs it; {input}, {output}, {threads} and
            {ludograph} are filled in. Without the first two it reads and writes the standard
            streams
        discard_output: Throw the programs' standard output away, so that no disk is timed;
            answers printed there go unchecked
        one_at_a_time: Give the programs one record at a time: each is timed and has timeout,
            after which the program is started again
        baseline: The algorithm or program that ratios refer to [default: the classic one, else
            the first]
        threads: Thread counts to run each algorithm on [default: 1]
        repeat: Timed runs of each algorithm on each corpus and thread count [default: 3]
        records_: Sample or repeat each corpus to this many records
        seed: Seed for sampling, order and symmetries [default: drawn and printed]
        verbatim: Pose the records as given: in order, and without symmetries
        timeout: Give up on a record after this long, and count a time-out [default: 30]
        time_limit: Begin no more records once a run has taken this long [default: 5]
        process_timeout: End an external program that takes longer than this on a whole corpus
            [default: 600]
        memory: Bound a run's search tables, where it has any [default: 1024]
        out: The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and
            Markdown [default: comparison]
        per_record: Also write records.csv, with a row for each record of each run
        quiet: No progress bar and no remarks
        winner_only: Find only who wins, which is often much quicker; `winner` is then the main
            answer
        misere: Whoever moves last loses; there is no Grundy value, and `winner` is the main
            answer
        rule: What a move deletes: a vertex and its neighbours, or both ends of an edge
            [default: node]
        family: Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be
            repeated One number: path, cycle, complete, hypercube, mycielski. Rows and columns,
            or one side: grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and
            petersen:NxK is GP(N,K). sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
        input_format: The form of the files [default: told from the content and the ending]
            `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an
            edge a line; `edge-table` has a header above that, and `counted` the numbers of
            vertices and edges. `adjacency` is a vertex and its neighbours a line.
        column: The CSV column that holds the graphs or names, by name or by number from 1
        algorithms: Any of auto, heap, isomorphism, plain; or `none` [default: all]
        progress: Show a progress bar
    """

def geography(
    records: Records | None = None,
    *,
    external: str | int | Sequence[str | int] | None = None,
    discard_output: bool = False,
    one_at_a_time: bool = False,
    baseline: str | int | None = None,
    threads: int | Sequence[int] | None = None,
    repeat: int | None = None,
    records_: int | None = None,
    seed: int | None = None,
    verbatim: bool = False,
    timeout: float | None = None,
    time_limit: float | None = None,
    process_timeout: float | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    per_record: bool = False,
    quiet: bool = False,
    rule: Literal["edge", "vertex"] | None = None,
    undirected: bool = False,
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
    algorithms: str | int | Sequence[str | int] | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare Geography solvers

    Args:
        records: Records in memory, or the paths of files or folders
        external: Time another program too. No shell runs it; {input}, {output}, {threads} and
            {ludograph} are filled in. Without the first two it reads and writes the standard
            streams
        discard_output: Throw the programs' standard output away, so that no disk is timed;
            answers printed there go unchecked
        one_at_a_time: Give the programs one record at a time: each is timed and has timeout,
            after which the program is started again
        baseline: The algorithm or program that ratios refer to [default: the classic one, else
            the first]
        threads: Thread counts to run each algorithm on [default: 1]
        repeat: Timed runs of each algorithm on each corpus and thread count [default: 3]
        records_: Sample or repeat each corpus to this many records
        seed: Seed for sampling, order and symmetries [default: drawn and printed]
        verbatim: Pose the records as given: in order, and without symmetries
        timeout: Give up on a record after this long, and count a time-out [default: 30]
        time_limit: Begin no more records once a run has taken this long [default: 5]
        process_timeout: End an external program that takes longer than this on a whole corpus
            [default: 600]
        memory: Bound a run's search tables, where it has any [default: 1024]
        out: The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and
            Markdown [default: comparison]
        per_record: Also write records.csv, with a row for each record of each run
        quiet: No progress bar and no remarks
        rule: What a move uses up [default: edge]
        undirected: Let every edge be followed either way
        family: Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be
            repeated One number: path, cycle, complete, hypercube, mycielski. Rows and columns,
            or one side: grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and
            petersen:NxK is GP(N,K). sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
        input_format: The form of the files [default: told from the content and the ending]
            `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an
            edge a line; `edge-table` has a header above that, and `counted` the numbers of
            vertices and edges. `adjacency` is a vertex and its neighbours a line.
        column: The CSV column that holds the graphs or names, by name or by number from 1
        algorithms: Any of auto, plain; or `none` [default: all]
        progress: Show a progress bar
    """

def qbf(
    records: Records | None = None,
    *,
    external: str | int | Sequence[str | int] | None = None,
    discard_output: bool = False,
    one_at_a_time: bool = False,
    baseline: str | int | None = None,
    threads: int | Sequence[int] | None = None,
    repeat: int | None = None,
    records_: int | None = None,
    seed: int | None = None,
    verbatim: bool = False,
    timeout: float | None = None,
    time_limit: float | None = None,
    process_timeout: float | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    per_record: bool = False,
    quiet: bool = False,
    algorithms: str | int | Sequence[str | int] | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare the routes to a quantified formula's truth

    Args:
        records: Records in memory, or the paths of files or folders
        external: Time another program too. No shell runs it; {input}, {output}, {threads} and
            {ludograph} are filled in. Without the first two it reads and writes the standard
            streams
        discard_output: Throw the programs' standard output away, so that no disk is timed;
            answers printed there go unchecked
        one_at_a_time: Give the programs one record at a time: each is timed and has timeout,
            after which the program is started again
        baseline: The algorithm or program that ratios refer to [default: the classic one, else
            the first]
        threads: Thread counts to run each algorithm on [default: 1]
        repeat: Timed runs of each algorithm on each corpus and thread count [default: 3]
        records_: Sample or repeat each corpus to this many records
        seed: Seed for sampling, order and symmetries [default: drawn and printed]
        verbatim: Pose the records as given: in order, and without symmetries
        timeout: Give up on a record after this long, and count a time-out [default: 30]
        time_limit: Begin no more records once a run has taken this long [default: 5]
        process_timeout: End an external program that takes longer than this on a whole corpus
            [default: 600]
        memory: Bound a run's search tables, where it has any [default: 1024]
        out: The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and
            Markdown [default: comparison]
        per_record: Also write records.csv, with a row for each record of each run
        quiet: No progress bar and no remarks
        algorithms: Any of direct, kayles, geography; or `none` [default: all]
        progress: Show a progress bar
    """

def color(
    records: Records | None = None,
    *,
    external: str | int | Sequence[str | int] | None = None,
    discard_output: bool = False,
    one_at_a_time: bool = False,
    baseline: str | int | None = None,
    threads: int | Sequence[int] | None = None,
    repeat: int | None = None,
    records_: int | None = None,
    seed: int | None = None,
    verbatim: bool = False,
    timeout: float | None = None,
    time_limit: float | None = None,
    process_timeout: float | None = None,
    memory: int | None = None,
    out: StrPath | None = None,
    per_record: bool = False,
    quiet: bool = False,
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
    algorithms: str | int | Sequence[str | int] | None = None,
    progress: bool = False,
) -> Comparison:
    """Compare exact colouring algorithms

    Args:
        records: Records in memory, or the paths of files or folders
        external: Time another program too. No shell runs it; {input}, {output}, {threads} and
            {ludograph} are filled in. Without the first two it reads and writes the standard
            streams
        discard_output: Throw the programs' standard output away, so that no disk is timed;
            answers printed there go unchecked
        one_at_a_time: Give the programs one record at a time: each is timed and has timeout,
            after which the program is started again
        baseline: The algorithm or program that ratios refer to [default: the classic one, else
            the first]
        threads: Thread counts to run each algorithm on [default: 1]
        repeat: Timed runs of each algorithm on each corpus and thread count [default: 3]
        records_: Sample or repeat each corpus to this many records
        seed: Seed for sampling, order and symmetries [default: drawn and printed]
        verbatim: Pose the records as given: in order, and without symmetries
        timeout: Give up on a record after this long, and count a time-out [default: 30]
        time_limit: Begin no more records once a run has taken this long [default: 5]
        process_timeout: End an external program that takes longer than this on a whole corpus
            [default: 600]
        memory: Bound a run's search tables, where it has any [default: 1024]
        out: The folder for runs.csv, report.html, the charts, and the summary as CSV, LaTeX and
            Markdown [default: comparison]
        per_record: Also write records.csv, with a row for each record of each run
        quiet: No progress bar and no remarks
        family: Graphs by name, not from files: queen:8, grid:3x1..20, petersen:5..26; may be
            repeated One number: path, cycle, complete, hypercube, mycielski. Rows and columns,
            or one side: grid, king, knight, bishop, rook, queen. petersen:N is GP(N,2), and
            petersen:NxK is GP(N,K). sudoku:9 is a grid's side, and sudoku:2x3 its boxes.
        input_format: The form of the files [default: told from the content and the ending]
            `graph6` includes sparse6 and digraph6, and `csv` is a graph a row. `edges` is an
            edge a line; `edge-table` has a header above that, and `counted` the numbers of
            vertices and edges. `adjacency` is a vertex and its neighbours a line.
        column: The CSV column that holds the graphs or names, by name or by number from 1
        algorithms: Any of auto, dsatur, dsatur-degree, dsatur-sewell, dsatur-pass, dsatur-
            cliques; or `none` [default: all]
        progress: Show a progress bar
    """
