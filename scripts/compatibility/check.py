#!/usr/bin/env python3
"""Checks that the working tree's program keeps every promise of the released one.

It runs the command lines of cases.toml with both programs, and compares exit statuses, standard
output, standard error and the files written. The new program must also list every released flag,
resume the old one's checkpoints, merge its shards, and guard its server in the same way.
"""

import argparse
import csv
import http.client
import io
import json
import re
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

RELEASE = "547c401"
ROOT = Path(__file__).resolve().parents[2]
CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))
TIMEOUT_SECONDS = 300

# Columns, keys and statistics that hold a measurement of time, or something that follows from one.
MEASURED = re.compile(r"seconds|per_second|rate|ratio|efficiency|histogram|guesses|times")

# What a run left behind: `status`, `stdout`, `stderr`, and each written file under its name.
Outcome = dict[str, bytes]


@dataclass(frozen=True)
class Programs:
    old: Path
    new: Path
    inputs: Path

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """An empty working directory, in which `in` is the folder of inputs."""
        with tempfile.TemporaryDirectory() as name:
            (Path(name) / "in").symlink_to(self.inputs)
            yield Path(name)


def build(source: Path, target: Path) -> Path:
    command = ["cargo", "build", "--release", "--locked", "--target-dir", str(target)]
    subprocess.run(command, cwd=source, check=True)
    return target / "release" / "ludograph"


def build_release() -> Path:
    # The source is unpacked outside the checkout, whose workspace Cargo would otherwise find.
    with tempfile.TemporaryDirectory() as source:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        return build(Path(source), ROOT / "target" / RELEASE)


def write_inputs(folder: Path, old: Path) -> None:
    """Gathers the release's own samples and those of cases.toml, and has it generate the rest."""
    paths = ["tests/inputs", "tests/cli/samples", "datasets/sudoku", "results/algorithms"]
    archive = subprocess.check_output(["git", "archive", RELEASE, *paths], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    for name, text in CASES["inputs"].items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    for line in CASES["generated"]:
        subprocess.run([old, *shlex.split(line), "--quiet"], cwd=folder, check=True)


def expand(line: str, inputs: Path) -> Iterator[str]:
    """Gives a line for each choice in `{a,b}`, and for each file that `in/*` matches."""
    if choice := re.search(r"\{([^{}]*,[^{}]*)\}", line):
        options, (start, end) = choice[1].split(","), choice.span()
    elif files := re.search(r"in/(\S*\*\S*)", line):
        options = sorted(str(path.relative_to(inputs)) for path in inputs.glob(files[1]))
        start, end = files.span(1)
    else:
        yield " ".join(line.split())
        return
    for option in options:
        yield from expand(line[:start] + option + line[end:], inputs)


def run(program: Path, line: str, folder: Path, file_limit: int | None = None) -> Outcome:
    """Runs one command line, which may end in `< FILE`. A file limit acts as a full disk."""

    def limit_files() -> None:
        if file_limit:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))

    arguments, _, source = line.partition(" < ")
    done = subprocess.run(
        ["ludograph", *shlex.split(arguments)],
        executable=program,
        cwd=folder,
        input=(folder / source).read_bytes() if source else b"",
        capture_output=True,
        timeout=TIMEOUT_SECONDS,
        preexec_fn=limit_files,
    )
    outcome = {"status": b"%d" % done.returncode, "stdout": done.stdout, "stderr": done.stderr}
    written = (path for path in folder.rglob("*") if path.is_file())
    return outcome | {str(path.relative_to(folder)): path.read_bytes() for path in written}


def without_times_in_table(text: bytes) -> bytes:
    """Empties the measured columns of a table, or the measured rows of `statistic,value`."""
    table = text.decode().replace(" (debug build)", "")
    header, *rows = list(csv.reader(io.StringIO(table))) or [[]]
    if header == ["statistic", "value"]:
        kept = [row[:1] if MEASURED.search(row[0]) else row for row in rows]
    else:
        steady = [at for at, name in enumerate(header) if not MEASURED.search(name)]
        kept = [[row[at] for at in steady] for row in rows]
    return "\n".join(",".join(row) for row in [header, *kept]).encode()


