# Written by make_stubs.py.

from collections.abc import Sequence
from typing import Literal

from ._records import Records, StrPath
from ._stream import stream
from ._table import Table
from ._text import Text

__all__ = [
    "audit",
    "augment",
    "book",
    "canon",
    "classify",
    "count",
    "dedupe",
    "expand",
    "explain",
    "export",
    "generate",
    "hunt",
    "minimals",
    "minimize",
    "neighbors",
    "rate",
    "sample",
    "score",
    "show",
    "solve",
    "split",
    "stream",
    "trace",
    "unavoidable",
]

def solve(
    records: Records | None = None,
    *,
    first: bool = False,
    algorithm: Literal[
        "sliced",
        "bitcover",
        "hybrid",
        "sat",
        "dlx",
        "dsatur",
        "dsatur-degree",
        "dsatur-sewell",
        "dsatur-pass",
        "dsatur-cliques",
        "matching",
        "pencil",
        "fewest-first",
        "backtrack",
        "greedy",
    ]
    | None = None,
    simd: Literal["auto", "avx512", "avx2", "neon", "portable"] | None = None,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Solve puzzles, and prove whether each solution is the only one

    Reads a puzzle a line, CSV (Kaggle's too), drawn grids, JSON, Parquet and NumPy, packed or
    not. A puzzle may be a variant, such as a killer: an ISS string, or an f-puzzles link or
    payload. The status is `unique`, `multiple` or `unsolvable`.

    Args:
        records: Records in memory, or the paths of files or folders
        first: Stop at the first solution, with the status `solved`
        algorithm: How to search [default: the fastest for the size and number of puzzles]
        simd: The sliced solver's instruction set [default: auto]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def count(
    records: Records | None = None,
    *,
    limit: int | None = None,
    list: bool = False,
    algorithm: Literal[
        "sliced",
        "bitcover",
        "hybrid",
        "sat",
        "dlx",
        "dsatur",
        "dsatur-degree",
        "dsatur-sewell",
        "dsatur-pass",
        "dsatur-cliques",
        "matching",
        "pencil",
        "fewest-first",
        "backtrack",
        "greedy",
    ]
    | None = None,
    simd: Literal["auto", "avx512", "avx2", "neon", "portable"] | None = None,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Count each puzzle's solutions

    Args:
        records: Records in memory, or the paths of files or folders
        limit: Stop at N solutions, with the status `at_least` [default: none; 1000 with list]
        list: Add the column `list`: the solutions, sorted, with spaces between them
        algorithm: How to search [default: the fastest for the size and number of puzzles]
        simd: The sliced solver's instruction set [default: auto]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def generate(
    *,
    count: int | None = None,
    seed: int | None = None,
    size: str | int | None = None,
    clues: str | float | tuple[float, float] | None = None,
    symmetry: Literal[
        "none",
        "rotate180",
        "rotate90",
        "mirror",
        "flip",
        "mirror-flip",
        "diagonal",
        "antidiagonal",
        "diagonals",
        "full",
    ]
    | None = None,
    pattern: StrPath | None = None,
    rating: str | float | tuple[float, float] | None = None,
    technique: Literal[
        "full_house",
        "hidden_single",
        "direct_pointing",
        "direct_claiming",
        "direct_hidden_pair",
        "naked_single",
        "direct_hidden_triple",
        "pointing",
        "claiming",
        "naked_pair",
        "x_wing",
        "hidden_pair",
        "naked_triple",
        "swordfish",
        "hidden_triple",
        "xy_wing",
        "xyz_wing",
        "unique_rectangle",
        "unique_loop",
        "naked_quad",
        "jellyfish",
        "hidden_quad",
        "bivalue_grave",
        "aligned_pair_exclusion",
        "x_cycle",
        "y_cycle",
        "x_chain",
        "alternating_cycle",
        "alternating_chain",
        "aligned_triplet_exclusion",
        "nishio",
        "cell_forcing_chains",
        "house_forcing_chains",
        "dynamic_forcing_chain",
        "dynamic_plus_forcing_chain",
        "nested_chains",
        "nested_multiple_chains",
        "nested_dynamic_chains",
    ]
    | None = None,
    variant: Literal[
        "killer",
        "jigsaw",
        "diagonal",
        "windoku",
        "antiknight",
        "antiking",
        "thermo",
        "arrow",
        "kropki",
    ]
    | Sequence[
        Literal[
            "killer",
            "jigsaw",
            "diagonal",
            "windoku",
            "antiknight",
            "antiking",
            "thermo",
            "arrow",
            "kropki",
        ]
    ]
    | None = None,
    time_limit: float | None = None,
    output: StrPath | None = None,
    format: Literal["csv", "jsonl", "lines", "parquet"] | None = None,
    timings: bool = False,
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    shard: str | int | None = None,
    resume: bool = False,
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Make puzzles with one solution; by default 9x9 and minimal

    Args:
        count: How many puzzles [default: 1]
        seed: The same seed gives the same puzzles [default: drawn at random, and printed]
        size: The side of the grid, from 4 to 25 [default: 9, or that of the pattern]
        clues: How many clues; if A is above a third of the cells, puzzles need not be minimal
        symmetry: How the clues lie; rotate180 is the symmetry of newspapers [default: none]
        pattern: Just these cells are clues: a file, or one symbol a cell, with . or 0 for a
            blank
        rating: How hard: easy (1.2-1.5), medium (1.7-2.5), hard (2.6-4.0), expert (4.2-6.0),
            fiendish (6.5-9.0); or any range on the scale of `sudoku rate`, up to 11.9
        technique: The technique of each puzzle's hardest step, as `sudoku rate` names it
        variant: Make variants, as ISS strings; several names are combined
        time_limit: Stop after this long, and keep what was made
        output: Write to this file, whole or not at all; .gz and .zst compress
        format: `lines` is the main answer alone, or the status [default: by the ending of
            output, where .txt means lines; else csv]. For pandas and Hugging Face write
            Parquet: from text they read a full grid as a number
        timings: Add columns for time and search effort
        summary: Write the run's statistics to this file, as CSV
        quiet: No progress bar and no closing summary
        threads: Worker threads [default: all cores]
        memory: Bound the run's search tables, where it has any [default: 1024]
        shard: Answer only part I of N, counted from 1; `ludograph merge` joins the parts' files
        resume: Go on where an interrupted run with the same input, options and output stopped
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def minimize(
    records: Records | None = None,
    *,
    seed: int | None = None,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Take clues from puzzles or full grids until every one left is needed

    Args:
        records: Records in memory, or the paths of files or folders
        seed: Fixes the order in which clues are tried [default: drawn at random, and printed]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def hunt(
    *,
    clues: int | None = None,
    depth: int | None = None,
    rating: str | float | tuple[float, float] | None = None,
    count: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    from_: StrPath | Sequence[StrPath] | None = None,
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
    output: StrPath | None = None,
    format: Literal["csv", "jsonl", "lines", "parquet"] | None = None,
    timings: bool = False,
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    resume: bool = False,
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Search for minimal 9x9 puzzles with very few clues, or very hard ones, no two of them
    equivalent

    Args:
        clues: The most clues that a find may have; with depth or rating, any number unless
            given [default: 17]
        depth: Find puzzles of this trial-and-error depth, as `sudoku classify` gives it
        rating: Find puzzles in this range of Sudoku Explainer's scale, as `sudoku rate deep`
            gives it
        count: Stop after so many finds [default: 1, or with time_limit as many as there is time
            for]
        seed: The same seed gives the same finds [default: drawn at random, and printed]
        time_limit: Stop after this long, and keep what was found
        from_: Start from these puzzles, which do not count as finds; may be repeated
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
        output: Write to this file, whole or not at all; .gz and .zst compress
        format: `lines` is the main answer alone, or the status [default: by the ending of
            output, where .txt means lines; else csv]. For pandas and Hugging Face write
            Parquet: from text they read a full grid as a number
        timings: Add columns for time and search effort
        summary: Write the run's statistics to this file, as CSV
        quiet: No progress bar and no closing summary
        threads: Worker threads [default: all cores]
        memory: Bound the run's search tables, where it has any [default: 1024]
        resume: Go on where an interrupted run with the same input, options and output stopped
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def neighbors(
    records: Records | None = None,
    *,
    minus: int | None = None,
    plus: int | None = None,
    minimal: bool = False,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """List the 9x9 puzzles with one solution that dropping P clues and adding Q makes: {-P+Q}

    Args:
        records: Records in memory, or the paths of files or folders
        minus: How many clues to drop [default: 1]
        plus: How many clues to add that the puzzle did not have; a freed cell may take another
            digit [default: 1]
        minimal: Only those in which every clue is needed
        limit: Write only the first N finds of each puzzle [default: all; it gives up after a
            million]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def minimals(
    records: Records | None = None,
    *,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """List every minimal puzzle whose clues are among those of each puzzle

    Args:
        records: Records in memory, or the paths of files or folders
        limit: Write only the first N finds of each puzzle [default: all; it gives up after a
            million]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def expand(
    records: Records | None = None,
    *,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Add to each puzzle all the digits that singles place, which keeps its depth and braid
    ratings

    Args:
        records: Records in memory, or the paths of files or folders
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def unavoidable(
    records: Records | None = None,
    *,
    max_size: int | None = None,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """List the minimal unavoidable sets of each solution: cells of which every puzzle must give
    one

    Args:
        records: Records in memory, or the paths of files or folders
        max_size: The most cells that a set may have [default: 12]
        limit: Write only the first N finds of each puzzle [default: all; it gives up after a
            million]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def canon(
    records: Records | None = None,
    *,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Give each puzzle the one form that all its symmetries share

    Args:
        records: Records in memory, or the paths of files or folders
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def dedupe(
    records: Records | None = None,
    *,
    same: Literal["puzzle", "grid"] | None = None,
    against: StrPath | Sequence[StrPath] | None = None,
    against_column: str | int | None = None,
    against_member: str | int | None = None,
    bare: bool = False,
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
    typed: bool = False,
    output: StrPath | None = None,
    format: Literal["csv", "jsonl", "lines", "parquet"] | None = None,
    timings: bool = False,
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Keep the first record of each equivalence class, with all its columns

    Args:
        records: Records in memory, or the paths of files or folders
        same: What must be equivalent for two records to be in one class: their puzzles, or
            their solution grids [default: puzzle]
        against: Also look for each puzzle, up to symmetry, in this file or folder; may be
            repeated
        against_column: The column of puzzles there [default: as for the input]
        against_member: The member of an archive there [default: as for the input]
        bare: Write the input's columns alone, without `source,record` before them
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def split(
    records: Records | None = None,
    *,
    fractions: str | int | None = None,
    seed: int | None = None,
    same: Literal["puzzle", "grid"] | None = None,
    bare: bool = False,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Deal records into parts, such as train and test, with no equivalence class in two of them

    A record's part depends only on its class, the seed and the fractions, so it stays the same
    when the data grows. The parts' sizes follow the fractions as closely as chance allows.

    Args:
        records: Records in memory, or the paths of files or folders
        fractions: The parts' shares, which add up to 1 or 100. Two are train and test, three
            are train, validation and test; or name them, as in fit=0.7,holdout=0.3 [default:
            0.8,0.2]
        seed: Makes the split repeatable [default: drawn and printed]
        same: What must be equivalent for two records to be in one class: their puzzles, or
            their solution grids [default: puzzle]
        bare: Write the input's columns alone, without `source,record` before them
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def sample(
    records: Records | None = None,
    *,
    count: int,
    by: str | int | None = None,
    seed: int | None = None,
    bare: bool = False,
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
    typed: bool = False,
    output: StrPath | None = None,
    format: Literal["csv", "jsonl", "lines", "parquet"] | None = None,
    timings: bool = False,
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Draw records at random, in equal parts by level, clues or any column

    The records keep their columns and their order. If a group has too few, it gives all that it
    has, no other group makes up for it, and the exit status is 1.

    Args:
        records: Records in memory, or the paths of files or folders
        count: How many records to draw in all
        by: Draw as many for each value of this column; level and clues need no column
        seed: Makes the sample repeatable [default: drawn and printed]
        bare: Write the input's columns alone, without `source,record` before them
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def augment(
    records: Records | None = None,
    *,
    copies: int | None = None,
    keep_original: bool = False,
    seed: int | None = None,
    solution_column: str | int | None = None,
    bare: bool = False,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Write random symmetries of each puzzle and its solution, with the record's other columns

    Args:
        records: Records in memory, or the paths of files or folders
        copies: How many symmetries of each record to write [default: 1]
        keep_original: Write each record as it is, too, before its symmetries
        seed: Makes the output repeatable [default: drawn and printed]
        solution_column: The column of solutions, by name or number [default: told from the
            content]
        bare: Write the input's columns alone, without `source,record` before them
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def export(
    records: Records | None = None,
    *,
    layout: Literal["npy", "hrm"] | None = None,
    split: str | int | None = None,
    copies: int | None = None,
    seed: int | None = None,
    out: StrPath,
    solution_column: str | int | None = None,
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
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Text:
    """Write puzzles and their solutions as arrays to train from

    Every puzzle is solved. One that has no single solution, or states a wrong one, is left out,
    and the exit status is 1.

    Args:
        records: Records in memory, or the paths of files or folders
        layout: `npy` is two uint8 arrays with 0 for a blank; `hrm` is the folder that HRM and
            TRM read [default: npy]
        split: Write to this folder inside out [default: train for hrm, and none for npy]
        copies: Follow each puzzle with this many random symmetries of it [default: 0]
        seed: Makes the symmetries repeatable [default: drawn and printed]
        out: The folder to write to, which is made if it is missing
        solution_column: The column of stated solutions, by name or number [default: told from
            the content]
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
        summary: Write the run's statistics to this file, as CSV
        quiet: No progress bar and no closing summary
        threads: Worker threads [default: all cores]
        timeout: Give up on a record after this long, with the status `timeout`
        progress: Show a progress bar
    """

def audit(
    records: Records | None = None,
    *,
    same: Literal["puzzle", "grid"] | None = None,
    against: StrPath | Sequence[StrPath] | None = None,
    against_column: str | int | None = None,
    against_member: str | int | None = None,
    solution_column: str | int | None = None,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Check a data set: uniqueness, stated solutions, minimality, and duplicates up to symmetry

    The exit status is 1 if any record is unreadable, has no single solution, states a wrong
    one, repeats an earlier record, or occurs in a file given with against.

    Args:
        records: Records in memory, or the paths of files or folders
        same: What must be equivalent for two records to be in one class: their puzzles, or
            their solution grids [default: puzzle]
        against: Also look for each puzzle, up to symmetry, in this file or folder; may be
            repeated
        against_column: The column of puzzles there [default: as for the input]
        against_member: The member of an archive there [default: as for the input]
        solution_column: The column of stated solutions, by name or number [default: told from
            the content]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def score(
    records: Records | None = None,
    *,
    verdict: bool = False,
    by: str | int | None = None,
    answer_column: str | int | None = None,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Judge answers by the rules, so that any solution of a puzzle counts as correct

    An answer may be a bare grid or a model's whole response, in which the last grid counts.

    Args:
        records: Records in memory, or the paths of files or folders
        verdict: Add the columns `verdict` (correct, wrong or unreadable) and `answer`, the grid
            as read
        by: Give the accuracy for each value of this column too; level and clues need no column
        answer_column: The column of answers, by name or number [default: told from the names]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def rate(
    records: Records | None = None,
    *,
    level: bool = False,
    deep: bool = False,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Rate puzzles by the hardest step that a person needs, on Sudoku Explainer's scale

    Args:
        records: Records in memory, or the paths of files or folders
        level: Add the column `level`: easy, medium, hard, expert, fiendish or beyond
        deep: Rate to the top of the scale, with nested chains, and add Sudoku Explainer's `ep`
            and `ed`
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def classify(
    records: Records | None = None,
    *,
    braids: bool = False,
    backdoor: bool = False,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Give each puzzle's trial-and-error depth, which is exact and the same for equivalent puzzles

    Args:
        records: Records in memory, or the paths of files or folders
        braids: Add Denis Berthier's braid ratings: `B` at depths 0 and 1, and `BxB` at depth 2
        backdoor: Add `backdoor`, the fewest digits of the solution with which singles finish
            the puzzle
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def explain(
    records: Records | None = None,
    *,
    candidates: bool = False,
    deep: bool = False,
    timeout: float | None = None,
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
    output: StrPath | None = None,
    svg: StrPath | None = None,
    progress: bool = False,
) -> Text:
    """Solve puzzles step by step, in plain words

    Args:
        records: Records in memory, or the paths of files or folders
        candidates: Show the pencil marks before each step that removes some
        deep: Take the steps of `rate deep`, whose nested chains finish the hardest puzzles
        timeout: Give up on a puzzle after this long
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
        output: Write the text to this file
        svg: Also draw pictures, in this file; with -, in place of the text
        progress: Show a progress bar
    """

def trace(
    records: Records | None = None,
    *,
    style: Literal["logic", "search"] | None = None,
    deep: bool = False,
    max_steps: int | None = None,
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
    arrays: bool | None = None,
    progress: bool = False,
) -> Table:
    """Give each puzzle's steps as data: what each places and removes, and why in words

    Args:
        records: Records in memory, or the paths of files or folders
        style: `logic` takes the steps of `rate`; `search` places singles, guesses and
            backtracks [default: logic]
        deep: Take the steps of `rate deep`, whose nested chains finish the hardest puzzles
        max_steps: Give up on a search with more steps than this [default: 250000]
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
        arrays: Give grids as arrays of `uint8` [default: if they came so]
        progress: Show a progress bar
    """

def show(
    records: Records | None = None,
    *,
    candidates: bool = False,
    solution: bool = False,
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
    output: StrPath | None = None,
    svg: StrPath | None = None,
    progress: bool = False,
) -> Text:
    """Draw puzzles as text or SVG

    Args:
        records: Records in memory, or the paths of files or folders
        candidates: Pencil in the candidates that the givens leave
        solution: Fill in the solution, where there is just one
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
        output: Write the text to this file
        svg: Also draw pictures, in this file; with -, in place of the text
        progress: Show a progress bar
    """

def book(
    records: Records | None = None,
    *,
    per_page: int | None = None,
    paper: Literal["a4", "letter"] | None = None,
    title: str | int | None = None,
    output: StrPath,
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
    summary: StrPath | None = None,
    quiet: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Text:
    """Make a PDF to print: numbered puzzles with their levels, and the solutions at the back

    A puzzle that has no single solution is left out, and the exit status is 1.

    Args:
        records: Records in memory, or the paths of files or folders
        per_page: How many puzzles a page holds [default: 4]
        paper: The size of the pages [default: a4]
        title: The heading of each page of puzzles [default: Sudoku]
        output: The PDF to write, whole or not at all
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
        summary: Write the run's statistics to this file, as CSV
        quiet: No progress bar and no closing summary
        threads: Worker threads [default: all cores]
        timeout: Give up on a record after this long, with the status `timeout`
        progress: Show a progress bar
    """
