#!/usr/bin/env python3
"""Run a ludograph batch command in shards on Dask, and merge them.

The workers must see the working directory under the same path. After a failure or Ctrl-C, the
same command line goes on from the shards' checkpoints.
"""

import argparse
import ctypes
import fcntl
import json
import logging
import os
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from distributed import Client, KilledWorker, LocalCluster, as_completed

LOOPBACK = "127.0.0.1"
REFUSED, INTERRUPTED = 2, 130
OUR_FLAGS = ("-o", "--output", "--shard", "--resume", "--summary")
EXAMPLE = """example:
  run_shards.py --shards 16 -o solved.csv -- sudoku solve puzzles.txt"""


@dataclass(frozen=True)
class Plan:
    """What a worker needs to know to run any one of the shards."""

    command: list[str]
    directory: Path
    folder: Path
    ending: str
    shards: int
    # Exists while the driver wants its shards to run. Dask cannot stop a running task.
    marker: Path

    def part(self, number: int) -> Path:
        return self.folder / f"part-{number}{self.ending}"


def die_with_parent() -> Callable[[], object] | None:
    """A hook that makes Linux end a shard whose worker is killed."""
    if sys.platform != "linux":
        return None
    prctl, set_parent_death_signal = ctypes.CDLL(None).prctl, 1
    return lambda: prctl(set_parent_death_signal, int(signal.SIGKILL))


def try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        # Without locks, ludograph gives each run a draft of its own.
        pass
    return True


def run_shard(plan: Plan, number: int) -> str:
    """Runs on a worker, perhaps more than once. Returns what ludograph said."""

    def check_wanted() -> None:
        if not plan.marker.exists():
            raise RuntimeError(f"no {plan.marker}: the driver stopped, or the folder is not shared")

    check_wanted()
    shard = ["--shard", f"{number}/{plan.shards}", "--resume", "-o", str(plan.part(number))]
    with (plan.folder / f"part-{number}.log").open("a+", errors="replace") as log:
        # The shard inherits this lock, so a copy that outlived its worker is waited for.
        while not try_lock(log):
            check_wanted()
            time.sleep(0.2)
        log.truncate(0)
        with subprocess.Popen(
            plan.command + shard,
            cwd=plan.directory,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            preexec_fn=die_with_parent(),
        ) as process:
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(timeout=0.2)
                if not plan.marker.exists():
                    process.terminate()
        log.seek(0)
        said = log.read(4000).strip()
    # Status 1 means rows such as `error`, which the merge reports.
    if process.returncode not in (0, 1):
        raise RuntimeError(said or f"ludograph ended with status {process.returncode}")
    manifest = Path(f"{plan.part(number)}.manifest")
    if not manifest.exists():
        raise RuntimeError(f"it left no {manifest.name} to merge by: {said}")
    if "-" in json.loads(manifest.read_bytes())["settings"].get("input", "").split(", "):
        raise RuntimeError("workers have no standard input; name the input files")
    return said


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=EXAMPLE, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the merged rows")
    add("--summary", type=Path, metavar="FILE", help="the statistics of all shards, as CSV")
    add("--shards", type=positive, default=8, metavar="N", help="default: 8")
    add("--retries", type=int, default=2, metavar="N", help="for a shard that fails; default: 2")
    add("--ludograph", default="ludograph", metavar="PATH", help="default: found on PATH")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--scheduler", metavar="ADDRESS", help="default: a cluster on this machine")
    place("--workers", type=positive, default=2, metavar="N", help="of that cluster; default: 2")
    add("command", nargs="+", help="after --, the ludograph command")
    arguments = parser.parse_args()
    for flag in OUR_FLAGS:
        if has_flag(arguments.command, flag):
            parser.error(f"{flag} is the driver's to set; -o and --summary go before the --")
    if arguments.output.suffix.lower() in (".parquet", ".pq"):
        parser.error("Parquet shards cannot be merged; write CSV or JSON Lines")
    if "{}" in str(arguments.output):
        parser.error("the driver writes one file; without {} in -o, split adds a column")
    return arguments


def has_flag(command: list[str], flag: str) -> bool:
    return any(word.split("=")[0] == flag for word in command)


