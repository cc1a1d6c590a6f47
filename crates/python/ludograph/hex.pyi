# Written by make_stubs.py.

from typing import Literal

from ._records import Records, StrPath
from ._table import Table
from ._text import Text

__all__ = ["openings", "review", "show", "solve"]

def solve(
    records: Records | None = None,
    *,
    all_moves: bool = False,
    algorithm: Literal["dfpn", "dfs", "plain"] | None = None,
    input_format: Literal["csv", "moves", "sgf", "diagram"] | None = None,
    column: str | int | None = None,
    size: str | int | None = None,
    to_move: Literal["black", "white"] | None = None,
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
    """Find who wins each position with perfect play, and a winning move

    Reads CSV, move lists, SGF, HexWorld and trmph links, and text diagrams. Black joins the
    first row to the last. There is no swap rule. Large, open boards are out of reach, so give
    whole games a timeout.

    Args:
        records: Records in memory, or the paths of files or folders
        all_moves: Add the column `winning_moves`, with every move that wins
        algorithm: How to search [default: dfpn]
        input_format: The input's form; `moves` includes links [default: told from the content]
        column: The column that holds move lists, links or SGF, by name or by number from 1
        size: The board of records that do not state theirs: 7, or 7x5 for 7 columns
        to_move: Whose turn it is in records that have only stones [default: by their numbers]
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

def review(
    records: Records | None = None,
    *,
    svg: StrPath | None = None,
    algorithm: Literal["dfpn", "dfs", "plain"] | None = None,
    input_format: Literal["csv", "moves", "sgf", "diagram"] | None = None,
    column: str | int | None = None,
    size: str | int | None = None,
    to_move: Literal["black", "white"] | None = None,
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
    """Find who was winning at each move of each game, and the moves that threw the win away

    It works back from the end of a game until timeout, which is 60 seconds a game unless given.
    Earlier moves get the status `timeout`. There is no swap rule.

    Args:
        records: Records in memory, or the paths of files or folders
        svg: Also draw each game and its turning points, in this file
        algorithm: How to search [default: dfpn]
        input_format: The input's form; `moves` includes links [default: told from the content]
        column: The column that holds move lists, links or SGF, by name or by number from 1
        size: The board of records that do not state theirs: 7, or 7x5 for 7 columns
        to_move: Whose turn it is in records that have only stones [default: by their numbers]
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

def openings(
    *,
    size: str | int,
    svg: StrPath | None = None,
    algorithm: Literal["dfpn", "dfs", "plain"] | None = None,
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
    """Find who wins after each of Black's first moves

    A move and its half-turn image are solved once, and both get a row.

    Args:
        size: The board: 7, or 7x5 for 7 columns
        svg: Also draw the map of winners, in this file
        algorithm: How to search [default: dfpn]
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

def show(
    records: Records | None = None,
    *,
    timeout: float | None = None,
    input_format: Literal["csv", "moves", "sgf", "diagram"] | None = None,
    column: str | int | None = None,
    size: str | int | None = None,
    to_move: Literal["black", "white"] | None = None,
    output: StrPath | None = None,
    svg: StrPath | None = None,
    progress: bool = False,
) -> Text:
    """Draw positions as text or SVG, with the winner's connection and its derivation

    `+` marks the cells that the winner needs, and `!` the winning move.

    Args:
        records: Records in memory, or the paths of files or folders
        timeout: Search each position for at most this long [default: 10]
        input_format: The input's form; `moves` includes links [default: told from the content]
        column: The column that holds move lists, links or SGF, by name or by number from 1
        size: The board of records that do not state theirs: 7, or 7x5 for 7 columns
        to_move: Whose turn it is in records that have only stones [default: by their numbers]
        output: Write the text to this file
        svg: Also draw pictures, in this file; with -, in place of the text
        progress: Show a progress bar
    """
