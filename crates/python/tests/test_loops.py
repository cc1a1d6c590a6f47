"""What a training loop needs: threads, fork, Ctrl-C, a stream and a progress bar."""

import itertools
import multiprocessing
import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import ludograph as lg


def first_batches(count=2, **flags):
    return [
        batch["puzzle"] for batch in itertools.islice(lg.sudoku.stream(8, seed=3, **flags), count)
    ]


def work(worker):
    puzzles = np.concatenate(first_batches(worker=worker, workers=2))
    audit = lg.sudoku.audit(puzzles, threads=2)
    return puzzles, audit, lg.hex.solve(["5 a1"], threads=2)["winner"][0]


def test_a_forked_worker_runs_after_its_parent_has_used_threads():
    expected = [work(0), work(1)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(work, [0, 1]).get(timeout=120)
    for (puzzles, audit, winner), (same, _, same_winner) in zip(results, expected, strict=True):
        assert np.array_equal(puzzles, same)
        assert (audit["status"] == "unique").all()
        assert winner == same_winner


def test_threads_call_at_once(grids):
    expected = lg.sudoku.solve(grids)["solution"]
    with ThreadPoolExecutor(4) as pool:
        for count, done in enumerate(pool.map(lambda n: lg.sudoku.solve(grids[:n]), range(100))):
            assert np.array_equal(done["solution"], expected[:count])


# None of these would end by itself, and the timer's thread runs only if the call frees the GIL.
@pytest.mark.parametrize(
    "endless",
    [
        lambda: lg.hex.solve(["13"]),
        lambda: lg.kayles.solve(family="queen:20"),
        lambda: lg.color.count(family="queen:12", colors=14),
        lambda: lg.sudoku.count(["." * 81]),
        lambda: lg.sudoku.count(["." * 256]),
        lambda: lg.sudoku.generate(count=10**9),
        lambda: lg.sudoku.hunt(clues=17, count=10**6),
    ],
)
def test_ctrl_c_interrupts_and_the_next_call_works(endless, texts):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert (lg.sudoku.solve(texts)["status"] == "unique").all()


def test_workers_share_one_reproducible_stream():
    alone = first_batches(4)
    assert len({puzzle.tobytes() for batch in alone for puzzle in batch}) == 32
    assert np.array_equal(first_batches(worker=1, workers=2), alone[1::2])
    assert np.array_equal(first_batches(start=2), alone[2:])
    with pytest.raises(ValueError, match="worker"):
        lg.sudoku.stream(8, worker=2, workers=2)


def test_only_progress_and_shortfalls_are_shown(capfd, texts):
    lg.sudoku.solve(texts)
    assert capfd.readouterr() == ("", "")
    with pytest.warns(UserWarning, match="time limit"):
        lg.sudoku.generate(count=10**9, time_limit=1, progress=True)
    assert re.search(r"\r.* a second, .* left", capfd.readouterr().err)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_runs(root, page):
    os.symlink(root / "datasets", "datasets")
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.S)
    assert blocks
    exec("\n".join(blocks), {})
