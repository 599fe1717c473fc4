"""A forward pass that remembers how to carry multipliers back to its input.

The networks are piecewise linear, so the way back is itself a small network: transposed layers
with a gate at each ReLU and pool. The gate chooses the attribution method. With `Gradient` the way
back is the input gradient, and first-order autograd can train a prior on it.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from seqprior.layers.convolution import as_image, convolution, from_image
from seqprior.layers.gates import Gate, Pooling
from seqprior.layers.normalisation import (
    Affine,
    RectifiedMoments,
    affine,
    running_affine,
    update_running,
)

Step = Callable[[Tensor, Gate], Tensor]


def _fold(layer: nn.Conv1d | nn.Linear, norm: Affine | None) -> tuple[Tensor, Tensor, Tensor]:
    """Weight and bias of `layer` after `norm`, and the weight with the statistics held."""
    assert layer.bias is not None
    if norm is None:
        return layer.weight, layer.bias, layer.weight
    per_input = (-1,) + (1,) * (layer.weight.ndim - 2)
    scale, shift, held = (v.view(per_input) for v in (norm.scale, norm.shift, norm.held_scale))
    bias = layer.bias + (layer.weight * shift).flatten(1).sum(1)
    return layer.weight * scale, bias, layer.weight * held


class Tape:
    """Applies layers and records each one's step back.

    keep_inputs: keep what enters each ReLU, for gates that need it.
    update_statistics: let batch norm in training mode update its running averages.
    """

    def __init__(self, keep_inputs: bool = False, update_statistics: bool = True) -> None:
        self.keep_inputs = keep_inputs
        self.update_statistics = update_statistics
        self.steps: list[Step] = []

    def pull_back(self, multipliers: Tensor, gate: Gate) -> Tensor:
        """Multipliers of the last layer's output -> those of the first layer's input."""
        for step in reversed(self.steps):
            multipliers = step(multipliers, gate)
        return multipliers

    def sequences(self, x: Tensor) -> Tensor:
        """(batch, 4, length) -> (length, batch, 4)."""
        self.steps.append(lambda m, gate: m.permute(1, 2, 0))
        return x.permute(2, 0, 1).contiguous()

    def convolve(self, h: Tensor, layer: nn.Conv1d, norm: Affine | None = None) -> Tensor:
        """layer(norm(h)), without padding."""
        weight, bias, held = _fold(layer, norm)
        forward = convolution(weight, layer.dilation[0])

        def back(m: Tensor, gate: Gate) -> Tensor:
            trained = held is not weight and held.requires_grad
            return (convolution(held, layer.dilation[0]) if trained else forward).transposed(m)

        self.steps.append(back)
        return forward(h, bias)

    def dense(self, h: Tensor, layer: nn.Linear, norm: Affine | None = None) -> Tensor:
        """layer(norm(h))."""
        weight, bias, held = _fold(layer, norm)
        self.steps.append(lambda m, gate: m @ held)
        return F.linear(h, weight, bias)

    def tracks(self, h: Tensor, tasks: int) -> Tensor:
        """(length, batch, tasks * strands) -> (batch, tasks, strands, length)."""
        self.steps.append(lambda m, gate: m.flatten(1, 2).permute(2, 0, 1).contiguous())
        return h.permute(1, 2, 0).contiguous().unflatten(1, (tasks, -1))

    def mix_strands(self, tracks: Tensor, matrices: Tensor) -> Tensor:
        """Multiply each task's strands by its matrix: (tasks, strands out, strands in)."""
        # Written without a matrix product, which mixed precision would round counts for.
        matrices = matrices.unsqueeze(3)
        self.steps.append(lambda m, gate: (matrices * m.unsqueeze(3)).sum(2))
        return (matrices * tracks.unsqueeze(2)).sum(3)

    def relu(self, z: Tensor) -> Tensor:
        h = z.relu()
        self._gate(z, h)
        return h

    def relu_norm(self, z: Tensor, norm: nn.BatchNorm1d) -> tuple[Tensor, Affine]:
        """ReLU, and the batch norm after it, which is left for the next layer to apply."""
        if not norm.training:
            return self.relu(z), running_affine(norm)
        h, mean, variance = RectifiedMoments.apply(z)
        self._gate(z, h)
        if self.update_statistics:
            update_running(norm, mean, variance, z.numel() // z.shape[-1])
        return h, affine(norm, mean, variance)

    def _gate(self, z: Tensor, h: Tensor) -> None:
        inputs, outputs = z.detach() if self.keep_inputs else None, h.detach()
        self.steps.append(lambda m, gate: gate.relu(m, inputs, outputs))

    def max_pool(self, h: Tensor, width: int, norm: Affine) -> Tensor:
        """The h at which norm(h) is greatest in each window, so that `norm` can come after."""
        with torch.no_grad():
            ordered = h * norm.scale.sign().to(h.dtype)
            found = F.max_pool2d(as_image(ordered), (width, 1), return_indices=True)
            maxima, pixels = map(from_image, found)
            pooling = Pooling(ordered, maxima, pixels // h.shape[1])

        def back(m: Tensor, gate: Gate) -> Tensor:
            positions, m = gate.max_pool(m, pooling)
            return m.new_zeros(len(ordered), *m.shape[1:]).scatter_(0, positions, m)

        self.steps.append(back)
        return h.gather(0, pooling.positions)

    def flatten(self, h: Tensor) -> Tensor:
        """(length, batch, channels) -> (batch, channels * length)."""
        length = len(h)
        self.steps.append(lambda m, gate: m.unflatten(1, (-1, length)).permute(2, 0, 1))
        return h.permute(1, 2, 0).flatten(1)

    def add_rectified(self, total: Tensor, layer: nn.Conv1d) -> Tensor:
        """total + relu(layer(total)), over the positions that the unpadded layer reaches."""
        branch = Tape(self.keep_inputs)
        h = branch.relu(branch.convolve(total, layer))
        kept = slice((len(total) - len(h)) // 2, (len(total) + len(h)) // 2)

        def back(m: Tensor, gate: Gate) -> Tensor:
            through = branch.pull_back(m, gate)
            through[kept] += m
            return through

        self.steps.append(back)
        return total[kept] + h
