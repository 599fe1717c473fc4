"""Many seeds on one device."""

import time
from functools import partial

import torch

from benchmarks.flops import training_flops
from benchmarks.jobs.device import wait
from benchmarks.jobs.steps import Trainer
from benchmarks.jobs.together import Meet, together
from benchmarks.measurement import Measurement, own_peak_mb
from benchmarks.shapes import Shape


def _train_in_turn(
    trainer: Trainer, shape: Shape, steps: int, device: str, threads: int, seeds: range, meet: Meet
) -> tuple[float, int, float]:
    """Seconds since all processes were warm, the rows trained on, and the peak memory."""
    torch.set_num_threads(threads)
    trainer(shape, True, device, 0)(min(steps, 3))
    wait(device)
    meet()
    started = time.perf_counter()
    rows = sum(trainer(shape, True, device, seed)(steps) for seed in seeds)
    wait(device)
    return time.perf_counter() - started, rows, own_peak_mb()


def train_seeds(
    trainer: Trainer, shape: Shape, seeds: int, steps: int, processes: int, device: str
) -> Measurement:
    """With the prior. The processes split the seeds and the threads, and their peaks are summed."""
    threads = max(1, torch.get_num_threads() // processes)
    task = partial(_train_in_turn, trainer, shape, steps, device, threads)
    tasks = [partial(task, range(first, seeds, processes)) for first in range(processes)]
    seconds, rows, peaks = zip(*together(tasks), strict=True)
    return Measurement(max(seconds) / sum(rows), training_flops(shape, True), sum(peaks))
