"""The manual's figures, worked out from the CSV files in results/."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from bench import Row, parse
from parts import CORPORA, HEADLINES

BLOCK = re.compile(r"(<!-- figures: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
ABSENT = "not measured"


def number(value: float, digits: int = 3) -> str:
    exponent = int(f"{value:.{digits - 1}e}".partition("e")[2])
    places = digits - 1 - exponent
    return f"{round(value, places):,.{max(places, 0)}f}"


def spread(values: list[float]) -> str:
    """The median, and the middle half if there are runs enough."""
    if len(values) < 5:
        return number(median(values))
    low, middle, high = map(number, quantiles(values, method="inclusive"))
    return f"{middle} ({low} to {high})"


@dataclass
class Runs:
    """Timed runs, in the order of their repeats."""

    rows: list[Row]

    def where(self, **values: str) -> "Runs":
        return Runs([row for row in self.rows if values.items() <= row.items()])

    def split(self, column: str) -> dict[str, "Runs"]:
        return {row[column]: self.where(**{column: row[column]}) for row in self.rows}

    def values(self, column: str) -> list[float]:
        return [float(row[column]) for row in self.rows]

    def rates(self) -> list[float]:
        # `compare` counts the records that were finished in the time.
        counts = [int(row.get("finished", row["records"])) for row in self.rows]
        return [count / time for count, time in zip(counts, self.values("seconds"), strict=True)]

    def over(self, other: "Runs") -> list[float]:
        """The ratio of the rates within each repeat."""
        return [a / b for a, b in zip(self.rates(), other.rates(), strict=True)]

    @property
    def rate(self) -> str:
        return number(median(self.rates())) if self.rows else ABSENT

    @property
    def seconds(self) -> str:
        return number(median(self.values("seconds")), 2) if self.rows else ABSENT

    @property
    def records(self) -> str:
        return f"{int(self.rows[0]['records']):,}"

    @property
    def peak(self) -> str:
        return f"{max(self.values('peak_kib')) * 1024 / 1e6:.0f} MB"

    @property
    def method(self) -> str:
        repeats = len(self.split("repeat"))
        return f"Medians of {repeats} runs on {self.rows[0]['hardware']}."


def table(header: Iterable[str], rows: Iterable[Iterable[str]], *notes: str) -> str:
    header = list(header)
    first, *rest = (f"| {' | '.join(cells)} |" for cells in [header, *rows])
    rule = "|---|" + "--:|" * (len(header) - 1)
    return "\n\n".join(["\n".join([first, rule, *rest]), *notes])


def load(results: Path, name: str) -> Runs:
    path = results / f"{name}.csv"
    return Runs(parse(path.read_text()) if path.exists() else [])


def lead(runs: Runs) -> list[float]:
    """Ludograph's rate over that of the one other program in these runs."""
    programs = runs.split("algorithm" if "algorithm" in runs.rows[0] else "job")
    ludograph = programs.pop("ludograph")
    (other,) = programs.values()
    return ludograph.over(other)


def tdoku(runs: Runs) -> str:
    rows = []
    for name, corpus in runs.split("corpus").items():
        ours, theirs = corpus.where(algorithm="ludograph"), corpus.where(algorithm="tdoku")
        rows.append([name, ours.records, ours.rate, theirs.rate, spread(lead(corpus))])
    return table(["Corpus", "Puzzles", "Ludograph", "tdoku", "Ratio"], rows, runs.method)


def peers(results: Path) -> str:
    names = {"tdoku-avx2": "tdoku, both on AVX2", "schoku": "Schoku", "sudoku-crate": "The crate"}
    files = [load(results, f"solve/{name}") for name in names]
    rows = [
        [name, *(spread(lead(f.where(corpus=name))) if f.rows else ABSENT for f in files)]
        for name in CORPORA
    ]
    methods = dict.fromkeys(runs.method for runs in files if runs.rows)
    return table(["Corpus", *names.values()], rows, *methods)


def threads(runs: Runs) -> str:
    rows = []
    for name in dict.fromkeys(job.split(",")[0] for job in runs.split("job")):
        one = runs.where(job=f"{name}, one thread")
        twos = [runs.where(job=f"{name}, two {kind}") for kind in ("threads", "processes")]
        rows.append([name, one.records, one.seconds, *(spread(two.over(one)) for two in twos)])
    header = ["Corpus", "Puzzles", "One thread, seconds", "Two threads", "Two processes"]
    return table(header, rows, runs.method)


