"""The two joints of an unpadded residual layer. Each is the other's transpose.

Autograd would give the gradient of every crop a tensor of zeros of its own.
"""

from typing import Any

import torch
from torch import Tensor


class Fork(torch.autograd.Function):
    """x -> x for the branch, and x[kept] for the sum."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, kept: slice) -> tuple[Tensor, Tensor]:
        ctx.kept = kept
        return x[:], x[kept]

    @staticmethod
    def backward(ctx: Any, branch: Tensor, skipped: Tensor) -> tuple[Tensor, None]:
        # The branch's convolution made this gradient, and nothing else holds it.
        branch[ctx.kept].add_(skipped)
        return branch, None


class Join(torch.autograd.Function):
    """branch[kept] += skipped, for a `branch` that nothing else holds."""

    @staticmethod
    def forward(ctx: Any, branch: Tensor, skipped: Tensor, kept: slice) -> Tensor:
        ctx.kept = kept
        branch[kept].add_(skipped)
        return branch.detach()

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        return gradient, gradient[ctx.kept], None
