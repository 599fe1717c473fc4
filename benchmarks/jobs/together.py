"""Tasks in concurrent processes that can wait for one another."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from threading import Barrier, BrokenBarrierError
from typing import TypeVar

Result = TypeVar("Result")
#: Returns once every task has called it.
Meet = Callable[[], object]

# A barrier can be handed to a process only as that process starts.
_barrier: Barrier


def _keep(barrier: Barrier) -> None:
    global _barrier
    _barrier = barrier


def _run(task: Callable[[Meet], Result]) -> Result:
    try:
        return task(_barrier.wait)
    except Exception:
        _barrier.abort()
        raise


def together(tasks: Sequence[Callable[[Meet], Result]]) -> list[Result]:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(len(tasks), context, _keep, (context.Barrier(len(tasks)),)) as pool:
        futures = [pool.submit(_run, task) for task in tasks]
    # The task that failed first has the reason; the others only found the barrier broken.
    for future in futures:
        if not isinstance(future.exception(), BrokenBarrierError):
            future.result()
    return [future.result() for future in futures]
