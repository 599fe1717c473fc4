"""Narrow convolutions with fewer multiplications, by Winograd's F(6, 3).

A tile of 8 inputs and a filter of 3 taps are each evaluated at 8 points, the channels are mixed at
each point, and 6 outputs are interpolated: 8 matrix products in place of 18. A tile's positions are
one dilation apart, so the positions in between are treated as more rows of the batch.
"""

import math
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from seqprior.layers.first_order import first_order

WIDTH = 3
# With infinity. These points lose the least to rounding.
_POINTS = (0, 1, -1, 2, -2, 0.5, -0.5)
_TILE = len(_POINTS) + 1
_HOP = _TILE - WIDTH + 1


@cache
def _transforms(dtype: torch.dtype) -> tuple[Tensor, ...]:
    """The matrices that take a tile's inputs, the taps and its outputs to the points."""

    def powers(count: int) -> Tensor:
        finite = torch.linalg.vander(torch.tensor(_POINTS, dtype=torch.float64), N=count)
        return torch.cat([finite, torch.eye(count)[-1:]])

    with torch.inference_mode(False):  # The cached matrices may later be saved for a backward pass.
        matrices = powers(_TILE).inverse().T, powers(WIDTH), powers(_HOP)
        return tuple(matrix.to(dtype).contiguous() for matrix in matrices)


def _to_points(x: Tensor, matrix: Tensor, tiles: int, dilation: int) -> Tensor:
    """(length, batch, channels) -> (points, rows, channels), with zeros past the end."""
    span, row = matrix.shape[1], dilation * x[0].numel()
    points, values = x.new_empty(_TILE, tiles, row), x.reshape(-1)
    whole = max(0, (len(values) // row - span) // _HOP + 1)
    rest = F.pad(values[whole * _HOP * row :], (0, ((tiles - 1) * _HOP + span) * row - len(values)))
    for part, out in zip((values, rest), points.split([whole, tiles - whole], 1), strict=True):
        if count := out.shape[1]:
            tiled = part.as_strided((count, span, row), (_HOP * row, row, 1))
            torch.bmm(matrix.expand(count, -1, -1), tiled, out=out.transpose(0, 1))
    return points.view(_TILE, -1, x.shape[2])


def _from_points(points: Tensor, matrix: Tensor, tiles: int, shape: tuple[int, ...]) -> Tensor:
    """The transpose of `_to_points`, which adds where tiles overlap."""
    points = points.view(_TILE, tiles, -1).transpose(0, 1)
    x, back = points.new_empty(tiles + 1, _HOP, points.shape[2]), matrix.T.expand(tiles, -1, -1)
    torch.bmm(back[:, :_HOP], points, out=x[:-1])
    if overlap := matrix.shape[1] - _HOP:
        x[-1, :overlap] = 0
        x[1:, :overlap].baddbmm_(back[:, _HOP:], points)
    return x.resize_(shape)


class _Tilewise(torch.autograd.Function):
    """To the points, mix, and back. Swapping the two matrices gives the transpose."""

    @staticmethod
    def forward(
        ctx: Any,
        x: Tensor,
        mix: Tensor,
        bias: Tensor | None,
        into: Tensor,
        back: Tensor,
        dilation: int,
    ) -> Tensor:
        length = len(x) + dilation * (back.shape[1] - into.shape[1])
        ctx.tiles = tiles = math.ceil(min(len(x), length) / (_HOP * dilation))
        ctx.dilation, ctx.shape = dilation, x.shape
        points = _to_points(x, into, tiles, dilation)
        ctx.save_for_backward(points, mix, into, back)
        mixed = torch.bmm(points, mix)
        if bias is not None:
            # All powers of 1 are 1, so what is added at that point is added to every output.
            mixed[_POINTS.index(1)] += bias
        return _from_points(mixed, back, tiles, (length, x.shape[1], mix.shape[2]))

    @staticmethod
    @first_order
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        points, mix, into, back = ctx.saved_tensors
        dmixed = _to_points(dy, back, ctx.tiles, ctx.dilation)
        dx = _from_points(torch.bmm(dmixed, mix.mT), into, ctx.tiles, ctx.shape)
        dmix = torch.bmm(points.mT, dmixed) if ctx.needs_input_grad[1] else None
        dbias = dmixed[_POINTS.index(1)].sum(0) if ctx.needs_input_grad[2] else None
        return dx, dmix, dbias, None, None, None


class WinogradConvolution:
    """An unpadded convolution with weights (out, in, 3), and its transpose."""

    def __init__(self, weight: Tensor, dilation: int) -> None:
        self.inputs, taps, self.outputs = _transforms(weight.dtype)
        self.mix = (taps @ weight.reshape(-1, WIDTH).T).view(_TILE, *weight.shape[:2])
        self.dilation = dilation

    def __call__(self, x: Tensor, bias: Tensor) -> Tensor:
        return _Tilewise.apply(x, self.mix.mT, bias, self.inputs, self.outputs, self.dilation)

    def transposed(self, y: Tensor) -> Tensor:
        return _Tilewise.apply(y, self.mix, None, self.outputs, self.inputs, self.dilation)
