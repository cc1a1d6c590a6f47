"""Runs and times commands in a scratch folder, and saves the rows in results/."""

import csv
import io
import os
import random
import shlex
import subprocess
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

Row = dict[str, str]

# A child inherits Python's own peak of memory, so GNU time has to stand between them.
PEAK = "/usr/bin/time -q -f %M -o peak"


class AbsentPeer(Exception):
    """The command line did not say where another program is."""


@dataclass(frozen=True)
class Job:
    """A command line to time. `A & B` runs two at once, and `{repeat}` counts the runs from 1."""

    name: str
    command: str
    records: int = 1
    status: int = 0


def parse(text: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(text)))


@dataclass
class Bench:
    """The scratch folder holds `corpora/`, and `bin/` with ludograph and the peers."""

    scratch: Path
    results: Path
    repeats: int | None
    trial: bool

    def need(self, peer: str) -> None:
        if not (self.scratch / "bin" / peer).exists():
            raise AbsentPeer(peer)

    def scaled(self, count: int) -> int:
        return max(1, count // 100) if self.trial else count

    def pick(self, full: str, trial: str) -> str:
        return trial if self.trial else full

    def start(self, command: str, stdout: int) -> subprocess.Popen[str]:
        # A shell's own start would show in the shortest runs.
        needs_shell = any(sign in command for sign in "|<>*")
        words = ["bash", "-o", "pipefail", "-c", command] if needs_shell else shlex.split(command)
        path = f"{self.scratch / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return subprocess.Popen(
            words,
            cwd=self.scratch,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, command: str, statuses: Iterable[int] = (0,)) -> str:
        return finish(self.start(command, subprocess.PIPE), statuses)

    def rows(self, command: str) -> list[Row]:
        """The rows that a ludograph command prints, time-outs included."""
        rows = parse(self.run(f"{command} --quiet", (0, 1)))
        if any(row.get("status") == "error" for row in rows):
            raise RuntimeError(f"{command} could not read a record")
        return rows

    @cached_property
    def machine(self) -> Row:
        runs = self.compare("kayles --family path:3", 1)
        return {key: runs[0][key] for key in ("hardware", "version")}

    def compare(self, arguments: str, repeats: int) -> list[Row]:
        repeats = self.repeats or repeats
        self.run(f"ludograph compare {arguments} --repeat {repeats} --seed 1 --quiet --out runs")
        return parse((self.scratch / "runs/runs.csv").read_text())

    def race(self, jobs: list[Job], repeats: int) -> list[Row]:
        """Times each job once a repeat, in a fresh order, so that all meet the same noise."""
        os.sync()
        order = random.Random(1)
        rows = []
        for repeat in range(1, (self.repeats or repeats) + 1):
            timed = {job: self.time(job, repeat) for job in order.sample(jobs, len(jobs))}
            rows += [timed[job] for job in jobs]
        return rows

    def time(self, job: Job, repeat: int) -> Row:
        commands = job.command.replace("{repeat}", str(repeat)).split(" & ")
        start = time.perf_counter()
        for process in [self.start(command, subprocess.DEVNULL) for command in commands]:
            finish(process, [job.status])
        seconds = time.perf_counter() - start
        return {
            "job": job.name,
            "repeat": str(repeat),
            "records": str(job.records),
            "seconds": f"{seconds:.5f}",
            "peak_kib": (self.scratch / "peak").read_text().strip() if PEAK in job.command else "",
            "command": job.command.replace(f"{PEAK} ", ""),
        } | self.machine

    def save(self, name: str, rows: Iterable[Mapping[str, str]]) -> None:
        rows = list(rows)
        path = self.results / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


def finish(process: subprocess.Popen[str], statuses: Iterable[int]) -> str:
    output, errors = process.communicate()
    if process.returncode not in statuses:
        raise RuntimeError(f"{process.args!r} ended with {process.returncode}: {errors[-500:]}")
    return output
