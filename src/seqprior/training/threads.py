"""The pieces of a batch, one to a core.

Torch would share each operation among the cores. Ours are short, so the cores would spend much of
their time waiting for each other and reading from each other's caches.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

from seqprior.examples.batches import Batch

Result = TypeVar("Result")


def side_by_side(work: Callable[[Batch], Result], pieces: Sequence[Batch]) -> Iterator[Result]:
    """`map(work, pieces)`, on as many threads as torch may use."""
    threads, gradients = torch.get_num_threads(), torch.is_grad_enabled()
    if not (pieces[0].x.is_cpu and 1 < threads <= len(pieces)):
        yield from map(work, pieces)
        return

    def start() -> None:
        torch.set_num_threads(1)
        torch.set_grad_enabled(gradients)

    try:
        with ThreadPoolExecutor(threads, initializer=start) as pool:
            yield from pool.map(work, pieces)
    finally:
        # Each thread keeps its own number, but a new one takes the number that was set last.
        torch.set_num_threads(threads)
