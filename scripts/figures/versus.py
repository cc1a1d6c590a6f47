#!/usr/bin/env python3
"""Times two builds of Ludograph in turn, checks that they write the same, and prints the ratios.

Examples:
  scripts/figures/versus.py --corpora CORPORA --old ../release/ludograph
  scripts/figures/versus.py --corpora CORPORA --old OLD --new NEW --runs runs.csv shard gzip
"""

import argparse
import hashlib
import os
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bench import PEAK, Bench, Job, Row
from parts import corpus

ROOT = Path(__file__).resolve().parents[2]
ONE = "--quiet --threads 1"
TWO = "--quiet --threads 2"
# Programs that unpack gzip. Those that are installed are timed.
UNPACKERS = ["igzip", "libdeflate-gzip", "pigz", "gzip"]


@dataclass(frozen=True)
class Figure:
    """A measure, with a value from each turn, and the range that is aimed for."""

    name: str
    values: list[float]
    least: float | None = None
    most: float | None = None

    def line(self) -> str:
        median = statistics.median(self.values)
        text = f"{median:.3g}"
        if len(self.values) >= 5:
            low, _, high = statistics.quantiles(self.values, n=4, method="inclusive")
            text += f" ({low:.3g} to {high:.3g})"
        aim = ""
        if self.least is not None:
            aim = f"at least {self.least:g}: {'met' if median >= self.least else 'missed'}"
        if self.most is not None:
            aim = f"at most {self.most:g}: {'met' if median <= self.most else 'missed'}"
        return f"| {self.name} | {text} | {aim} |"


