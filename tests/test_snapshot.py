"""Going on with a run that was stopped."""

import os
import shutil
from contextlib import suppress
from dataclasses import replace

import pytest
from experiment import ARCHITECTURES, SAMPLING

from seqprior.settings import Penalty, Training
from seqprior.training import run
from seqprior.training.history import read_history

FOURIER = Penalty("fourier", 1.0)
# The run stops early after its third epoch, and its best epoch need not be the last.
SETTINGS = Training(max_epochs=5, patience=2, min_improvement=100, learning_rate=0.05)


class Stopped(Exception):
    pass


@pytest.fixture(autouse=True)
def leave_the_process_alone(monkeypatch):
    monkeypatch.setattr(run, "prepare_process", lambda: None)


def train(sources, folder, kind="binary", stop=None, penalty=FOURIER, code="a"):
    """The epochs that were begun. `stop` is one to break off in, after two batches."""
    begun = []

    def progress(batches, description, total):
        begun.append(int(description.split()[-1]))
        for number, batch in enumerate(batches):
            if (begun[-1], number) == (stop, 2):
                raise Stopped
            yield batch

    recipe = run.Recipe(ARCHITECTURES[kind], SAMPLING[kind], SETTINGS, ("factor",))
    with suppress(Stopped):
        run.train(sources, recipe, penalty, 0, folder, progress, code)
    return begun


def losses(folder):
    return [row | {"sequences_per_s": 0} for row in read_history(folder / "history.tsv")]


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_a_run_stopped_in_every_epoch_ends_like_one_left_alone(experiment, tmp_path, kind):
    sources, alone, stopped = experiment.sources[kind], tmp_path / "alone", tmp_path / "stopped"
    assert train(sources, alone, kind) == [1, 2, 3]
    attempts = [train(sources, stopped, kind, stop) for stop in (1, 2, 3, None, None)]
    assert attempts == [[1], [1, 2], [2, 3], [3], []]
    assert (stopped / "model.pt").read_bytes() == (alone / "model.pt").read_bytes()
    assert losses(stopped) == losses(alone)


@pytest.mark.parametrize("edit", ["nothing", "weight", "code", "examples"])
def test_only_the_same_run_is_resumed(experiment, tmp_path, edit):
    examples = tmp_path / "examples.npz"
    shutil.copy(experiment.sources["binary"].examples, examples)
    sources = replace(experiment.sources["binary"], examples=examples)
    train(sources, tmp_path, stop=2)
    if edit == "examples":
        os.utime(examples, (0, 0))
    changes = {"weight": {"penalty": Penalty("fourier", 2.0)}, "code": {"code": "b"}}.get(edit, {})
    assert train(sources, tmp_path, stop=2, **changes) == ([2] if edit == "nothing" else [1, 2])
