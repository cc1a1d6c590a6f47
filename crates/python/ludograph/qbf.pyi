# Written by make_stubs.py.

from typing import Literal

from ._records import Records, StrPath
from ._table import Table
from ._text import Text

__all__ = ["reduce", "solve"]

def solve(
    records: Records | None = None,
    *,
    via: Literal["direct", "kayles", "geography"] | None = None,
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
    """Decide quantified Boolean formulas in QDIMACS, directly or by playing a game

    Args:
        records: Records in memory, or the paths of files or folders
        via: The route to the answer [default: direct]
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

def reduce(
    records: Records | None = None,
    *,
    to: Literal["kayles", "geography", "shannon"],
    output: StrPath | None = None,
    format: Literal["graph6", "dimacs", "dot"] | None = None,
    quiet: bool = False,
    progress: bool = False,
) -> Text:
    """Write the game that the first player wins exactly when the formula is true

    Args:
        records: Records in memory, or the paths of files or folders
        to: The game; Geography starts at the first vertex, under either rule, and in the
            Shannon game Short moves first
        output: Write to this file, whole or not at all; .gz and .zst compress
        format: Only DOT keeps the vertices' names [default: by the ending of output, else dot]
        quiet: No progress bar and no closing summary
        progress: Show a progress bar
    """
