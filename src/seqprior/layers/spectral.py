"""Wide convolutions as three matrix products per block of positions.

A block is taken to its discrete Fourier transform, the channels are mixed at each frequency, and
the valid outputs are read back (overlap-save). At width 15 that is a third of the multiplications
with 64 filters and a fifth with 256.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor


class Transform(NamedTuple):
    """y = outputs @ ((inputs @ x) * (taps @ w)) is the valid correlation of a block x with w."""

    inputs: Tensor  # (products, block)
    taps: Tensor  # (products, width)
    outputs: Tensor  # (block - width + 1, products)


@cache
def _transform(width: int, block: int, dtype: torch.dtype) -> Transform:
    with torch.inference_mode(False):  # The cached matrices may later be saved for a backward pass.
        angle = torch.outer(torch.arange(block // 2 + 1), torch.arange(block)).double()
        angle *= 2 * math.pi / block
        cos, sin = angle.cos(), angle.sin()
        # The first and last frequencies are real. Each of the others needs one complex product,
        # which Gauss's trick makes from three real ones.
        real, cos, sin = cos[[0, -1]], cos[1:-1], sin[1:-1]
        inputs = torch.cat([real, cos - sin, cos, -sin])
        taps = torch.cat([real, cos, sin - cos, cos + sin])[:, :width]
        outputs = torch.cat([real, 2 * (cos - sin), -2 * sin, -2 * cos]).T / block
        outputs = outputs[: block - width + 1]
        return Transform(*(part.to(dtype).contiguous() for part in (inputs, taps, outputs)))


def _spectrum(x: Tensor, start: int, matrix: Tensor) -> Tensor:
    """Transform the block at `start`, which the end of x may cut short: (products, batch, C)."""
    block = x[start : start + matrix.shape[1]]
    return (matrix[:, : len(block)] @ block.flatten(1)).view(-1, *x.shape[1:])


def _add_block(y: Tensor, start: int, matrix: Tensor, spectrum: Tensor, hop: int) -> None:
    """Write a spectrum back to the block at `start`, adding where the previous block reached."""
    block = y[start : start + len(matrix)].flatten(1)
    overlap = len(matrix) - hop if start else 0
    if overlap:
        block[overlap:].zero_()
    block.addmm_(matrix[: len(block)], spectrum.flatten(1), beta=1 if overlap else 0)


class _Blockwise(torch.autograd.Function):
    """Transform, mix, transform back. Swapping the two transforms gives the transpose."""

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, mix: Tensor, into: Tensor, back: Tensor, length: int
    ) -> Tensor:
        hop = min(into.shape[1], len(back))
        ctx.starts = range(0, min(len(x), length), hop)
        ctx.save_for_backward(x, mix, into, back)
        y = x.new_empty(length, x.shape[1], mix.shape[2])
        for start in ctx.starts:
            _add_block(y, start, back, _spectrum(x, start, into) @ mix, hop)
        return y

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        x, mix, into, back = ctx.saved_tensors
        dy, dx, dmix = dy.contiguous(), torch.empty_like(x), torch.zeros_like(mix)
        for start in ctx.starts:
            spectrum = _spectrum(dy, start, back.T)
            _add_block(dx, start, into.T, spectrum @ mix.mT, ctx.starts.step)
            if ctx.needs_input_grad[1]:
                dmix.baddbmm_(_spectrum(x, start, into).mT, spectrum)
        return dx, dmix, None, None, None


class SpectralConvolution:
    """An unpadded convolution with weights (out, in, width), and its transpose."""

    def __init__(self, weight: Tensor) -> None:
        _, channels, width = weight.shape
        # Longer blocks waste less on overlap and cost more to transform; mixing grows with the
        # channels, so more channels favour longer blocks.
        block = 2 * round((width + math.sqrt(width * (channels + width) / 2)) / 2)
        self.transform = _transform(width, block, weight.dtype)
        self.mix = torch.einsum("pk,oik->pio", self.transform.taps, weight).contiguous()
        self.trimmed = width - 1

    def __call__(self, x: Tensor, bias: Tensor) -> Tensor:
        into, _, back = self.transform
        return _Blockwise.apply(x, self.mix, into, back, len(x) - self.trimmed).add_(bias)

    def transposed(self, y: Tensor) -> Tensor:
        into, _, back = self.transform
        return _Blockwise.apply(y.contiguous(), self.mix.mT, back.T, into.T, len(y) + self.trimmed)