def without_times_in_manifest(text: bytes) -> bytes:
    manifest = json.loads(text)
    del manifest["program"], manifest["summary"]["seconds"], manifest["summary"]["nanoseconds"]
    return json.dumps(manifest, indent=0, sort_keys=True).encode()


def without_times(line: str, outcome: Outcome) -> Outcome:
    """Leaves only what two runs of one program would agree on."""
    steady = dict(outcome)
    messages = re.sub(rb"[\d.,]+ ?([nm]?s|\xc2\xb5s|(\w+ )?a second)\b", b"TIME", outcome["stderr"])
    # The lines after a usage error list the flags and values on offer, which may grow.
    steady["stderr"] = re.sub(rb"(?s)\n(\nUsage:|  \[possible values).*", b"", messages)
    for name, content in outcome.items():
        if name.endswith(".manifest"):
            steady[name] = without_times_in_manifest(content)
        elif name == "statistics.csv" or (name == "stdout" and "--timings" in line):
            steady[name] = without_times_in_table(content)
        elif line.startswith("compare") and name.endswith(".csv"):
            # A summary is sorted by speed.
            steady[name] = b"\n".join(sorted(without_times_in_table(content).splitlines()))
        elif line.startswith("compare") and name not in ("status", "stderr"):
            steady[name] = b"written" if content else b""
    return steady


def differences(old: Outcome, new: Outcome) -> dict[str, str]:
    """For each part of the outcomes that differs, the first line that does."""
    found = {}
    for part in sorted(old.keys() | new.keys()):
        before, after = (each.get(part, b"(no such file)").split(b"\n") for each in (old, new))
        pairs = zip([*before, b"(the end)"], [*after, b"(the end)"], strict=False)
        for number, (was, now) in enumerate(pairs, 1):
            if was != now:
                found[part] = f"line {number}\n      was {was[:300]!r}\n      now {now[:300]!r}"
                break
    return found


def compare_runs(programs: Programs, line: str) -> dict[str, str]:
    outcomes = []
    for program in (programs.old, programs.new):
        with programs.folder() as folder:
            outcomes.append(without_times(line, run(program, line, folder)))
    return differences(*outcomes)


def help_text(program: Path, command: str) -> str:
    arguments = [str(program), *command.split(), "--help"]
    return subprocess.run(arguments, capture_output=True, text=True).stdout


def commands_under(program: Path, command: str) -> Iterator[str]:
    yield command
    listed = help_text(program, command).partition("Commands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (?!help\b)(\w+)", listed, re.MULTILINE):
        yield from commands_under(program, f"{command} {name}".strip())


def compare_flags(programs: Programs, command: str) -> dict[str, str]:
    def offered(program: Path) -> set[str]:
        text = help_text(program, command)
        flags = re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", text, re.MULTILINE)
        values = re.findall(r"\[possible\s+values:([^\]]*)\]", text)
        described = re.findall(r"^ +- ([\w-]+)", text, re.MULTILINE)
        names = [name for pair in flags for name in pair if name]
        return {*names, *described, *" ".join(values).replace(",", " ").split()}

    lost = offered(programs.old) - offered(programs.new)
    return {"help": f"no longer lists {', '.join(sorted(lost))}"} if lost else {}


def finish_with_new(programs: Programs, line: str, folder: Path) -> dict[str, str]:
    """Resumes what the old program left in `folder`, which must end as its whole run does."""
    resumed = run(programs.new, f"{line} --resume", folder)
    if b"resuming after" not in resumed.pop("stderr"):
        return {"stderr": "the run did not go on from the checkpoint"}
    with programs.folder() as fresh:
        whole = run(programs.old, line, fresh)
    del whole["stderr"]
    return differences(whole, resumed)


def resume_after_full_disk(programs: Programs, line: str) -> dict[str, str]:
    with programs.folder() as folder:
        run(programs.old, line, folder, file_limit=100_000)
        return finish_with_new(programs, line, folder)


