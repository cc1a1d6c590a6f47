"""Every verb gives the same answers from Python as from the command."""

import csv
import functools
import io
import json
import math
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ludograph as lg

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SPARSE = "000000010400000000020000000000050407008000300001090000300400200050100000000806000"

#: What each family's verbs read, unless a verb is listed too.
RECORDS = {
    "sudoku": [PUZZLE, SPARSE],
    "sudoku score": f"puzzle,answer\n{PUZZLE},{SOLUTION}\n{SPARSE},{SOLUTION}\n",
    "hex": ["3 a1", "4 b2 c3 a4 d1"],
    "kayles": ["D?{", "DQc"],
    "geography": ["D?{", "DQc"],
    "color": ["D?{", "DQc"],
    "graph": ["D?{", "DQc"],
    "shannon": ["D?{", "DQc"],
    "qbf": "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n",
    "cover": "a b c\na b\nc\na\nb c\n",
    "sudoku generate": None,
    "sudoku hunt": None,
    "hex openings": None,
}
FLAGS = {
    "sudoku generate": {"count": 3, "seed": 1, "symmetry": "rotate180"},
    "sudoku hunt": {"clues": 20, "seed": 1},
    "sudoku minimize": {"seed": 1},
    "sudoku augment": {"seed": 1, "copies": 2},
    "sudoku split": {"seed": 1},
    "sudoku sample": {"seed": 1, "count": 1},
    "sudoku export": {"seed": 1, "out": "written"},
    "sudoku book": {"output": "written.pdf"},
    "hex openings": {"size": 3},
    "hex solve": {"all_moves": True},
    "color count": {"colors": 3},
    "qbf reduce": {"to": "kayles"},
}
NOT_JOBS = {"serve", "completions", "man", "help", "htp"}


def command(*words, piped=""):
    line = [sys.executable, "-m", "ludograph", *words]
    return subprocess.run(line, input=piped, capture_output=True, text=True, check=True).stdout


def verbs_in_help(*family):
    listing = re.search(r"Commands:\n(.*?)\n\n", command(*family, "--help"), re.S)
    if not listing:
        return [" ".join(family)]
    names = [name for name in re.findall(r"^  (\w+)", listing[1], re.M) if name not in NOT_JOBS]
    if family:
        return [f"{family[0]} {name}" for name in names]
    return [verb for name in names for verb in verbs_in_help(name)]


VERBS = verbs_in_help()


def function(verb):
    return functools.reduce(getattr, verb.split(), lg)


def words(flags):
    return [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in flags.items()
    ]


def input_file(records):
    Path("records").write_text(records if isinstance(records, str) else "\n".join(records))
    return Path("records")


def is_printed_as(value, field):
    if isinstance(value, str):
        return value == field
    if not field:
        return value is None or math.isnan(value)
    return value == json.loads(field)


def take_written():
    files = [
        file for file in Path().rglob("*") if file.is_file() and file.parts[0].startswith("written")
    ]
    written = {file: file.read_bytes() for file in files}
    for file in files:
        file.unlink()
    return written


@pytest.mark.parametrize("verb", [one for one in VERBS if " " in one and "compare" not in one])
def test_a_verb_gives_the_answers_of_the_command(verb):
    records, flags = RECORDS.get(verb, RECORDS[verb.split()[0]]), FLAGS.get(verb, {})
    files = [input_file(records)] if records else []
    cases = [(file, [file], "") for file in files]
    cases.append((records, [], files[0].read_text() if files else ""))
    for given, arguments, piped in cases:
        printed = command(*verb.split(), *words(flags), *arguments, piped=piped)
        written = take_written()
        assert printed or written
        result = function(verb)(given, **flags)
        assert take_written() == written
        if isinstance(result, str):
            assert result == printed
            continue
        header, *rows = csv.reader(io.StringIO(printed))
        assert result.columns == header
        for name, fields in zip(header, zip(*rows, strict=True), strict=True):
            for value, field in zip(result[name].tolist(), fields, strict=True):
                assert is_printed_as(value, field), (name, value, field)


@pytest.mark.parametrize("verb", [one for one in VERBS if "compare" in one])
def test_a_comparison_runs_the_same_contenders(verb):
    records = RECORDS[verb.split()[1]]
    command(*verb.split(), input_file(records), "--repeat=1", "--seed=1", "--out=theirs")
    ours = function(verb)(records, repeat=1, seed=1, out="ours")

    def contenders(folder):
        with Path(folder, "runs.csv").open() as runs:
            return [(run["algorithm"], run["records"], run["task"]) for run in csv.DictReader(runs)]

    assert contenders(ours.folder) == contenders("theirs") != []
    assert "&lt;svg" in ours._repr_html_()
    assert lg.report("theirs") == command("report", "theirs")


def test_shards_are_merged(texts):
    file = input_file(texts)
    for shard in (1, 2):
        lg.sudoku.solve(file, shard=f"{shard}/2", output=f"part{shard}.csv")
    assert lg.merge(["part1.csv", "part2.csv"]) == command("sudoku", "solve", file)


def test_every_verb_has_a_documented_function():
    assert {one for one in VERBS if " " not in one} == {"merge", "report"}
    for verb in VERBS:
        about, arguments = function(verb).__doc__.split("Args:")
        assert about.strip()
        assert not re.search(r"^    \w+: *$", arguments, re.M), verb


def test_the_stubs_are_current(root):
    sys.path.insert(0, str(root / "crates/python"))
    from make_stubs import stubs

    stale = [
        path.name for path, text in stubs().items() if not path.exists() or path.read_text() != text
    ]
    assert not stale, "run crates/python/make_stubs.py"
