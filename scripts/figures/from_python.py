#!/usr/bin/env python3
"""Times the installed Python package beside the command, and beside PyPI's solvers if installed.

It prints the table of docs/python.md.
"""

import importlib
import importlib.util
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

lg, np = map(importlib.import_module, ["ludograph", "numpy"])

PUZZLES = 1_000_000
#: So many are enough to time one call a puzzle.
SAMPLE = 2_000
REPEATS = 9


def in_bulk(puzzles: object, threads: int) -> None:
    lg.sudoku.solve(puzzles, threads=threads)["solution"]


def by_command(file: Path, threads: int) -> None:
    command = [sys.argv[1], "sudoku", "solve", str(file), "--quiet", f"--threads={threads}"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def one_by_one(solve: Callable[[Any], object], puzzles: list[Any]) -> None:
    for puzzle in puzzles:
        solve(puzzle)


def installed(name: str) -> ModuleType | None:
    return importlib.import_module(name) if importlib.util.find_spec(name) else None


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def main(file: Path) -> None:
    generate = ["sudoku", "generate", "--quiet", "--seed=1", "--clues=34", f"--count={PUZZLES}"]
    subprocess.run([sys.argv[1], *generate, "-o", str(file)], check=True)
    puzzles = np.fromfile(file, np.uint8).reshape(PUZZLES, 82)
    np.maximum(puzzles, ord("0"), out=puzzles)
    puzzles -= ord("0")
    # The first array is kept, so that the peak so far is what is in use now.
    lines, puzzles, before = puzzles, puzzles[:, :81].copy(), peak_bytes()
    size = sum(column.nbytes for column in dict(lg.sudoku.solve(puzzles)).values())
    print(f"Extra memory: {(peak_bytes() - before) / size:.2f} times the result's {size:,} bytes.")

    few = lines[:SAMPLE, :81].reshape(SAMPLE, 9, 9)
    texts = file.read_text()[: 82 * SAMPLE].split()
    jobs: dict[str, tuple[Callable[[], None], int]] = {}
    for threads in (1, 2):
        jobs[f"An array, {threads} threads"] = partial(in_bulk, puzzles, threads), PUZZLES
        jobs[f"The command, {threads} threads"] = partial(by_command, file, threads), PUZZLES
    singles = {
        "A call for each string": (lg.sudoku, texts),
        "A call for each array": (lg.sudoku, list(few.copy())),
        "lib_sudoku": (installed("lib_sudoku"), few.reshape(SAMPLE, 81).tolist()),
        "sudoku-rust": (installed("sudoku_rust"), list(few.astype(np.uint16))),
    }
    for name, (module, given) in singles.items():
        if module:
            jobs[name] = partial(one_by_one, module.solve, given), SAMPLE

    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(REPEATS):
        for name, (job, count) in jobs.items():
            started = time.perf_counter()
            job()
            times[name].append((time.perf_counter() - started) / count)
    for name, seconds in times.items():
        print(f"| {name} | {statistics.median(seconds) * 1e6:.3g} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} PATH-OF-THE-COMMAND")
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "puzzles.txt"))
