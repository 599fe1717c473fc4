"""The network that tells bound bins from unbound ones."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar, cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from seqprior.layers.tape import Tape
from seqprior.models.base import SequenceModel
from seqprior.tensors import without_cpu_autocast

Linear = TypeVar("Linear", nn.Conv1d, nn.Linear)


class _Block(nn.Module, Generic[Linear]):
    """The parameters of linear -> ReLU -> batch norm."""

    def __init__(self, linear: Linear) -> None:
        super().__init__()
        self.linear: Linear = linear
        self.norm = nn.BatchNorm1d(len(linear.weight))


class BinaryModel(SequenceModel):
    """Convolutions, a max-pool and dense layers: (batch, 4, length) -> logits (batch, tasks)."""

    kind = "binary"
    separable = False

    def __init__(
        self,
        tasks: int = 1,
        length: int = 1000,
        filters: int = 64,
        widths: Sequence[int] = (15, 15, 13),
        pool: int = 40,
        dense: Sequence[int] = (50, 15),
    ) -> None:
        super().__init__()
        self.arguments = {
            "tasks": tasks,
            "length": length,
            "filters": filters,
            "widths": list(widths),
            "pool": pool,
            "dense": list(dense),
        }
        self.tasks, self.length, self.filters, self.pool = tasks, length, filters, pool
        self.windows = (length - sum(widths) + len(widths)) // pool
        if self.windows < 1:
            raise ValueError(
                f"{length} bases are too few for widths {widths} and a pool of {pool}."
            )
        self.convolutions = nn.ModuleList(
            _Block(nn.Conv1d(filters if i else 4, filters, width)) for i, width in enumerate(widths)
        )
        sizes = [self.windows * filters, *dense]
        self.dense = nn.ModuleList(
            _Block(nn.Linear(sizes[i], size)) for i, size in enumerate(dense)
        )
        self.output = nn.Linear(sizes[-1], tasks)

    @without_cpu_autocast
    def forward(self, x: Tensor) -> Tensor:
        return self.trace(x, None, Tape())[0]

    def trace(self, x: Tensor, control: Tensor | None, tape: Tape) -> tuple[Tensor, ...]:
        self.check(x)
        # Each batch norm is applied by the layer after it, through its weights.
        h, norm = tape.sequences(x.to(self.output.weight.dtype)), None
        *early, last = cast(Iterable[_Block[nn.Conv1d]], self.convolutions)
        for block in early:
            h, norm = tape.relu_norm(tape.convolve(h, block.linear, norm), block.norm)
        h, norm = tape.convolve_and_pool(h, last.linear, norm, last.norm, self.pool)
        h, norm = tape.flatten(h), norm.repeat(self.windows)
        for dense in cast(Iterable[_Block[nn.Linear]], self.dense):
            h, norm = tape.relu_norm(tape.dense(h, dense.linear, norm), dense.norm)
        return (tape.dense(h, self.output, norm).to(self.output.weight.dtype),)

    def explained_weights(self, logits: Tensor) -> Tensor:
        return torch.ones_like(logits)

    def losses(self, outputs: tuple[Tensor, ...], targets: Tensor) -> dict[str, Tensor]:
        return {"correctness": binary_loss(outputs[0], targets)}


def binary_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Cross-entropy in which the 1s and the 0s weigh the same. Labels of -1 are left out."""
    members = torch.stack([labels == 1, labels == 0]).flatten(1)
    surprise = F.softplus(torch.stack([-logits, logits])).flatten(1)
    sizes = members.sum(1)
    means = (surprise * members).sum(1) / sizes.clamp(min=1)
    return means.sum() / (sizes > 0).sum().clamp(min=1)
