"""Tests of the Dask driver and the Slurm template. LUDOGRAPH names the program."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import psutil

T = TypeVar("T")

HERE = Path(__file__).absolute().parent
LUDOGRAPH = os.environ["LUDOGRAPH"]
DRIVER = [sys.executable, str(HERE / "run_shards.py"), "--ludograph", LUDOGRAPH]
DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SOLUTION = "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
SOLVE = ["sudoku", "solve", "in.txt"]


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + 100
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.02)
    return found


def family(process: subprocess.Popen[str]) -> list[psutil.Process]:
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


class Cluster(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "in.txt").write_text(
            "".join("." * (n % 9) + SOLUTION[n % 9 + (n == 77) :] + "\n" for n in range(3000))
        )

    def start(self, *command: str, **environment: str) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            command,
            cwd=self.folder,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process: subprocess.Popen[str], status: int) -> str:
        _, said = process.communicate(timeout=100)
        self.assertEqual(process.returncode, status, said)
        return said

    def slow_command(self) -> list[str]:
        """Runs a command that takes about three seconds here, as whole.csv."""
        count = 2000
        while True:
            command = ["sudoku", "generate", "--seed", "1", "--threads", "1", "-n", str(count)]
            before = os.times().children_user
            self.finish(self.start(LUDOGRAPH, *command, "-o", "whole.csv"), 0)
            seconds = os.times().children_user - before
            if seconds > 2.5:
                return command
            count = int(count * min(10, 3.5 / max(seconds, 0.01)))

    def catch_shard(self, parent: subprocess.Popen[str]) -> psutil.Process:
        """Freezes a shard that has a checkpoint, so that it is sure to be in mid-run."""

        def look() -> psutil.Process | None:
            for process in family(parent):
                with suppress(psutil.NoSuchProcess):
                    words = process.cmdline()
                    if "--shard" not in words:
                        continue
                    part = Path(words[-1])
                    if part.with_name(f".{part.name}.checkpoint").exists():
                        process.suspend()
                        return process
            return None

        return wait_for("a shard with a checkpoint", look)

    def assert_on_loopback(self, *processes: subprocess.Popen[str]) -> None:
        hosts = set()
        for process in (member for parent in processes for member in family(parent)):
            with suppress(psutil.NoSuchProcess):
                hosts |= {socket.laddr.ip for socket in process.net_connections()}
        self.assertEqual(hosts, {"127.0.0.1"})

    def assert_same(self, whole: str, merged: str) -> None:
        same = (self.folder / whole).read_bytes() == (self.folder / merged).read_bytes()
        self.assertTrue(same, f"{whole} and {merged} differ")
        self.assertFalse((self.folder / f"{merged}.shards").exists())

    def start_cluster(
        self, size: int
    ) -> tuple[str, subprocess.Popen[str], list[subprocess.Popen[str]]]:
        file = self.folder / "scheduler.json"
        scheduler = self.start(
            *DASK, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", str(file)
        )
        text = wait_for("the scheduler", lambda: file.read_text() if file.exists() else None)
        address = json.loads(text)["address"]
        one_task = ["--nthreads", "1", "--no-nanny", "--local-directory", str(self.folder)]
        workers = [self.start(*DASK, "worker", address, *LOOPBACK, *one_task) for _ in range(size)]
        for worker in workers:
            assert worker.stderr
            self.assertTrue(any("Registered to" in line for line in worker.stderr))
        return address, scheduler, workers

    def test_a_scheduler_that_dies_is_reported(self) -> None:
        address, scheduler, (worker,) = self.start_cluster(1)
        endless = ["sudoku", "generate", "--seed", "1", "--threads", "1", "-n", "1000000000"]
        driver = self.start(*DRIVER, "--scheduler", address, "-o", "out.csv", "--", *endless)
        shard = self.catch_shard(worker)
        scheduler.kill()
        said = self.finish(driver, 2)
        with suppress(psutil.NoSuchProcess):
            shard.kill()
        self.assertIn("lost the scheduler", said)
        self.assertIn("repeat the command", said)
        self.assertNotIn("Traceback", said)

    def test_a_worker_killed_in_mid_run_loses_nothing(self) -> None:
        command = self.slow_command()
        address, scheduler, workers = self.start_cluster(2)
        options = ["--scheduler", address, "--shards", "3", "-o", "out.csv"]
        driver = self.start(*DRIVER, *options, "--", *command)
        shard = self.catch_shard(workers[0])
        self.assert_on_loopback(scheduler, driver, *workers)
        workers[0].kill()
        wait_for("the shard to end with its worker", lambda: has_ended(shard))
        self.assertIn("resuming after", self.finish(driver, 0))
        self.assert_same("whole.csv", "out.csv")

    def test_the_local_cluster_retries_a_shard_and_goes_on_after_an_interruption(self) -> None:
        line = [*DRIVER, "--shards", "2", "--workers", "1", "-o", "out.csv", "--"]
        line += self.slow_command()
        driver = self.start(*line)
        shard = self.catch_shard(driver)
        self.assert_on_loopback(driver)
        shard.kill()
        assert driver.stderr
        self.assertTrue(any("[1 of 2" in said for said in driver.stderr))
        shard = self.catch_shard(driver)
        self.assertIn("another driver", self.finish(self.start(*line), 2))
        driver.send_signal(signal.SIGTERM)
        self.assertIn("repeat the command", self.finish(driver, 130))
        wait_for("the shard to end with its driver", lambda: has_ended(shard))

        said = self.finish(self.start(*line), 0)
        self.assertIn("finished already", said)
        self.assertIn("resuming after", said)
        self.assert_same("whole.csv", "out.csv")

    def test_formats_and_bad_records_pass_through(self) -> None:
        self.finish(self.start(LUDOGRAPH, *SOLVE, "-o", "whole.jsonl.gz"), 1)
        options = ["-o", "out.jsonl.gz", "--summary", "sum.csv"]
        self.finish(self.start(*DRIVER, *options, "--", *SOLVE), 1)
        self.assert_same("whole.jsonl.gz", "out.jsonl.gz")
        self.assertIn("records,3000", (self.folder / "sum.csv").read_text())

    def test_a_command_that_cannot_run_is_reported(self) -> None:
        for command, cause in [
            (["sudoku", "hunt", "--seed", "1"], "cannot be sharded"),
            (["kayles", "solve"], "no standard input"),
            ([*SOLVE, "--shard=1/2"], "the driver's to set"),
        ]:
            driver = self.start(*DRIVER, "--workers", "1", "-o", "out.csv", "--", *command)
            self.assertIn(cause, self.finish(driver, 2))
            self.assertFalse((self.folder / "out.csv").exists())

    def test_the_slurm_template_runs_each_task_as_a_shard(self) -> None:
        template = ["sh", str(HERE / "array.sbatch"), "3", "parts", ".csv.zst"]
        for task in "1232":
            said = self.finish(self.start(*template, *SOLVE, SLURM_ARRAY_TASK_ID=task), 0)
        self.assertIn("finished already", said)
        self.finish(self.start(*template, "sudoku", "solve", "absent", SLURM_ARRAY_TASK_ID="1"), 2)
        self.finish(self.start(LUDOGRAPH, "merge", "parts", "-o", "out.csv"), 1)
        self.finish(self.start(LUDOGRAPH, *SOLVE, "-o", "whole.csv"), 1)
        self.assert_same("whole.csv", "out.csv")

    def test_the_slurm_task_that_finishes_last_merges(self) -> None:
        template = ["sh", str(HERE / "array.sbatch"), "3", "parts", ".csv", *SOLVE]
        for task in "1312":
            self.assertFalse((self.folder / "out.csv").exists())
            self.finish(self.start(*template, SLURM_ARRAY_TASK_ID=task, MERGE_TO="out.csv"), 0)
        self.finish(self.start(LUDOGRAPH, *SOLVE, "-o", "whole.csv"), 1)
        self.assert_same("whole.csv", "out.csv")


if __name__ == "__main__":
    unittest.main()
