"""Timing any way of training."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.flops import training_flops
from benchmarks.jobs.device import timed
from benchmarks.measurement import Measurement
from benchmarks.shapes import Shape

#: Takes this many steps of Adam, and returns the rows that they saw.
Train = Callable[[int], int]
#: Sets up a fresh model, given its shape, whether it has the prior, the device and a seed.
Trainer = Callable[[Shape, bool, str, int], Train]


@dataclass(frozen=True)
class Schedule:
    repeats: int
    steps: int = 1  # in each repeat


def time_steps(
    trainer: Trainer, shape: Shape, prior: bool, device: str, schedule: Schedule
) -> Measurement:
    train = trainer(shape, prior, device, 0)
    train(schedule.steps)  # To warm up.
    flops = training_flops(shape, prior)
    return timed(partial(train, schedule.steps), schedule.repeats, device, flops)
