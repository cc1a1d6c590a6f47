# Written by make_stubs.py.

from typing import Literal

from ._records import Records, StrPath
from ._table import Table

__all__ = ["solve"]

def solve(
    records: Records | None = None,
    *,
    limit: int | None = None,
    list: bool = False,
    algorithm: Literal["bitcover", "dlx"] | None = None,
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
    """Count or list the solutions of problems in Knuth's DLX format, one to a file

    The first line lists the items, with `|` before those that may be left uncovered. Each later
    line is an option: the items that it covers.

    Args:
        records: Records in memory, or the paths of files or folders
        limit: Stop at N solutions, with the status `at_least` [default: none; 1000 with list]
        list: Add the column `list`, with `|` between options and `||` between solutions
        algorithm: How to search [default: the faster for the problem]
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
