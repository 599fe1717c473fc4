"""Where tensors live, and how sequences become tensors."""

from collections.abc import Callable
from typing import TypeVar

import torch
from torch import Tensor

from seqprior.bases import N

# Activations of about this many values stay in a CPU's cache from one layer to the next.
_CPU_VALUES = 1_450_000
_GPU_VALUES = 50_000_000

Function = TypeVar("Function", bound=Callable)


def without_cpu_autocast(function: Function) -> Function:
    """In torch 2.13, the bfloat16 gradient of a dilated convolution on a CPU is wrong."""
    return torch.autocast("cpu", enabled=False)(function)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def rows_per_pass(length: int, filters: int, device: torch.device) -> int:
    """How many independent rows to send through a network at once."""
    if device.type == "cpu":
        return max(8, _CPU_VALUES // (length * filters))
    return max(1, _GPU_VALUES // (length * filters))


def reuse_freed_memory() -> None:
    """Spare each pass the cost of having its activations' pages mapped afresh.

    glibc keeps twice the largest block that it has seen freed, for blocks up to 32 MB. This one is
    never touched, so it costs nothing, and no setting of the caller's process changes.
    """
    torch.empty(32_000_000, dtype=torch.uint8)


def one_hot(codes: Tensor, dtype: torch.dtype = torch.float32) -> Tensor:
    """(..., length) -> (..., 4, length), with zeros at an N."""
    bases = torch.arange(4, dtype=codes.dtype, device=codes.device)
    return (codes.unsqueeze(-2) == bases[:, None]).to(dtype)


def to_codes(x: Tensor) -> Tensor:
    """The inverse of `one_hot`."""
    present, base = x.max(-2)
    codes = torch.where(present > 0, base, N).to(torch.uint8)
    if not torch.equal(one_hot(codes, x.dtype), x):
        raise ValueError("Sequences must be one-hot, with all four entries zero at an N.")
    return codes
