"""The paper's 30 seeds on one card."""

from collections.abc import Iterator
from functools import partial

from benchmarks.compare import Baseline, compare
from benchmarks.groups.training import our_trainer
from benchmarks.jobs.seeds import train_seeds
from benchmarks.jobs.training_baselines import pytorch
from benchmarks.launch import Case
from benchmarks.options import Options
from benchmarks.shapes import Shape
from benchmarks.table import Row

_GOAL = 5


def rows(shape: Shape, device: str, options: Options) -> Iterator[Row]:
    shape = shape.small() if options.quick else shape
    seeds, steps = options.size(30, 2), options.size(options.seed_steps, 2)
    processes = min(options.seeds_per_gpu, seeds)
    job = partial(train_seeds, shape=shape, seeds=seeds, steps=steps, device=device)
    ours = Case(partial(job, our_trainer(shape, options), processes=processes))
    note = f"ours in bfloat16 and {processes} processes; neither side's start-up counts"
    plain = Baseline(
        "plain, seed after seed", Case(partial(job, pytorch, processes=1)), _GOAL, note
    )
    work = f"{shape.kind.capitalize()} training, {seeds} seeds of {steps} steps, prior, GPU"
    yield from compare(work, "rows/s", ours, [plain], options)
