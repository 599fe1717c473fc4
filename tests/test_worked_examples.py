"""Values worked out from the method's formulas."""

import math

import numpy as np
import pytest
import torch

from seqprior import ProfileModel, fourier_loss
from seqprior.examples.labels import label_bins
from seqprior.examples.splits import Regions
from seqprior.genome.contigs import Contigs
from seqprior.genome.peaks import read_peaks
from seqprior.metrics.ranking import auprc, auroc
from seqprior.metrics.tracks import entropy, high_frequency_sum, stability
from seqprior.models.binary import BinaryModel
from seqprior.motifs.calling import matrix_similarity
from seqprior.priors import gaussian_smooth, smoothness_loss, sparsity_loss
from seqprior.settings import Labels, default_cutoff
from seqprior.training.fit import should_stop


def close(expected):
    return pytest.approx(expected, abs=1e-5)


def wave(cycles):
    return 1 + torch.cos(2 * math.pi * cycles * torch.arange(1000).double() / 1000)[None]


def box(start, end, length=1000):
    track = torch.zeros(1, length, dtype=torch.float64)
    track[0, start:end] = 1
    return track


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
@pytest.mark.parametrize(
    ("track", "cutoff", "sigma", "with_dc", "without_dc"),
    [
        (wave(150), 150, 0, 2 / 3, 0),
        (wave(151), 150, 0, 5 / 6, 1 / 2),
        (wave(182), 150, 0, 8 / 9, 2 / 3),
        (box(495, 505), 150, 3, 0.043039, 0.026005),
        (box(500, 501), 150, 3, 0.156967, 0.149801),
        (box(0, 1000), 150, 3, 0.841224, 0.130200),
        (box(0, 0), 150, 3, 1, 1),
        (box(668, 678, 1346), 200, 3, 0.039366, 0.026691),
    ],
)
def test_fourier_loss(track, cutoff, sigma, with_dc, without_dc, dtype, device):
    track = track.to(device, dtype)
    assert fourier_loss(track, cutoff, sigma=sigma).item() == close(with_dc)
    assert fourier_loss(track, cutoff, sigma=sigma, count_dc=False).item() == close(without_dc)


def test_fourier_loss_by_default_ignores_sign_and_scale():
    tracks = torch.cat([box(495, 505), -1e-6 * box(495, 505), box(500, 501)])
    assert fourier_loss(tracks).tolist() == close([0.043039, 0.043039, 0.156967])


def test_a_hard_cutoff():
    losses = fourier_loss(torch.cat([wave(150), wave(151)]), softness=None, sigma=0)
    assert losses.tolist() == close([2 / 3, 1])


def test_default_cutoffs():
    assert (default_cutoff("binary", 1000), default_cutoff("profile", 1346)) == (150, 200)


def test_smoothing_kernel():
    half = [0.10628852, 0.14032134, 0.16577007]
    smoothed = gaussian_smooth(box(4, 5, 9), 3)[0].tolist()
    assert smoothed == close([0, *half, 0.17524014, *half[::-1], 0])


def test_smoothness_and_sparsity():
    tracks = torch.tensor([[1.0, -2, 3, 4], [0, 0, 0, 1], [1, 1, 1, 1], [0, 0, 0, 0]])
    assert smoothness_loss(tracks).tolist() == close([3, 1, 0, 0])
    assert sparsity_loss(tracks).tolist() == close([-0.5, -1.5, 0, 0])


@pytest.mark.parametrize("loss", [fourier_loss, smoothness_loss, sparsity_loss])
def test_a_track_of_zeros_has_a_finite_gradient(loss):
    track = box(0, 0).requires_grad_()
    loss(track).backward()
    assert track.grad.isfinite().all()


def test_high_frequency_sum_and_entropy():
    tracks = torch.cat([box(500, 501), box(495, 505)]).numpy()
    assert high_frequency_sum(tracks, 150).tolist() == close([349 / 499, 0.302526])
    assert entropy(tracks).tolist() == close([5.977188, 4.355040])


def test_jaccard():
    u = np.array([[2, -1, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0]]).T
    v = np.array([[1, 1, 2, 0], [3, 0, 0, 0], [0, 1, 0, 0]]).T
    assert stability([u[None], v[None]]).ravel().tolist() == close([1.2, 1.2])
    assert matrix_similarity(u, v) == close(0.768627)


def test_profile_loss():
    logits, log_counts = torch.tensor([[[[0.5, 0.25, 0.25]]]]).log(), torch.ones(1, 1, 1)
    losses = ProfileModel().losses((logits, log_counts), torch.tensor([[[[2.0, 1, 0]]]]))
    assert {name: loss.item() for name, loss in losses.items()} == close(
        {"nll": 1.673976, "count_error": 0.149223, "correctness": 4.658443}
    )
    assert ProfileModel().losses((logits, log_counts), torch.zeros(1, 1, 1, 3))["nll"] == 0


@pytest.mark.parametrize(
    ("weighting", "value", "derivative"),
    [
        ("logprob", 1.303444, [-0.767528, -0.074381, 0.841910]),
        ("prob", 0.411657, [-5 / 24, -1 / 12, 7 / 24]),
    ],
)
def test_explained_scalar_of_a_profile(weighting, value, derivative):
    logits = torch.tensor([[[[1.0, 2, 5]]]]).log()
    weights = ProfileModel(weighting=weighting).explained_weights(logits)
    assert weights.flatten().tolist() == close(derivative)
    assert (weights * logits).sum().item() == close(value)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([[1, 0], [0, -1], [0, 1]], 0.368961),
        ([[1, -1], [-1, -1], [-1, 1]], -math.log(0.8 * 0.5) / 2),
        ([[-1, 0], [-1, -1], [-1, -1]], -math.log(0.6)),
    ],
)
def test_binary_loss(labels, expected):
    logits = torch.tensor([[0.8, 0.4], [0.1, 0.9], [0.2, 0.5]]).logit()
    losses = BinaryModel(tasks=2).losses((logits,), torch.tensor(labels))
    assert losses["correctness"].item() == close(expected)


def test_areas_under_curves():
    truth, scores = np.array([True, False, True, False]), np.array([0.9, 0.8, 0.7, 0.1])
    assert auprc(truth, scores) == close(19 / 24)
    assert auprc(truth, scores, negative_weight=10) == close(0.564394)
    assert auprc(truth, scores, anchored=False) == close(7 / 24)
    assert auroc(truth, scores) == close(0.75)


def test_labels(tmp_path):
    contigs = Contigs({"chr1": 3000})
    (tmp_path / "confident.bed").write_text("chr1\t1000\t1300\nchr1\t2000\t2060\n")
    (tmp_path / "ambiguous.bed").write_text("chr1\t1320\t1520\n")
    peaks = [[read_peaks(tmp_path / f"{n}.bed", contigs)] for n in ("confident", "ambiguous")]
    examples = label_bins(*peaks, Regions(np.array([0]), np.array([3000])), contigs, 1000, Labels())
    assert (examples.starts + 400).tolist() == [1000, 1200, 2000]
    assert examples.negatives == 7
    negatives = examples.draw_negatives(7, np.random.default_rng(0)) + 400
    assert sorted(negatives) == [400, 600, 800, 1600, 1800, 2200, 2400]


def test_early_stopping():
    losses = [1, 0.9995, 0.9990, 0.9985]
    assert [should_stop(losses[:n], 3, 0.001) for n in (1, 2, 3, 4)] == [False] * 3 + [True]