def resume_after_interrupt(programs: Programs, line: str) -> dict[str, str]:
    with programs.folder() as folder:
        command = [str(programs.old), *shlex.split(line)]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as old:
            while old.poll() is None and not any(
                path.stat().st_size for path in folder.glob(".*.partial")
            ):
                time.sleep(0.001)
            old.send_signal(signal.SIGINT)
        return finish_with_new(programs, line, folder)


def merge_shards(programs: Programs, line: str) -> dict[str, str]:
    """The new program must accept a finished shard of the old one as its own, and merge them."""
    with programs.folder() as folder:
        whole = run(programs.old, line, folder)
        run(programs.old, f"{line} --shard 1/2 -o 1.csv", folder)
        before = run(programs.old, f"{line} --shard 2/2 -o 2.csv", folder)
        after = run(programs.new, f"{line} --shard 2/2 -o 2.csv --resume", folder)
        merged = run(programs.new, "merge 2.csv 1.csv", folder)
    shards = [without_times(line, each | {"stderr": b""}) for each in (before, after)]
    rows = [{part: each[part] for part in ("status", "stdout")} for each in (whole, merged)]
    return differences(*shards) | differences(*rows)


def served(program: Path) -> Outcome:
    """What `serve` promises: its address, its page and its guards. Its routes are private."""
    command = [str(program), "serve", "--port", "0", "--host", "127.0.0.1", "--timeout", "5"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = server.stdout.readline() if server.stdout else b""
            port = int(address.rpartition(b":")[2].strip(b"/\n"))
            outcome = {"stdout": address.replace(b"%d" % port, b"PORT")}
            for method, path, headers in CASES["requests"]:
                connection = http.client.HTTPConnection("127.0.0.1", port, TIMEOUT_SECONDS)
                connection.request(method, path, headers=headers)
                reply = connection.getresponse()
                is_page = b"<title>Ludograph" in reply.read()
                outcome[f"{method} {path} {headers}"] = f"{reply.status} {is_page}".encode()
            return outcome
        finally:
            server.kill()


def compare_servers(programs: Programs, _: str) -> dict[str, str]:
    return differences(served(programs.old), served(programs.new))


Check = Callable[[Programs, str], dict[str, str]]


def checks(programs: Programs) -> Iterator[tuple[str, Check, str]]:
    """Each check's name, its function and its command line."""
    kinds: dict[str, Check] = {
        "run": compare_runs,
        "resume": resume_after_full_disk,
        "interrupt": resume_after_interrupt,
        "merge": merge_shards,
    }
    for kind, check in kinds.items():
        for pattern in filter(None, CASES[kind].splitlines()):
            for line in expand(pattern, programs.inputs):
                yield f"{kind}: {line}", check, line
    for command in commands_under(programs.old, ""):
        yield f"help: {command}", compare_flags, command
    yield "serve", compare_servers, ""


def known_reason(name: str, part: str) -> str | None:
    for known in CASES.get("known", []):
        has_part = any(fnmatchcase(part, each) for each in known["parts"])
        if has_part and any(fnmatchcase(name, each) for each in known["checks"]):
            return str(known["reason"])
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--old", type=Path, help=f"a ready build of {RELEASE}")
    parser.add_argument("--new", type=Path, help="a ready build of the working tree")
    parser.add_argument("--only", default="", help="run the checks whose name matches this regex")
    options = parser.parse_args()
    old = options.old.resolve() if options.old else build_release()
    new = options.new.resolve() if options.new else build(ROOT, ROOT / "target")
    count, failures, reasons = 0, 0, set()
    with tempfile.TemporaryDirectory() as inputs:
        write_inputs(Path(inputs), old)
        programs = Programs(old, new, Path(inputs))
        for name, check, line in checks(programs):
            if not re.search(options.only, name):
                continue
            count += 1
            unknown = []
            for part, difference in check(programs, line).items():
                if reason := known_reason(name, part):
                    reasons.add(reason)
                else:
                    unknown.append(f"    {part}: {difference}")
            if unknown:
                failures += 1
                print(name, *unknown, sep="\n", flush=True)
    for reason in sorted(reasons):
        print(f"known difference: {reason}")
    print(f"{count} checks, {failures} with an unexplained difference")
    return 1 if failures or not count else 0


if __name__ == "__main__":
    sys.exit(main())
