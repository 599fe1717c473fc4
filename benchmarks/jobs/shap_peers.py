"""DeepSHAP of the plain models by other libraries, with the references made beforehand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor

from benchmarks.inputs.networks import plain_model, sequences
from benchmarks.jobs.device import timed
from benchmarks.measurement import Measurement
from benchmarks.shapes import REFERENCES, Shape
from seqprior.attribution.shuffle import dinucleotide_shuffles
from seqprior.tensors import one_hot, to_codes
from tests import plain


@dataclass(frozen=True)
class Problem:
    model: plain.Explained
    x: Tensor
    references: Tensor  # (batch, references, 4, length)
    weights: Tensor | None  # of a profile model's logits, for each sequence


#: Scores in x's shape, given how many pairs of a sequence and a reference make a batch.
Peer = Callable[[Problem, int], Tensor]


def by_tangermeme(problem: Problem, pairs: int) -> Tensor:
    from tangermeme.deep_lift_shap import deep_lift_shap

    return deep_lift_shap(
        problem.model,
        problem.x.cpu(),
        args=None if problem.weights is None else (problem.weights,),
        references=problem.references,
        batch_size=pairs,
        device=problem.x.device,
    )


def by_captum(problem: Problem, pairs: int) -> Tensor:
    from captum.attr import DeepLift

    method, scores = DeepLift(problem.model), torch.zeros_like(problem.x)
    owners = torch.arange(len(scores), device=scores.device).repeat_interleave(REFERENCES)
    batches = zip(owners.split(pairs), problem.references.flatten(0, 1).split(pairs), strict=True)
    for rows, references in batches:
        weights = None if problem.weights is None else (problem.weights[rows],)
        x = problem.x[rows].requires_grad_()
        part = method.attribute(x, references, target=0, additional_forward_args=weights)
        scores.index_add_(0, rows, part.detach())
    return scores / REFERENCES


def by_shap(problem: Problem, pairs: int) -> Tensor:
    """Its batch is always one sequence's pairs."""
    from shap import DeepExplainer

    explainer, scores = None, []
    for row, references in enumerate(problem.references):
        problem.model.weights = None if problem.weights is None else problem.weights[row]
        # A new explainer for each sequence would spend an extra pass on its references.
        explainer = explainer or DeepExplainer(problem.model, references[:1])
        explainer.explainer.data = [references]
        values = explainer.shap_values(problem.x[row, None], check_additivity=False)
        scores.append(torch.from_numpy(values[..., 0]))
    return torch.cat(scores)


PEERS: dict[str, Peer] = {"tangermeme": by_tangermeme, "captum": by_captum, "shap": by_shap}


def make_problem(shape: Shape, count: int, device: str) -> Problem:
    model = plain_model(shape).to(device).eval().requires_grad_(False)
    x = sequences(count, shape.length)
    references = one_hot(torch.from_numpy(dinucleotide_shuffles(to_codes(x).numpy(), REFERENCES)))
    x, weights = x.to(device), None
    if shape.kind == "profile":
        weights = torch.cat([model(part)[0].softmax(3) for part in x.split(8)])
    return Problem(plain.Explained(model).eval(), x, references.to(device), weights)


def time_peer(
    name: str, shape: Shape, count: int, pairs: int, repeats: int, device: str
) -> Measurement:
    """The warm-up is one whole batch."""
    explain = partial(PEERS[name], pairs=pairs)
    explain(make_problem(shape, min(count, -(-pairs // REFERENCES)), device))
    problem = make_problem(shape, count, device)
    return timed(lambda: len(explain(problem)), repeats, device)


def best_batch(
    name: str, shape: Shape, count: int, choices: Sequence[int], device: str
) -> Measurement:
    runs = {pairs: time_peer(name, shape, count, pairs, 1, device) for pairs in choices}
    pairs = min(runs, key=lambda pairs: runs[pairs].seconds)
    return replace(runs[pairs], details={"pairs": pairs})
