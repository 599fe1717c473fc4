"""A real training run, up to the end of its first step."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import gettempdir

from benchmarks.jobs.device import wait
from benchmarks.measurement import Measurement, since_launch
from benchmarks.shapes import Shape, penalty
from seqprior.device import use_device
from seqprior.examples.batches import Batch, Sources
from seqprior.settings import Training
from seqprior.tensors import best_device
from seqprior.training.run import Recipe, train


class _FirstStepDone(Exception):
    pass


def _one_step(batches: Iterable[Batch], description: str, total: int) -> Iterator[Batch]:
    yield next(iter(batches))
    raise _FirstStepDone


def first_step(sources: Sources, shape: Shape) -> Measurement:
    import_module("scripts.train")
    use_device("any")
    tasks = tuple(f"task{task}" for task in range(shape.tasks))
    recipe = Recipe(shape.architecture, shape.sampling, Training(), tasks)
    with suppress(_FirstStepDone):
        train(sources, recipe, penalty(True), 0, Path(gettempdir()), _one_step)
    wait(best_device().type)
    return Measurement(since_launch())
