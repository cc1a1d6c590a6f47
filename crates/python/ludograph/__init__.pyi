# Written by make_stubs.py.

from . import color, compare, cover, geography, graph, hex, kayles, qbf, shannon, sudoku
from ._records import Records, StrPath
from ._table import Table
from ._text import Comparison, Text

__version__: str

__all__ = [
    "Comparison",
    "Table",
    "Text",
    "color",
    "compare",
    "cover",
    "geography",
    "graph",
    "hex",
    "kayles",
    "merge",
    "qbf",
    "report",
    "shannon",
    "sudoku",
]

def merge(
    records: Records | None = None,
    *,
    output: StrPath | None = None,
    summary: StrPath | None = None,
    quiet: bool = False,
    progress: bool = False,
) -> Text:
    """Join the shards of a run into the very bytes of an unsharded one

    Args:
        records: Records in memory, or the paths of files or folders
        output: Write to this file, whole or not at all; .gz and .zst compress
        summary: Write the statistics of all shards together to this file, as CSV
        quiet: No progress bar and no closing summary
        progress: Show a progress bar
    """

def report(
    records: Records | None = None,
    *,
    out: StrPath | None = None,
    quiet: bool = False,
    progress: bool = False,
) -> Comparison:
    """Draw the table, summary and charts of a saved comparison

    Args:
        records: Records in memory, or the paths of files or folders
        out: The folder for the summaries, report.html, the charts and several files' joined
            runs.csv; or one .tex, .md or .html file to write alone [default: the folder of the
            first FILE]
        quiet: No remarks
        progress: Show a progress bar
    """