def make_plan(arguments: argparse.Namespace) -> Plan:
    command = [arguments.ludograph, *arguments.command]
    if not arguments.scheduler and not has_flag(command, "--threads"):
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        command += ["--threads", str(max(1, cores // arguments.workers))]
    output: Path = arguments.output.absolute()
    # The shards get the output's ending, and so its format and compression.
    is_packed = output.suffix.lower() in (".gz", ".zst")
    ending = "".join(output.suffixes[-2 if is_packed else -1 :])
    folder = output.with_name(f"{output.name}.shards")
    marker = folder / f"running-{uuid.uuid4().hex}"
    return Plan(command, Path.cwd(), folder, ending, arguments.shards, marker)


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    if scheduler:
        with Client(scheduler) as client:
            if any(threads > 1 for threads in client.nthreads().values()):
                tell("workers should have --nthreads 1, since each shard uses all their cores")
            yield client
        return
    # Left to itself, Dask opens its HTTP ports on every interface.
    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            silence_logs=logging.CRITICAL,
            host=LOOPBACK,
            dashboard_address=f"{LOOPBACK}:0",
            worker_dashboard_address=f"{LOOPBACK}:0",
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def run_shards(client: Client, plan: Plan, retries: int) -> None:
    numbers = {f"shard-{plan.marker.name}-{n}": n for n in range(1, plan.shards + 1)}
    # No future is kept once it is done, so Dask has no reason to run its shard again.
    futures = as_completed(
        client.submit(run_shard, plan, number, key=key, retries=retries)
        for key, number in numbers.items()
    )
    started = time.monotonic()
    for done, future in enumerate(futures, 1):
        shard = f"shard {numbers[future.key]}/{plan.shards}"
        try:
            said = future.result().replace("\n", "; ")
        except (RuntimeError, OSError, KilledWorker) as error:
            raise RuntimeError(f"{shard} failed: {error}") from error
        except CancelledError as error:
            # Dask cancels every future when the scheduler dies or is restarted.
            raise RuntimeError(f"lost the scheduler, or it cancelled {shard}") from error
        future.release()
        tell(f"[{done} of {plan.shards}, {time.monotonic() - started:.0f} s] {shard}: {said}")


def merge(plan: Plan, arguments: argparse.Namespace) -> int:
    command = [arguments.ludograph, "merge", "-o", arguments.output]
    command += ["--summary", arguments.summary] if arguments.summary else []
    command += [plan.part(number) for number in range(1, plan.shards + 1)]
    return subprocess.run(command, check=False).returncode


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def drive(plan: Plan, arguments: argparse.Namespace) -> int:
    # An earlier driver that was killed has left its marker, and perhaps running shards.
    for marker in plan.folder.glob("running-*"):
        marker.unlink()
    plan.marker.touch()
    try:
        with connect(arguments.scheduler, arguments.workers) as client:
            try:
                run_shards(client, plan, arguments.retries)
            finally:
                plan.marker.unlink()
        return merge(plan, arguments)
    except (RuntimeError, OSError) as error:
        tell(f"run_shards: {error}")
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED


def main() -> int:
    arguments = parse_arguments()
    plan = make_plan(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Dask logs a traceback for each attempt to reach a lost scheduler. The driver names the cause.
    logging.disable(logging.ERROR)
    try:
        plan.folder.mkdir(exist_ok=True)
        lock = (plan.folder / "driver.lock").open("w")
    except OSError as error:
        tell(f"run_shards: {error}")
        return REFUSED
    with lock:
        if not try_lock(lock):
            tell(f"run_shards: another driver is writing {arguments.output}")
            return REFUSED
        status = drive(plan, arguments)
        has_work = any(plan.folder.glob("*.manifest")) or any(plan.folder.glob(".part-*"))
        if status not in (0, 1) and has_work:
            tell(f"repeat the command to go on, or remove {plan.folder} to start again")
            return status
        for pattern in ("part-*", ".part-*", "running-*", "driver.lock"):
            for file in plan.folder.glob(pattern):
                file.unlink(missing_ok=True)
    with suppress(OSError):
        plan.folder.rmdir()
    return status


if __name__ == "__main__":
    sys.exit(main())