def streams(runs: Runs) -> str:
    jobs = runs.split("job")
    lines, endless = jobs["lines"], jobs["no line end"]
    cost = spread(lines.over(jobs["csv"]))
    rows = [[f"Time for CSV over time for `lines`, on 17-clue, {len(lines.rows)} runs", cost, ""]]
    for pipe in (jobs["short pipe"], jobs["long pipe"]):
        each = f"{number(1e9 / median(pipe.rates()))} ns a puzzle"
        rows.append([f"{pipe.records} of cb000 from a pipe, as CSV", each, pipe.peak])
    rows.append(["Refusing a 1 GB file without a line end", f"{endless.seconds} s", endless.peak])
    return table(["One thread", "Time", "Peak memory"], rows, endless.method)


def commands(runs: Runs, unit: str = "") -> str:
    """A row for each job, with the rate if the records have a unit."""
    cells: dict[str, Callable[[Runs], str]] = {"Seconds": lambda job: job.seconds}
    if unit:
        cells |= {unit: lambda job: job.records, f"{unit} a second": lambda job: job.rate}
    if runs.rows[0]["peak_kib"]:
        cells["Peak memory"] = lambda job: job.peak
    rows = [
        [f"`{name}`", *(cell(job) for cell in cells.values())]
        for name, job in runs.split("job").items()
    ]
    return table(["Command", *cells], rows, runs.method)


def minimal(runs: Runs) -> str:
    row = [runs.where(job=job).rate for job in ("ludograph", "sudoku-gen")]
    header = ["Puzzles a second", "Ludograph", "The `sudoku` crate", "Ratio"]
    return table(header, [["Minimal, without symmetry", *row, spread(lead(runs))]], runs.method)


def hex_seconds(runs: Runs) -> tuple[list[float], list[float], list[float]]:
    """Ludograph's times, Benzene's less its set-up, and their ratios."""
    ours, whole, start = (
        runs.where(job=job).values("seconds") for job in ("ludograph", "benzene", "set-up")
    )
    theirs = [a - b for a, b in zip(whole, start, strict=True)]
    return ours, theirs, [b / a for a, b in zip(ours, theirs, strict=True)]


def benzene(runs: Runs) -> str:
    row = [f"{runs.records} positions", *map(spread, hex_seconds(runs))]
    return table(["Seconds", "Ludograph", "Benzene", "Ratio"], [row], runs.method)


def dimacs(runs: Runs) -> str:
    solved = runs.where(status="solved")
    left = [f"{r['id']}: {r['lower']} to {r['upper']}" for r in runs.where(status="timeout").rows]
    slowest = number(max(solved.values("seconds")), 2)
    row = [str(len(runs.rows)), str(len(solved.rows)), slowest, "; ".join(left)]
    return table(["Instances", "Proved", "Slowest proof, seconds", "Bounds left open"], [row])


def kayles_tables(results: Path) -> str:
    rows = []
    for family in ("petersen", "king", "knight"):
        graphs = load(results, f"graphs/{family}").rows
        sizes = [row["id"].split(":")[1] for row in graphs]
        widest = {size.rpartition("x")[0]: size for size in sizes}.values()
        confirmed = sum(bool(row["confirmed_by"]) for row in graphs)
        link = f"[{family}](../results/graphs/{family}.csv)"
        rows.append([link, ", ".join(widest), f"{confirmed} of {len(graphs)}"])
    return table(["Table", "Reaches", "Confirmed"], rows)


def algorithms(results: Path, files: list[str], cell: Callable[[Runs], str]) -> str:
    """A column for each corpus. A figure that leaves records unfinished would flatter."""
    rows = [row for name in files for row in load(results, f"algorithms/runs-{name}").rows]
    runs = Runs(rows).where(threads="1")
    corpora = runs.split("corpus")

    def shown(runs: Runs) -> str:
        if any(row["timeouts"] != "0" or row["gave_up"] != "0" for row in runs.rows):
            return "unfinished"
        return cell(runs) if runs.rows else ""

    cells = [
        [f"`{name}`", *(shown(corpus.where(algorithm=name)) for corpus in corpora.values())]
        for name in runs.split("algorithm")
    ]
    return table(["Algorithm", *corpora], cells, runs.method)


