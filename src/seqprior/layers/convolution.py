"""Unpadded convolutions and their transposes, each by the algorithm that suits its shape."""

from typing import Protocol

import torch
from torch import Tensor
from torch.nn import functional as F

from seqprior.layers.spectral import SpectralConvolution

# The kernels fill vector registers with output channels, and idle when there are fewer.
_FULL_CHANNELS = 32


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
        self.weight = weight.unsqueeze(3).contiguous(memory_format=torch.channels_last)
        self.dilation = (dilation, 1)

    def __call__(self, x: Tensor, bias: Tensor) -> Tensor:
        return from_image(F.conv2d(as_image(x), self.weight, bias, dilation=self.dilation))

    def transposed(self, y: Tensor) -> Tensor:
        return from_image(F.conv_transpose2d(as_image(y), self.weight, dilation=self.dilation))


class PolyphaseConvolution:
    """A convolution with few output channels, as a strided one that has many.

    Each step of the strided convolution yields several neighbouring outputs, one per shifted copy
    of the weights.
    """

    def __init__(self, weight: Tensor) -> None:
        self.channels, _, self.width = weight.shape
        self.phases = _FULL_CHANNELS // self.channels
        shifted = [F.pad(weight, (phase, self.phases - 1 - phase)) for phase in range(self.phases)]
        self.weight = torch.cat(shifted).unsqueeze(3).contiguous(memory_format=torch.channels_last)

    def _stride(self, outputs: int) -> dict[str, tuple[int, int]]:
        # Padding is symmetric, so a whole step is the least that keeps the phases in place.
        return {"stride": (self.phases, 1), "padding": (self._margin(outputs), 0)}

    def _margin(self, outputs: int) -> int:
        return self.phases if outputs % self.phases else 0

    def __call__(self, x: Tensor, bias: Tensor) -> Tensor:
        outputs = len(x) - self.width + 1
        steps = from_image(F.conv2d(as_image(x), self.weight, **self._stride(outputs)))
        y = steps.unflatten(2, (self.phases, -1)).transpose(1, 2).flatten(0, 1)
        return y.narrow(0, self._margin(outputs), outputs) + bias

    def transposed(self, y: Tensor) -> Tensor:
        outputs = len(y)
        y = F.pad(y, (0, 0, 0, 0, 0, -outputs % self.phases))
        steps = y.unflatten(0, (-1, self.phases)).transpose(1, 2).flatten(2).contiguous()
        x = from_image(F.conv_transpose2d(as_image(steps), self.weight, stride=(self.phases, 1)))
        return x[: outputs + self.width - 1]


def convolution(weight: Tensor, dilation: int = 1) -> Convolution:
    """The fastest form of the convolution with these weights (out, in, width)."""
    outputs, inputs, width = weight.shape
    # On a GPU, tensor cores favour the direct form.
    if weight.is_cpu and dilation == 1 and width >= 9:
        if outputs <= _FULL_CHANNELS // 2 <= inputs:
            return PolyphaseConvolution(weight)
        if min(inputs, outputs) >= 48:
            return SpectralConvolution(weight)
    return DirectConvolution(weight, dilation)
