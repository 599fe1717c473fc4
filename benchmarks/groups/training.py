"""Training steps, with and without the Fourier prior."""

from collections.abc import Iterator
from functools import partial

from benchmarks.compare import Baseline, compare
from benchmarks.inputs.genome import Genome
from benchmarks.jobs import training_baselines, training_ours
from benchmarks.jobs.steps import Schedule, Trainer, time_steps
from benchmarks.launch import Case
from benchmarks.options import Options
from benchmarks.shapes import Shape, standard
from benchmarks.table import Row

_GOAL_WITH_PRIOR = 5
_GOAL_WITHOUT = {"binary": 2, "profile": 3}
_GOAL_AGAINST_BPNET = 2


def our_trainer(shape: Shape, options: Options) -> Trainer:
    """On 100 Mb, so that the genome's mapped pages do not swamp the peak memory."""
    return partial(
        training_ours.ours, Genome(options.scratch, options.size(30, 300)).sources(shape)
    )


def _is_wide(shape: Shape) -> bool:
    return shape.filters > standard(shape.kind).filters


def _schedules(shape: Shape, device: str, options: Options) -> tuple[Schedule, Schedule]:
    """Ours and the baselines'."""
    if options.quick:
        return Schedule(1), Schedule(1)
    if device == "cuda":
        return (Schedule(5, steps=20),) * 2
    if _is_wide(shape):
        return Schedule(2), Schedule(1)
    return Schedule(5), Schedule(3)


def _rivals(shape: Shape, prior: bool, device: str) -> Iterator[tuple[str, Trainer, float | None]]:
    plain = training_baselines.pytorch
    yield "plain", plain, _GOAL_WITH_PRIOR if prior else _GOAL_WITHOUT[shape.kind]
    if _is_wide(shape):
        return
    if shape.kind == "profile" and not prior:
        yield "bpnet-lite", training_baselines.bpnet, _GOAL_AGAINST_BPNET
    yield "plain, torch.compile", partial(plain, compiled=True), None
    if device == "cpu":
        yield "plain, our allocator setting", training_baselines.pytorch_with_our_allocator, None


def rows(shape: Shape, device: str, options: Options) -> Iterator[Row]:
    """The goals are set for the CPU."""
    shape = shape.small() if options.quick else shape
    our_schedule, their_schedule = _schedules(shape, device, options)
    for prior in (True, False):
        job = partial(time_steps, shape=shape, prior=prior, device=device)
        ours = Case(partial(job, our_trainer(shape, options), schedule=our_schedule))
        baselines = [
            Baseline(
                name,
                Case(partial(job, trainer, schedule=their_schedule)),
                goal if device == "cpu" else None,
                "" if device == "cpu" else "ours in bfloat16, theirs with torch's defaults",
            )
            for name, trainer, goal in _rivals(shape, prior, device)
        ]
        work = (
            f"{shape.kind.capitalize()} training, {shape.filters} filters, batch {shape.rows}, "
            f"{'prior' if prior else 'no prior'}{', GPU' if device == 'cuda' else ''}"
        )
        yield from compare(work, "rows/s", ours, baselines, options)