def headlines(results: Path) -> str:
    def row(job: str, page: str, runs: Runs, cells: Callable[[Runs], tuple[str, str]]) -> list[str]:
        return [f"[{job}](docs/{page}.md)", *(cells(runs) if runs.rows else (ABSENT, ""))]

    def duel(runs: Runs, peer: str) -> tuple[str, str]:
        ours = runs.where(algorithm="ludograph").rows or runs.where(job="ludograph").rows
        rate, ratio = (number(median(values), 2) for values in (Runs(ours).rates(), lead(runs)))
        return f"{rate} a second", f"{ratio} times {peer}"

    def hex_duel(runs: Runs) -> tuple[str, str]:
        ours, _, ratio = (number(median(values), 2) for values in hex_seconds(runs))
        return f"{runs.records} in {ours} s", f"{ratio} times Benzene"

    solve, to_tdoku = load(results, "solve/to-file"), partial(duel, peer="tdoku")
    rows = [
        row(f"Prove {kind} Sudoku unique, to a file", "performance", runs, to_tdoku)
        for kind, runs in ((kind, solve.where(corpus=name)) for kind, name in HEADLINES.items())
    ]
    made, to_crate = load(results, "generate/minimal"), partial(duel, peer="the `sudoku` crate")
    hunt = load(results, "generate/hunt").where(records="1")
    rows += [
        row("Generate minimal puzzles", "generating", made, to_crate),
        row("Find a 17-clue puzzle", "generating", hunt, lambda runs: (f"{runs.seconds} s", "")),
        row("Solve Hex positions", "hex", load(results, "hex/benzene"), hex_duel),
    ]
    machines = dict.fromkeys(runs.rows[0]["hardware"] for runs in (solve, made))
    return table(["Job", "Ludograph", "Against"], rows, f"Measured on {'; and '.join(machines)}.")


# Each of these blocks is named after the one file that it shows.
OF_ONE_FILE: dict[str, Callable[[Runs], str]] = {
    "solve/tdoku": tdoku,
    "solve/to-file": tdoku,
    "solve/threads": threads,
    "solve/streams": streams,
    "generate/minimal": minimal,
    "generate/kinds": partial(commands, unit="Puzzles"),
    "generate/hunt": commands,
    "rate": partial(commands, unit="Puzzles"),
    "datasets": partial(commands, unit="Puzzles"),
    "clusters": partial(commands, unit="Records"),
    "hex/benzene": benzene,
    "hex/boards": commands,
    "graphs/kayles": commands,
    "graphs/dimacs": dimacs,
    "graphs/geng": partial(commands, unit="Graphs"),
}
OF_SEVERAL: dict[str, Callable[[Path], str]] = {
    "headlines": headlines,
    "peers": peers,
    "kayles-tables": kayles_tables,
    "sudoku-algorithms": partial(algorithms, files=["easy", "hard"], cell=lambda runs: runs.rate),
    "cover-algorithms": partial(algorithms, files=["cover"], cell=lambda runs: runs.seconds),
}


def block(results: Path, name: str) -> str:
    if name in OF_SEVERAL:
        return OF_SEVERAL[name](results)
    show, runs = OF_ONE_FILE[name], load(results, name)
    return show(runs) if runs.rows else f"{ABSENT.capitalize()}."


def refreshed(root: Path, results: Path) -> dict[Path, str]:
    """The pages whose blocks differ from the results, each with its new text."""
    pages = {path: path.read_text() for path in [root / "README.md", *root.glob("docs/*.md")]}
    names = sorted(match[2] for text in pages.values() for match in BLOCK.finditer(text))
    if names != sorted(OF_ONE_FILE | OF_SEVERAL):
        raise RuntimeError(f"each block of figures must stand in the manual once, not {names}")
    texts = {
        path: BLOCK.sub(lambda match: f"{match[1]}{block(results, match[2])}\n{match[3]}", text)
        for path, text in pages.items()
    }
    return {path: text for path, text in texts.items() if text != pages[path]}
