#!/usr/bin/env python3
"""Remakes results/, and from it the figures in the README and docs/.

Examples:
  scripts/figures/remake.py --corpora CORPORA --peer tdoku=../tdoku/solve
  scripts/figures/remake.py --corpora CORPORA hex solve/threads
  scripts/figures/remake.py --check
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import tables
from bench import AbsentPeer, Bench
from parts import ON_REQUEST, PEERS, USUAL, Part

ROOT = Path(__file__).resolve().parents[2]


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    every = ", ".join(USUAL | ON_REQUEST)
    usual = "all but long and second"
    add("parts", nargs="*", help=f"{every}; or a name before a slash. Default: {usual}.")
    add("--corpora", default=os.environ.get("LUDOGRAPH_CORPORA"), help="the reference corpora")
    add("--ludograph", default=ROOT / "target/release/ludograph", help="default: the release build")
    add("--peer", action="append", default=[], metavar="NAME=PATH", help=", ".join(PEERS))
    add("--repeats", type=int, metavar="N", help="in place of each part's own number")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--trial", action="store_true", help="run on tiny inputs, print, and keep nothing")
    mode("--tables", action="store_true", help="only write the figures from results/")
    mode("--check", action="store_true", help="only fail if the figures differ from results/")
    return parser


def choose(names: list[str]) -> dict[str, Part]:
    chosen: dict[str, Part] = {}
    every = USUAL | ON_REQUEST
    for name in names:
        group = {k: v for k, v in every.items() if name in (k, k.partition("/")[0])}
        chosen |= group or parser().error(f"there is no part {name}; see --help")
    return chosen or USUAL


def find_programs(ludograph: str, peers: list[str]) -> dict[str, Path]:
    programs = {}
    for name, _, path in (text.partition("=") for text in [f"ludograph={ludograph}", *peers]):
        if name not in ["ludograph", *PEERS]:
            parser().error(f"there is no peer {name}; see --help")
        found = shutil.which(path) or parser().error(f"cannot run {path!r} as {name}")
        programs[name] = Path(found).absolute()
    return programs


def measure(options: argparse.Namespace, results: Path) -> bool:
    """Returns whether every part either ran or lacked its peer."""
    parts, programs = choose(options.parts), find_programs(options.ludograph, options.peer)
    if not options.corpora or not Path(options.corpora, "sudoku").is_dir():
        parser().error("--corpora must name the folder of reference corpora")
    succeeded = True
    for name, part in parts.items():
        start = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="ludograph-") as folder:
            scratch = Path(folder)
            (scratch / "corpora").symlink_to(Path(options.corpora).resolve())
            (scratch / "bin").mkdir()
            for program, path in programs.items():
                (scratch / "bin" / program).symlink_to(path)
            repeats = options.repeats or (1 if options.trial else None)
            try:
                part(Bench(scratch, results, repeats, options.trial))
                outcome = f"{time.monotonic() - start:.0f} s"
            except AbsentPeer as peer:
                outcome = f"left as it was; it needs --peer {peer}=PATH"
            except (OSError, RuntimeError) as error:
                succeeded, outcome = False, f"FAILED: {error}"
        print(f"{name}: {outcome}", file=sys.stderr)
    return succeeded


def main() -> int:
    options = parser().parse_intermixed_args()
    results = ROOT / "results"
    if options.trial:
        with tempfile.TemporaryDirectory(prefix="ludograph-") as folder:
            copy = shutil.copytree(results, Path(folder, "results"))
            succeeded = measure(options, copy)
            for name in tables.OF_ONE_FILE | tables.OF_SEVERAL:
                if (text := tables.block(copy, name)) != tables.block(results, name):
                    print(f"{name}, on trial\n{text}\n")
        return 0 if succeeded else 1
    succeeded = options.check or options.tables or measure(options, results)
    for path, text in tables.refreshed(ROOT, results).items():
        if options.check:
            print(f"{path} differs from results/; run {sys.argv[0]} --tables", file=sys.stderr)
            succeeded = False
        else:
            path.write_text(text)
    return 0 if succeeded else 1


if __name__ == "__main__":
    sys.exit(main())
