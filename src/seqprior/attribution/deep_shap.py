"""DeepSHAP with one forward pass of a sequence and one each way for each of its references."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn

from seqprior.attribution.shuffle import dinucleotide_shuffles
from seqprior.layers.folding import FoldedConvolution
from seqprior.layers.gates import Gradient, Rescale
from seqprior.layers.tape import Tape
from seqprior.models.base import SequenceModel
from seqprior.tensors import one_hot, reuse_freed_memory, rows_per_pass, to_codes

Method = Literal["deepshap", "grad_ref"]
_SHUFFLED_AT_ONCE = 64


class Explanation(NamedTuple):
    hypothetical: Tensor  # (batch, 4, length); times x it gives the actual scores
    change: Tensor  # (batch,): the explained output on x, less its mean on the references


@contextmanager
def _without_tf32() -> Iterator[None]:
    before, torch.backends.cudnn.allow_tf32 = torch.backends.cudnn.allow_tf32, False
    try:
        yield
    finally:
        torch.backends.cudnn.allow_tf32 = before


@contextmanager
def evaluating(model: nn.Module) -> Iterator[None]:
    """Evaluation mode in full precision without gradients, leaving the model as it was found.

    DeepSHAP divides differences of activations, so TF32 or bfloat16 would move scores by percents.
    """
    modes = [(module, module.training) for module in model.modules()]
    device = next(model.parameters()).device.type
    precision = _without_tf32() if device == "cuda" else nullcontext()
    model.eval()
    try:
        with torch.no_grad(), torch.autocast(device, enabled=False), precision:
            yield
    finally:
        for module, training in modes:
            module.training = training


def task_weights(model: SequenceModel, logits: Tensor, task: int | None) -> Tensor:
    """The weights of the explained scalar, for all tasks or for one."""
    weights = model.explained_weights(logits)
    if task is None:
        return weights
    if not 0 <= task < model.tasks:
        raise ValueError(f"There is no task {task}: this model has tasks 0 to {model.tasks - 1}.")
    chosen = torch.zeros_like(weights)
    chosen[:, task] = weights[:, task]
    return chosen


def _explain_together(
    model: SequenceModel,
    x: Tensor,
    references: Tensor,
    control: Tensor | None,
    task: int | None,
    method: Method,
    folded: dict[nn.Conv1d, FoldedConvolution],
) -> Explanation:
    batch, count = references.shape[:2]
    tape = Tape(keep_inputs=True, folded=folded)
    rows = torch.cat([x[:, None], references], 1).flatten(0, 1)
    # The control is its own reference, so it earns no importance.
    control = None if control is None else control.repeat_interleave(1 + count, 0)
    logits = model.trace(rows, control, tape)[0].unflatten(0, (batch, -1))
    weights = task_weights(model, logits[:, 0], task)
    change = (weights * (logits[:, 0] - logits[:, 1:].mean(1))).flatten(1).sum(1)
    if method == "deepshap":
        multipliers = tape.pull_back(weights.repeat_interleave(count, 0), Rescale(count))
        multipliers = multipliers.unflatten(0, (batch, count))
    else:
        tape = Tape(folded=folded)
        model.trace(x, None, tape)
        multipliers = tape.pull_back(weights, Gradient()).unsqueeze(1)
    hypothetical = multipliers.mean(1) - (multipliers * references).sum(2, keepdim=True).mean(1)
    return Explanation(hypothetical * x.any(1, keepdim=True), change)


def _references(x: Tensor, references: int | Tensor, step: int) -> Iterator[Tensor]:
    """The references of x, for `step` sequences at a time."""
    if isinstance(references, Tensor):
        yield from references.split(step)
        return
    for part in x.split(step * max(1, _SHUFFLED_AT_ONCE // step)):
        shuffles = dinucleotide_shuffles(to_codes(part).cpu().numpy(), references)
        yield from map(one_hot, torch.from_numpy(shuffles).split(step))


def explain(
    model: SequenceModel,
    x: Tensor,
    references: int | Tensor = 10,
    control: Tensor | None = None,
    task: int | None = None,
    method: Method = "deepshap",
) -> Explanation:
    """Hypothetical scores and the change that the actual ones add up to, on x's device."""
    if not isinstance(model, SequenceModel):
        raise TypeError("deep_shap takes a seqprior BinaryModel or ProfileModel.")
    model.check(x)
    if isinstance(references, Tensor) and references.shape[:1] + references.shape[2:] != x.shape:
        raise ValueError(
            f"References must be (batch, references, 4, length) for x of shape {tuple(x.shape)}, "
            f"but are {tuple(references.shape)}."
        )
    count = references.shape[1] if isinstance(references, Tensor) else references
    if count < 1:
        raise ValueError("DeepSHAP needs at least one reference.")
    if control is not None and len(control) != len(x):
        raise ValueError(f"There are {len(x)} sequences but {len(control)} rows of control.")

    like = next(model.parameters())
    step = max(1, rows_per_pass(model.length, model.filters, like.device) // (1 + count))
    result = Explanation(
        x.new_empty(x.shape, dtype=like.dtype), x.new_empty(len(x), dtype=like.dtype)
    )
    starts = range(0, len(x), step)
    folded: dict[nn.Conv1d, FoldedConvolution] = {}
    reuse_freed_memory()
    with evaluating(model):
        for start, theirs in zip(starts, _references(x, references, step), strict=False):
            rows = slice(start, start + step)
            controls = None if control is None else control[rows].to(like)
            result.hypothetical[rows], result.change[rows] = _explain_together(
                model, x[rows].to(like), theirs.to(like), controls, task, method, folded
            )
    return result


def deep_shap(
    model: SequenceModel,
    x: Tensor,
    references: int | Tensor = 10,
    hypothetical: bool = False,
    *,
    control: Tensor | None = None,
    task: int | None = None,
) -> Tensor:
    """Importance scores for one-hot sequences x, in x's shape (batch, 4, length).

    They explain a binary model's summed logits, or a profile model's centred logits weighted by
    their probabilities. A sequence's scores add up to that value on it, less the mean on its
    references.

    references: a number of dinucleotide shuffles, or a tensor (batch, references, 4, length).
    hypothetical: also score the three bases that are absent at each position.
    control: the control counts of a profile model that was trained with them.
    task: explain this task alone, not the sum of all.
    """
    scores = explain(model, x, references, control, task).hypothetical
    return scores if hypothetical else scores.mul_(x.detach())
