"""Checkpoints and files of scores."""

import h5py
import numpy as np
import pytest
import torch
from experiment import ARCHITECTURES
from networks import SMALL, sequences, twins

from seqprior import deep_shap, load_model
from seqprior.attribution import store
from seqprior.attribution.store import Scores, write_scores
from seqprior.attribution.windows import explain_windows
from seqprior.errors import InputError
from seqprior.genome.contigs import Contigs
from seqprior.models import checkpoint
from seqprior.models.checkpoint import read_checkpoint, save_model
from seqprior.settings import Attribution
from seqprior.training.fit import new_model

CONTIGS = Contigs({"1": 2**32, "chrÜ": 100})
STARTS = np.array([2**32 + 5, 17, 2**32])


@pytest.fixture
def model_file(tmp_path):
    save_model(twins("binary-few-filters", torch.float32)[0], tmp_path / "model.pt")
    return tmp_path / "model.pt"


@pytest.mark.parametrize("shape", SMALL)
def test_a_model_comes_back_from_its_file(tmp_path, shape, device):
    options = {"weighting": "logprob", "count_weight": 3.0} if "profile" in shape else {}
    model, _ = twins(shape, torch.float32, device, **options)
    save_model(model, tmp_path / "new folder/model.pt", seed=3, tasks=["a"])
    loaded = load_model(str(tmp_path / "new folder/model.pt"), device)
    x = sequences(3, model.length).float().to(device)
    assert type(loaded) is type(model) and not loaded.training
    assert all(getattr(loaded, name) == value for name, value in options.items())
    torch.testing.assert_close(loaded(x), model.eval()(x), rtol=0, atol=0)
    stored = torch.load(tmp_path / "new folder/model.pt", weights_only=True)
    assert stored["format_version"] == checkpoint.FORMAT_VERSION
    assert stored["about"] == {"seed": 3, "tasks": ["a"]}


def test_the_same_model_gives_the_same_bytes(model_file):
    save_model(load_model(model_file), model_file.with_name("copy.pt"))
    assert model_file.with_name("copy.pt").read_bytes() == model_file.read_bytes()


def test_a_newer_checkpoint_asks_for_an_upgrade(model_file):
    newer = checkpoint.FORMAT_VERSION + 1
    torch.save(read_checkpoint(model_file) | {"format_version": newer}, model_file)
    with pytest.raises(InputError, match=f"format version {newer}.*Upgrade"):
        load_model(model_file)


def test_a_checkpoint_cannot_run_code(model_file):
    witness = model_file.with_name("witness")

    class MakesAFile:
        def __reduce__(self):
            return open, (str(witness), "w")

    torch.save(read_checkpoint(model_file) | {"about": MakesAFile()}, model_file)
    with pytest.raises(InputError, match="not a seqprior checkpoint"):
        load_model(model_file)
    assert not witness.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:1000]),
        lambda path: path.write_bytes(path.read_bytes()[:-100]),
        lambda path: path.write_text("epoch\tloss\n1\t0.5\n"),
        lambda path: torch.save(load_model(path).state_dict(), path),
        lambda path: torch.save(torch.zeros(3), path),
    ],
    ids=["empty", "its start", "without its end", "a table", "a state dict", "a tensor"],
)
def test_a_file_that_is_no_checkpoint_is_named(model_file, damage):
    damage(model_file)
    with pytest.raises(InputError, match=r"model\.pt .*not a seqprior checkpoint"):
        load_model(model_file)


def test_scores_come_back_with_their_coordinates(tmp_path):
    codes = np.array([[0, 1], [4, 3], [2, 2]], np.uint8)
    actual = np.arange(1, 7, dtype=np.float32).reshape(3, 2)
    parts = ({"sequence": codes[s], "actual": actual[s]} for s in (slice(2), slice(2, 3)))
    write_scores(tmp_path / "scores.h5", CONTIGS, STARTS, 2, parts, seed=4)
    scores = Scores(tmp_path / "scores.h5")
    assert scores.about == {"format_version": store.FORMAT_VERSION, "seed": 4}
    assert scores["contig"].tolist() == ["chrÜ", "1", "chrÜ"]
    assert (scores["start"].tolist(), scores["end"].tolist()) == ([5, 17, 0], [7, 19, 2])
    assert np.array_equal(scores.starts(CONTIGS), STARTS)
    assert np.array_equal(scores["actual"], actual)
    assert Scores(tmp_path / "scores.h5", limit=2).one_hot("actual").tolist() == [
        [[1, 0], [0, 2], [0, 0], [0, 0]],
        [[0, 0], [0, 0], [0, 0], [0, 4]],
    ]


def test_a_failed_job_leaves_no_scores(tmp_path):
    def parts():
        yield {"actual": np.zeros((1, 2))}
        raise MemoryError

    with pytest.raises(MemoryError):
        write_scores(tmp_path / "scores.h5", CONTIGS, STARTS, 2, parts())
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("attributes", [{}, {"format_version": store.FORMAT_VERSION + 1}])
def test_newer_or_foreign_scores_are_refused(tmp_path, attributes):
    with h5py.File(tmp_path / "scores.h5", "w") as file:
        file.attrs.update(attributes)
    with pytest.raises(InputError, match=r"scores\.h5 is not a file of scores"):
        Scores(tmp_path / "scores.h5")


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_explained_windows_hold_deep_shap_and_the_gradient(experiment, tmp_path, kind):
    model, loader = new_model(ARCHITECTURES[kind], 0).eval(), experiment.loader(kind, "test")
    save_model(model, tmp_path / "model.pt", seed=0, tasks=["factor"])
    starts, path = loader.examples.starts[::-9], tmp_path / "scores.h5"
    settings = Attribution(references=3)
    explain_windows(tmp_path / "model.pt", loader, starts, experiment.contigs, settings, path)

    scores, (batch,) = Scores(path), loader.forward_strand(starts)
    assert np.array_equal(scores.starts(experiment.contigs), starts)
    assert np.array_equal(scores.one_hot(), batch.x)
    x = batch.x.clone().requires_grad_()
    if kind == "binary":
        model(x).sum().backward()
    else:
        logits = model(x, batch.control)[0]
        ((logits - logits.mean(3, keepdim=True)) * logits.softmax(3).detach()).sum().backward()
    expected = {
        "hypothetical": deep_shap(model, batch.x, 3, True, control=batch.control),
        "actual": deep_shap(model, batch.x, 3, control=batch.control).sum(1),
        "gradient_times_input": (x.grad * batch.x).sum(1),
    }
    for name, values in expected.items():
        np.testing.assert_allclose(scores[name], values, atol=1e-4 * values.abs().max().item())
    error = scores["actual"].sum(1) - scores["change"]
    np.testing.assert_allclose(scores["additivity_error"], error, atol=1e-6)
    assert np.abs(error).max() < 1e-5
