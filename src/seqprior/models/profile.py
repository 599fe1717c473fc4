"""The network that predicts read counts base by base."""

from collections.abc import Iterable
from typing import cast

import torch
from torch import Tensor, nn

from seqprior.layers.tape import Tape
from seqprior.models.base import SequenceModel, Weighting
from seqprior.tensors import without_cpu_autocast


class ProfileModel(SequenceModel):
    """Dilated convolutions with a profile head and a count head.

    Called on x (batch, 4, length) and optionally on raw control counts (batch, tasks, strands,
    outputs), it returns the profile's logits, in the control's shape, and ln(1 + total count) as
    (batch, tasks, strands). No control is a control of zeros. The profile covers the middle
    `outputs` bases, and `length` is just what they depend on: 1346 with the defaults.
    """

    kind = "profile"
    separable = True

    def __init__(
        self,
        tasks: int = 1,
        strands: int = 2,
        filters: int = 64,
        layers: int = 7,
        first_width: int = 21,
        head_width: int = 75,
        outputs: int = 1000,
        count_weight: float = 20.0,
        weighting: Weighting = "prob",
    ) -> None:
        super().__init__()
        if layers < 2 or first_width % 2 == 0 or head_width % 2 == 0:
            raise ValueError("A profile model needs at least two layers, and odd widths.")
        self.arguments = {
            "tasks": tasks,
            "strands": strands,
            "filters": filters,
            "layers": layers,
            "first_width": first_width,
            "head_width": head_width,
            "outputs": outputs,
            "count_weight": count_weight,
            "weighting": weighting,
        }
        self.tasks, self.strands, self.filters, self.outputs = tasks, strands, filters, outputs
        self.count_weight, self.weighting = count_weight, weighting
        self.convolutions = nn.ModuleList(
            [nn.Conv1d(4, filters, first_width)]
            + [nn.Conv1d(filters, filters, 3, dilation=2**i) for i in range(1, layers)]
        )
        self.length = outputs + head_width + first_width - 2 + 2 ** (layers + 1) - 4
        tracks = tasks * strands
        self.profile_head = nn.Conv1d(filters, tracks, head_width)
        self.profile_mix = _Mix(tasks, strands)
        self.count_head = nn.Linear(filters, tracks)
        self.count_mix = _Mix(tasks, strands)
        # Control totals enter raw, in the hundreds. Random weights on them would start the count
        # loss so high that a small dataset's few steps are all spent undoing it.
        nn.init.zeros_(self.count_mix.weight[:, strands:])

    @without_cpu_autocast
    def forward(self, x: Tensor, control: Tensor | None = None) -> tuple[Tensor, ...]:
        return self.trace(x, control, Tape())

    def trace(self, x: Tensor, control: Tensor | None, tape: Tape) -> tuple[Tensor, ...]:
        self.check(x)
        first, *middle, last = cast(Iterable[nn.Conv1d], self.convolutions)
        total = tape.relu(tape.convolve(tape.sequences(x.to(first.weight.dtype)), first))
        for layer in middle:
            total = tape.add_rectified(total, layer)
        # Only the last layer reaches the heads, not the running sum.
        u = tape.relu(tape.convolve(total, last))

        q = tape.tracks(tape.convolve(u, self.profile_head), self.tasks)
        r = self.count_head(u.mean(0)).view(len(x), self.tasks, -1, 1)
        if control is not None and control.shape != q.shape:
            raise ValueError(
                f"The control must be (batch, tasks, strands, outputs) = {tuple(q.shape)}, "
                f"but is {tuple(control.shape)}."
            )
        control = None if control is None else control.to(first.weight.dtype)
        totals = None if control is None else control.sum(-1, keepdim=True)
        logits = self.profile_mix(q, control, tape)
        return logits, self.count_mix(r, totals, Tape()).squeeze(-1)

    def explained_weights(self, logits: Tensor) -> Tensor:
        # Weighting centred logits equals weighting the logits by centred weights.
        logits = logits.detach()
        weights = logits.softmax(-1) if self.weighting == "prob" else logits
        return weights - weights.mean(-1, keepdim=True)

    def losses(self, outputs: tuple[Tensor, ...], targets: Tensor) -> dict[str, Tensor]:
        logits, log_counts = outputs
        nll = multinomial_nll(logits, targets).mean()
        count_error = (log_counts - targets.sum(-1).log1p()).square().mean()
        correctness = nll + self.count_weight * count_error
        return {"correctness": correctness, "nll": nll, "count_error": count_error}


class _Mix(nn.Module):
    """For each task, a linear map from its strands and its control's strands to its strands."""

    def __init__(self, tasks: int, strands: int) -> None:
        super().__init__()
        grouped = nn.Conv1d(2 * tasks * strands, tasks * strands, 1, groups=tasks)
        assert grouped.bias is not None
        self.weight, self.bias = grouped.weight, grouped.bias

    def forward(self, own: Tensor, control: Tensor | None, tape: Tape) -> Tensor:
        """All are (batch, tasks, strands, positions)."""
        _, tasks, strands, _ = own.shape
        for_own, for_control = self.weight.view(tasks, strands, 2, strands).unbind(2)
        mixed = tape.mix_strands(own, for_own) + self.bias.view(tasks, strands, 1)
        return mixed if control is None else mixed + Tape().mix_strands(control, for_control)


def multinomial_nll(logits: Tensor, counts: Tensor) -> Tensor:
    """-ln P(counts | their total) under softmax(logits): (..., outputs) -> (...)."""
    orderings = torch.lgamma(counts.sum(-1) + 1) - torch.lgamma(counts + 1).sum(-1)
    return -orderings - (counts * logits.log_softmax(-1)).sum(-1)