@dataclass
class Versus(Bench):
    """`bin/` holds the two builds, as `old` and `new`. Outputs are named `out.*`."""

    runs: list[Row] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)

    def clear(self) -> None:
        for path in self.scratch.glob("out.*"):
            path.unlink()

    def time(self, job: Job, repeat: int) -> Row:
        # Replacing a file would make the system write the new one to disk.
        self.clear()
        return super().time(job, repeat)

    def seconds(self, name: str, commands: dict[str, str], repeats: int) -> list[list[float]]:
        """Each command's times, turn by turn."""
        jobs = [Job(f"{name}, {label}", command) for label, command in commands.items()]
        rows = self.race(jobs, repeats)
        self.runs += rows
        return [[float(row["seconds"]) for row in rows if row["job"] == job.name] for job in jobs]

    def check(self, *commands: str) -> None:
        """Notes a difference unless all print the same, or write the same to the same file."""
        digests = set()
        for command in commands:
            self.clear()
            self.run(f"{command} >out.printed")
            digest = hashlib.sha256()
            for path in sorted(self.scratch.glob("out.*")):
                if path.suffix != ".manifest":
                    with path.open("rb") as file:
                        digest.update(hashlib.file_digest(file, "sha256").digest())
            digests.add(digest.digest())
        if len(digests) > 1:
            self.differences.append(commands[-1])

    def gain(self, name: str, arguments: str, least: float | None, repeats: int = 7) -> Figure:
        commands = {build: f"{build} sudoku {arguments}" for build in ("old", "new")}
        self.check(*commands.values())
        return Figure(name, ratios(*self.seconds(name, commands, repeats)), least)

    def disguised(self, name: str, count: int) -> str:
        """A file of seeded symmetries of a corpus, a puzzle a line, in a seeded order."""
        count = self.scaled(count)
        file = f"{name}-{count}.txt"
        if not (self.scratch / file).exists():
            puzzles = [row["puzzle"] for row in self.rows(f"old sudoku solve {corpus(name)}")]
            random.Random(1).shuffle(puzzles)
            (self.scratch / "plain.txt").write_text("\n".join(puzzles[:count]) + "\n")
            # `augment` writes a puzzle's copies together, so the file is named many times instead.
            inputs = " plain.txt" * -(-count // len(puzzles))
            self.run(f"old sudoku augment{inputs} --seed 1 --quiet -o {file}")
            os.truncate(self.scratch / file, 82 * count)
        return file

    def easy(self) -> str:
        return self.disguised("kaggle1m", 3_000_000)


def ratios(above: list[float], below: list[float]) -> list[float]:
    return [a / b for a, b in zip(above, below, strict=True)]


def output(bench: Versus) -> Iterator[Figure]:
    solve = f"solve {bench.easy()} {ONE}"
    yield bench.gain("kaggle1m, CSV to a file", f"{solve} -o out.csv", 1.5)
    piped = f"{solve} --format lines | cat"
    yield bench.gain("kaggle1m, `lines` through a pipe", piped, 1.3)


def search(bench: Versus) -> Iterator[Figure]:
    corpora = [
        ("17-clue", 1_000_000, 1.25),
        ("top1465", 200_000, 1.4),
        ("hardest-11+", 30_000, 1.6),
    ]
    has_avx2 = "avx2" in Path("/proc/cpuinfo").read_text()
    for name, count, least in corpora:
        solve = f"solve {bench.disguised(name, count)} {ONE} --format lines"
        yield bench.gain(name, solve, least)
        if has_avx2:
            yield bench.gain(f"{name}, both on AVX2", f"{solve} --simd avx2", 1, 5)
    first = f"sudoku solve {bench.disguised('serg', 50_000)} --first --quiet"
    bench.check(f"old {first}", f"new {first}")


def threads(bench: Versus) -> Iterator[Figure]:
    # The file is named twice, so that the start of the process counts for less.
    solve = f"new sudoku solve {bench.easy()} {bench.easy()} --format lines"
    commands = {
        "one thread": f"{solve} {ONE}",
        "two threads": f"{solve} {TWO}",
        "two processes": f"{solve} {ONE} & {solve} {ONE}",
    }
    bench.check(f"old{solve.removeprefix('new')} {ONE}", commands["two threads"])
    _, two, both = bench.seconds("threads", commands, 15)
    shares = [ratio / 2 for ratio in ratios(both, two)]
    yield Figure("kaggle1m: the gain of two threads over that of two processes", shares, 0.95)
    # Amdahl's law for two threads, solved for the serial share (Karp and Flatt).
    serial = [1 / share - 1 for share in shares]
    yield Figure(
        "The serial share that this implies, in percent", [100 * s for s in serial], most=5
    )
    share = max(0, statistics.median(serial))
    for cores in (16, 64):
        yield Figure(f"Predicted gain on {cores} cores", [1 / (share + (1 - share) / cores)])


def shard(bench: Versus) -> Iterator[Figure]:
    solve = f"sudoku solve {bench.easy()} {ONE} --shard 1/1000 -o out.csv"
    bench.check(f"old {solve}", f"new {solve}")
    commands = {"new": f"new {solve}", "old": f"old {solve}", "wc": f"wc -l {bench.easy()}"}
    new, old, count = bench.seconds("shard", commands, 11)
    yield Figure("`--shard 1/1000`: its time over that of `wc -l`", ratios(new, count), most=2)
    yield Figure("`--shard 1/1000`", ratios(old, new))


def gzip(bench: Versus) -> Iterator[Figure]:
    bench.run(f"new sudoku augment {bench.disguised('kaggle1m', 1_000_000)} --seed 1 -o in.txt.gz")
    solve = f"sudoku solve in.txt.gz {TWO} --format lines"
    bench.check(f"old {solve}", f"new {solve}")
    alone = {name: f"{name} -dc in.txt.gz" for name in UNPACKERS if shutil.which(name)}
    # A shard that has next to no records does little but unpack.
    alone["our own library"] = f"new sudoku solve in.txt.gz {ONE} --shard 1/100000"
    new, old, *others = bench.seconds(
        "gzip", {"new": f"new {solve}", "old": f"old {solve}"} | alone, 5
    )
    yield Figure("gzip input, two threads", ratios(old, new))
    fastest = min(others, key=statistics.median)
    for name, times in zip(alone, others, strict=True):
        label = f"gzip input, two threads: its time over that of unpacking by {name}"
        yield Figure(label, ratios(new, times), most=1.1 if times is fastest else None)


def compress(bench: Versus) -> Iterator[Figure]:
    solve = f"sudoku solve {bench.disguised('kaggle1m', 300_000)}"
    for ending in ("gz", "zst"):
        to = f"-o out.csv.{ending}"
        commands = {
            "one thread": f"new {solve} {ONE} {to}",
            "two threads": f"new {solve} {TWO} {to}",
        }
        bench.check(f"old {solve} {ONE} {to}", *commands.values())
        times = bench.seconds(f".{ending} output", commands, 5)
        yield Figure(f"`.{ending}` output: the gain of two threads", ratios(*times), 1.7)


def count(bench: Versus) -> Iterator[Figure]:
    """Takes clues from a puzzle until it has millions of solutions."""
    puzzle = (bench.scratch / bench.disguised("cb000", 21_375)).read_text()[:81]
    least, solutions = bench.scaled(3_000_000), 1
    while solutions < least:
        cell = next(index for index in range(0, 81 * 7, 7) if puzzle[index % 81] != ".") % 81
        puzzle = f"{puzzle[:cell]}.{puzzle[cell + 1 :]}"
        (bench.scratch / "many.txt").write_text(f"{puzzle}\n")
        solutions = int(bench.rows("new sudoku count many.txt")[0]["solutions"])
    name = f"`count` of {solutions:,} solutions, two threads"
    yield bench.gain(name, f"count many.txt {TWO}", 4, 5)


def datasets(bench: Versus) -> Iterator[Figure]:
    make = f"sudoku generate --count {bench.scaled(50_000)} --seed 1 --quiet"
    bench.run(f"old {make} -o minimal.txt")
    bench.check("cat minimal.txt", f"new {make} --format lines")
    yield bench.gain("`audit` of minimal puzzles", f"audit minimal.txt {ONE}", 2, 5)
    yield bench.gain("`rate` of cb000", f"rate {bench.disguised('cb000', 10_000)} {ONE}", 3, 5)
    hard = f"generate --rating hard --count {bench.scaled(3000)} --seed 1 {ONE}"
    yield bench.gain("`generate --rating hard`", hard, 3, 5)


def memory(bench: Versus) -> Iterator[Figure]:
    files = {"short": bench.disguised("kaggle1m", 300_000), "long": bench.easy()}
    solve = f"{PEAK} new sudoku solve {TWO} -o out.csv"
    rows = bench.race([Job(f"memory, {k}", f"{solve} {file}") for k, file in files.items()], 3)
    bench.runs += rows
    peaks = [float(row["peak_kib"]) for row in rows]
    yield Figure("Peak memory on ten times the input", ratios(peaks[1::2], peaks[::2]), most=1.2)


PARTS: dict[str, Callable[[Versus], Iterator[Figure]]] = {
    part.__name__: part
    for part in (output, search, threads, shard, gzip, compress, count, datasets, memory)
}


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="*", help=f"{', '.join(PARTS)}. Default: all.")
    add("--old", required=True, help="the build to compare with")
    add("--new", default=ROOT / "target/release/ludograph", help="default: the release build")
    add("--corpora", default=os.environ.get("LUDOGRAPH_CORPORA"), help="the reference corpora")
    add("--runs", type=Path, metavar="FILE", help="also write every run, with its command, as CSV")
    add("--repeats", type=int, metavar="N", help="in place of each part's own number")
    add("--trial", action="store_true", help="run once, on tiny inputs")
    return parser


