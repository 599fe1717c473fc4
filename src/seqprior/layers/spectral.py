"""Wide convolutions as three matrix products per block of positions.

A block is taken to its discrete Fourier transform, the channels are mixed at each frequency, and
the valid outputs are read back (overlap-save). At width 15 that is a third of the multiplications
with 64 filters and a fifth with 256.
"""

import math
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from seqprior.layers.first_order import first_order

# Blocks of this many rows repay one reading of the mixing weights, and still stay in cache.
_BLOCKS_AT_ONCE = 256


class Transform(NamedTuple):
    """A spectrum is a cosine and a sine coefficient for each frequency."""

    inputs: Tensor  # (block, block): a block -> its spectrum
    taps: Tensor  # (frequencies, 2, 2, width): a filter -> its action on a pair of coefficients
    outputs: Tensor  # (block - width + 1, block): a spectrum -> the outputs that do not wrap round


@cache
def _transform(width: int, block: int, dtype: torch.dtype) -> Transform:
    with torch.inference_mode(False):  # The cached matrices may later be saved for a backward pass.
        # At half steps no frequency is purely real, so all of them are treated alike.
        frequencies = torch.arange(block // 2).double() + 0.5
        angle = torch.outer(frequencies, torch.arange(block).double()) * (2 * math.pi / block)
        cos, sin = angle.cos(), angle.sin()
        inputs = torch.stack([cos, sin], 1).flatten(0, 1)
        taps = torch.stack([cos, sin, -sin, cos], 1).unflatten(1, (2, 2))[..., :width]
        outputs = inputs.T[: block - width + 1] * (2 / block)
        return Transform(*(part.to(dtype).contiguous() for part in (inputs, taps, outputs)))


def _stretches(blocks: int, batch: int) -> Iterator[range]:
    """The block numbers, in even stretches that are each done at once."""
    size = math.ceil(blocks / max(1, blocks * batch // _BLOCKS_AT_ONCE))
    return (range(first, min(first + size, blocks)) for first in range(0, blocks, size))


def _analyse(x: Tensor, blocks: range, hop: int, matrix: Tensor) -> Tensor:
    """The spectra of blocks of x, of which the last may be cut short: (blocks * batch, size, C)."""
    size, span = matrix.shape
    values = x[blocks.start * hop : (blocks.stop - 1) * hop + span].flatten(1)
    spectra = x.new_empty(len(blocks), size, values.shape[1])
    whole = (len(values) - span) // hop + 1
    if whole:
        torch.bmm(matrix.expand(whole, -1, -1), values.unfold(0, span, hop).mT, out=spectra[:whole])
    if whole < len(blocks):
        rest = values[whole * hop :]
        torch.mm(matrix[:, : len(rest)], rest, out=spectra[whole])
    return spectra.unflatten(2, x.shape[1:]).transpose(1, 2).contiguous().flatten(0, 1)


def _mix(spectra: Tensor, mix: Tensor, offset: Tensor | None = None) -> Tensor:
    """One matrix product per frequency, as a grouped convolution: that kernel is the fastest."""
    image = spectra.view(1, len(spectra), 1, -1).permute(0, 3, 1, 2)
    # A dilation changes nothing at width 1, but keeps torch from its slow one-thread kernel.
    mixed = F.conv2d(image, mix.flatten(0, 1)[..., None, None], offset, dilation=2, groups=len(mix))
    return mixed.permute(0, 2, 3, 1).reshape(len(spectra), 2 * len(mix), -1)


def _synthesise(y: Tensor, blocks: range, spectra: Tensor, matrix: Tensor) -> None:
    """Write spectra back to y (blocks + 1, hop, batch, C), adding where blocks overlap."""
    values = torch.bmm(matrix.expand(len(spectra), -1, -1), spectra)
    values = values.unflatten(0, (len(blocks), -1)).transpose(1, 2)
    hop, overlap = y.shape[1], len(matrix) - y.shape[1]
    y[blocks.start : blocks.stop, overlap:] = values[:, overlap:hop]
    if overlap:
        if blocks.start == 0:
            y[0, :overlap] = 0
        y[blocks.start + 1 : blocks.stop + 1, :overlap] = values[:, hop:]
        y[blocks.start : blocks.stop, :overlap] += values[:, :overlap]


class _Blockwise(torch.autograd.Function):
    """Transform, mix, transform back. Swapping the two transforms gives the transpose."""

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, mix: Tensor, offset: Tensor | None, into: Tensor, back: Tensor
    ) -> Tensor:
        length, batch = len(x) + len(back) - into.shape[1], x.shape[1]
        ctx.hop = hop = min(into.shape[1], len(back))
        ctx.blocks = math.ceil(min(len(x), length) / hop)
        ctx.save_for_backward(x, mix, into, back)
        y = x.new_empty(ctx.blocks + 1, hop, batch, mix.shape[1] // 2)
        for blocks in _stretches(ctx.blocks, batch):
            _synthesise(y, blocks, _mix(_analyse(x, blocks, hop, into), mix, offset), back)
        return y.resize_(length, *y.shape[2:])

    @staticmethod
    @first_order
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        x, mix, into, back = ctx.saved_tensors
        dx, dmix = x.new_empty(ctx.blocks + 1, ctx.hop, *x.shape[1:]), torch.zeros_like(mix)
        dy, unmix = dy.contiguous(), mix.mT.contiguous()
        doffset = mix.new_zeros(mix.shape[:2].numel())
        for blocks in _stretches(ctx.blocks, x.shape[1]):
            spectra = _analyse(dy, blocks, ctx.hop, back.T)
            _synthesise(dx, blocks, _mix(spectra, unmix), into.T)
            if ctx.needs_input_grad[1]:
                inputs = _analyse(x, blocks, ctx.hop, into).view(len(spectra), len(mix), -1)
                outputs = spectra.view(len(spectra), len(mix), -1)
                dmix.baddbmm_(outputs.permute(1, 2, 0), inputs.transpose(0, 1))
            if ctx.needs_input_grad[2]:
                doffset += spectra.flatten(1).sum(0)
        return dx.resize_(x.shape), dmix, doffset if ctx.needs_input_grad[2] else None, None, None


class SpectralConvolution:
    """An unpadded convolution with weights (out, in, width), and its transpose."""

    def __init__(self, weight: Tensor) -> None:
        _, channels, width = weight.shape
        # Longer blocks waste less on overlap and cost more to transform; mixing grows with the
        # channels, so more channels favour longer blocks.
        block = 2 * max(width, round((width + math.sqrt(width * (channels + width) / 2)) / 2))
        self.transform = _transform(width, block, weight.dtype)
        pairs = torch.einsum("fuvk,oik->fuovi", self.transform.taps, weight)
        self.mix = pairs.reshape(block // 2, -1, 2 * channels)

    @cached_property
    def _unmix(self) -> Tensor:
        return self.mix.mT.contiguous()

    def __call__(self, x: Tensor, bias: Tensor | None) -> Tensor:
        into, _, back = self.transform
        offset = None if bias is None else torch.outer(into.sum(1), bias).flatten()
        return _Blockwise.apply(x, self.mix, offset, into, back)

    def transposed(self, y: Tensor) -> Tensor:
        into, _, back = self.transform
        return _Blockwise.apply(y.contiguous(), self._unmix, None, back.T, into.T)
