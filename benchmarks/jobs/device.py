"""Timing on a CPU or a GPU."""

from collections.abc import Callable
from functools import partial

import torch

from benchmarks.measurement import Measurement, median_seconds


def wait(device: str) -> None:
    if device == "cuda":
        torch.cuda.synchronize()


def timed(work: Callable[[], int], repeats: int, device: str, flops: float = 0) -> Measurement:
    """The median time per item, where `work` returns how many items it did."""
    seconds = median_seconds(work, repeats, partial(wait, device))
    details = {"gpu_mb": torch.cuda.max_memory_allocated() / 1e6} if device == "cuda" else {}
    return Measurement(seconds, flops, details=details)


def _product(size: int, repeats: int, device: str) -> Measurement:
    dtype = torch.bfloat16 if device == "cuda" else torch.float32
    a, b, out = torch.randn(3, size, size, device=device, dtype=dtype)

    def multiply() -> int:
        torch.mm(a, b, out=out)
        return 1

    runs = [timed(multiply, 1, device, 2 * size**3) for _ in range(repeats)]
    return min(runs, key=lambda run: run.seconds)


def matrix_product(device: str, quick: bool) -> Measurement:
    """The best of all products of a few sizes, in the precision that we train in."""
    sizes = (4096, 8192) if device == "cuda" else (512, 1024, 2048)
    runs = [_product(size, 10, device) for size in (sizes[:1] if quick else sizes)]
    return max(runs, key=lambda run: run.flops / run.seconds)
