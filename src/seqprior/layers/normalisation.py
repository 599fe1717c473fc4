"""Batch norm as a scale and a shift per channel, which the next layer folds into its weights."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from seqprior.layers.first_order import first_order

_CACHED_VALUES = 2**18


@dataclass(frozen=True)
class Affine:
    """h * scale + shift. `held_scale` is the scale with the batch's statistics held constant."""

    scale: Tensor
    shift: Tensor
    held_scale: Tensor

    def repeat(self, times: int) -> "Affine":
        """The same map for features that are flattened from (channels, times)."""
        parts = (self.scale, self.shift, self.held_scale)
        return Affine(*(part[:, None].expand(-1, times).flatten() for part in parts))


def _pieces(values: Tensor) -> tuple[Tensor, ...]:
    """The rows of (..., channels), cut on a CPU into views that stay in cache."""
    rows = values.view(-1, values.shape[-1])
    return rows.split(max(1, _CACHED_VALUES // rows.shape[1])) if rows.is_cpu else (rows,)


class RectifiedMoments(torch.autograd.Function):
    """ReLU with the mean and variance of each channel of its output, in one sweep of memory."""

    @staticmethod
    def forward(ctx: Any, z: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        h = torch.empty_like(z)
        precise = torch.promote_types(z.dtype, torch.float32)
        total = squares = z.new_zeros(z.shape[-1], dtype=precise)
        centre = None
        for source, piece in zip(_pieces(z), _pieces(h), strict=True):
            torch.clamp_min(source, 0, out=piece)
            # Squares about a value near the mean do not cancel.
            centre = piece.mean(0, dtype=precise) if centre is None else centre
            deviation = piece - centre
            total = total + deviation.sum(0)
            squares = squares + deviation.square_().sum(0)
        ctx.count = z.numel() // z.shape[-1]
        mean = centre + total / ctx.count
        ctx.save_for_backward(h, mean)
        return h, mean, squares / ctx.count - (total / ctx.count).square()

    @staticmethod
    @first_order
    def backward(ctx: Any, dh: Tensor, dmean: Tensor, dvariance: Tensor) -> Tensor:
        h, mean = ctx.saved_tensors
        slope = 2 * dvariance / ctx.count
        offset = dmean / ctx.count - slope * mean
        dz = torch.empty_like(h)
        pieces = zip(_pieces(dz), _pieces(dh.contiguous()), _pieces(h), strict=True)
        for piece, upstream, outputs in pieces:
            torch.addcmul(upstream, outputs, slope, out=piece).add_(offset)
            torch.ops.aten.threshold_backward(piece, outputs, 0, grad_input=piece)
        return dz


def running_affine(norm: nn.BatchNorm1d) -> Affine:
    """Batch norm in evaluation mode."""
    assert norm.running_mean is not None and norm.running_var is not None
    return affine(norm, norm.running_mean, norm.running_var)


@torch.no_grad()
def update_running(norm: nn.BatchNorm1d, mean: Tensor, variance: Tensor, count: int) -> None:
    if count < 2:
        raise ValueError("Batch norm needs at least two rows in training mode; call model.eval().")
    assert norm.running_mean is not None and norm.running_var is not None
    assert norm.num_batches_tracked is not None
    norm.num_batches_tracked += 1
    momentum = 1 / float(norm.num_batches_tracked) if norm.momentum is None else norm.momentum
    norm.running_mean.lerp_(mean, momentum)
    norm.running_var.lerp_(variance * (count / (count - 1)), momentum)


def affine(norm: nn.BatchNorm1d, mean: Tensor, variance: Tensor) -> Affine:
    """Batch norm with the given statistics."""
    inverse = (variance + norm.eps).rsqrt()
    scale = norm.weight * inverse
    return Affine(scale, norm.bias - mean * scale, norm.weight * inverse.detach())