def main() -> int:
    options = parser().parse_intermixed_args()
    if not options.corpora or not Path(options.corpora, "sudoku").is_dir():
        parser().error("--corpora must name the folder of reference corpora")
    if unknown := set(options.parts) - set(PARTS):
        parser().error(f"there is no part {min(unknown)}; see --help")
    with tempfile.TemporaryDirectory(prefix="ludograph-") as folder:
        scratch = Path(folder)
        (scratch / "corpora").symlink_to(Path(options.corpora).resolve())
        (scratch / "bin").mkdir()
        for name, path in {
            "old": options.old,
            "new": options.new,
            "ludograph": options.new,
        }.items():
            found = shutil.which(path) or parser().error(f"cannot run {str(path)!r}")
            (scratch / "bin" / name).symlink_to(Path(found).absolute())
        repeats = options.repeats or (1 if options.trial else None)
        bench = Versus(scratch, Path(), repeats, options.trial)
        print("| Work | Old time over new, unless said | Aim |\n|---|--:|---|")
        for name in options.parts or PARTS:
            for figure in PARTS[name](bench):
                print(figure.line(), flush=True)
        print(f"\nMedians on {bench.machine['hardware']}.")
    if options.runs:
        bench.save(str(options.runs), bench.runs)
    for command in bench.differences:
        print(f"the output differs: {command}", file=sys.stderr)
    return 1 if bench.differences else 0


if __name__ == "__main__":
    sys.exit(main())
