"""Unpadded convolutions and their transposes, each by the algorithm that suits its shape."""

import math
from functools import cached_property
from typing import Protocol

import torch
from torch import Tensor
from torch.nn import functional as F

from seqprior.layers import winograd
from seqprior.layers.spectral import SpectralConvolution

# The kernels fill vector registers with output channels, and idle when there are fewer.
_FULL_CHANNELS = 16


class Convolution(Protocol):
    def __call__(self, x: Tensor, bias: Tensor) -> Tensor:
        """(length, batch, in) -> (shorter length, batch, out)."""

    def transposed(self, y: Tensor) -> Tensor:
        """(shorter length, batch, out) -> (length, batch, in)."""


def as_image(x: Tensor) -> Tensor:
    """View (length, batch, channels) as one channels-last image, for torch's 2-D kernels."""
    return x.unsqueeze(0).permute(0, 3, 1, 2)


def from_image(image: Tensor) -> Tensor:
    return image.permute(0, 2, 3, 1).squeeze(0).contiguous()


class DirectConvolution:
    """Torch's own kernels."""

    def __init__(self, weight: Tensor, dilation: int = 1) -> None:
        self.weight = weight.mT.contiguous().unsqueeze(2).permute(0, 3, 1, 2)
        self.dilation = (dilation, 1)

    def __call__(self, x: Tensor, bias: Tensor | None) -> Tensor:
        return from_image(F.conv2d(as_image(x), self.weight, bias, dilation=self.dilation))

    def transposed(self, y: Tensor) -> Tensor:
        return from_image(F.conv_transpose2d(as_image(y), self.weight, dilation=self.dilation))


class PolyphaseConvolution:
    """A convolution with few channels on one side, as a shorter one that has many.

    Several neighbouring positions (the phases) are stacked along the channels, on both sides. Each
    output phase has its own shifted copy of the weights.
    """

    def __init__(self, weight: Tensor) -> None:
        self.weight = weight
        outputs, inputs, self.width = weight.shape
        self.phases = math.ceil(_FULL_CHANNELS / min(inputs, outputs))
        self.steps = math.ceil((self.width + self.phases - 1) / self.phases)
        taps, room = weight.mT.contiguous(), self.steps * self.phases - self.width
        shifted = [F.pad(taps, (0, 0, phase, room - phase)) for phase in range(self.phases)]
        stacked = torch.cat(shifted).view(-1, self.steps, self.phases * inputs)
        self.stacked = (SpectralConvolution if self.steps >= 24 else DirectConvolution)(stacked.mT)

    def __call__(self, x: Tensor, bias: Tensor | None, padding: int = 0) -> Tensor:
        length = len(x) + 2 * padding - self.width + 1
        needed = (math.ceil(length / self.phases) + self.steps - 1) * self.phases
        x = F.pad(x, (0, 0, 0, 0, padding, needed - padding - len(x)))
        x = x.unflatten(0, (-1, self.phases)).transpose(1, 2).contiguous().flatten(2)
        y = self.stacked(x, None if bias is None else bias.repeat(self.phases))
        return y.unflatten(2, (self.phases, -1)).transpose(1, 2).flatten(0, 1)[:length]

    @cached_property
    def _mirrored(self) -> "PolyphaseConvolution":
        return PolyphaseConvolution(self.weight.transpose(0, 1).flip(2))

    def transposed(self, y: Tensor) -> Tensor:
        return self._mirrored(y, None, self.width - 1)


def convolution(weight: Tensor, dilation: int = 1) -> Convolution:
    """The fastest form of the convolution with these weights (out, in, width)."""
    outputs, inputs, width = weight.shape
    # On a GPU, tensor cores favour the direct form.
    if not weight.is_cpu:
        return DirectConvolution(weight, dilation)
    if dilation == 1 and width >= 9:
        if outputs < _FULL_CHANNELS <= inputs:
            return PolyphaseConvolution(weight)
        if min(inputs, outputs) >= 48:
            return SpectralConvolution(weight)
    # In training, each of Winograd's transforms serves two products, and so pays sooner.
    if width == winograd.WIDTH and min(inputs, outputs) >= (48 if torch.is_grad_enabled() else 96):
        return winograd.WinogradConvolution(weight, dilation)
    return DirectConvolution(weight, dilation)
