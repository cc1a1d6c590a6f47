"""An endless supply of puzzles for a training loop."""

import itertools
import secrets
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from ._table import Table
from ._verbs import functions


def stream(
    batch_size: int = 1024,
    seed: int | None = None,
    *,
    worker: int | None = None,
    workers: int | None = None,
    start: int = 0,
    arrays: bool = True,
    **flags: Any,  # noqa: ANN401
) -> Iterator[Table]:
    """Make batches of fresh puzzles without end.

    A seed fixes one sequence of batches, which the workers take in turn. So the number of workers
    changes who makes a batch, and not what is in it.

    Args:
        batch_size: How many puzzles a batch has.
        seed: The same seed gives the same batches [default: drawn at random].
        worker: Which worker this is, from 0 [default: PyTorch's, in a data loader; else 0].
        workers: How many workers there are [default: PyTorch's, in a data loader; else 1].
        start: How many batches of the sequence to skip, to go on with an interrupted run.
        arrays: Give grids as arrays of `uint8`, and not as strings.
        **flags: Those of `generate`, such as `rating="hard"`.
    """
    if worker is None and workers is None:
        loader = sys.modules.get("torch.utils.data")
        this = loader.get_worker_info() if loader else None
        worker, workers = (this.id, this.num_workers) if this else (0, 1)
    if worker is None or workers is None or not 0 <= worker < workers:
        raise ValueError("give both worker and workers, with 0 <= worker < workers")
    if batch_size < 1 or start < 0 or (seed is not None and seed < 0):
        raise ValueError("batch_size must be above 0, and seed and start at least 0")
    entropy = secrets.randbits(64) if seed is None else seed
    generate = functions("sudoku")["generate"]

    def batch(number: int) -> Table:
        own_seed = np.random.SeedSequence(entropy, spawn_key=[number]).generate_state(1, np.uint64)
        made: Table = generate(count=batch_size, seed=own_seed[0], arrays=arrays, **flags)
        return made

    return map(batch, itertools.count(start + worker, workers))
