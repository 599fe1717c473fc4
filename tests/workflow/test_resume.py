"""A run that is killed and started again ends as if it had been left alone."""

import os
import re
import signal
import subprocess
import sys
import time

import pytest
from driver import ROOT, TINY, snakemake, write_config

EPOCHS = 12


@pytest.mark.parametrize("kind", ["binary", "profile"])
def test_a_killed_run_ends_with_the_same_model(experiment, tmp_path, kind):
    settings = {
        "batches": {f"{kind}_positives": 1, f"{kind}_negatives": 1, "jitter": 4},
        "training": {"max_epochs": EPOCHS, "patience": EPOCHS},
        "conditions": {"fourier": {"weight": 1}},
        "datasets": {"mine": experiment.dataset(models=kind)},
    }
    run = tmp_path / f"results/mine/models/{kind}/fourier/seed0"
    model, snapshot = run / "model.pt", run / "unfinished.pt"
    config = write_config(tmp_path / "my.yaml", TINY, settings)
    arguments = [model.relative_to(tmp_path), "--configfile", config]
    snakemake(tmp_path, *arguments)
    undisturbed = model.read_bytes()
    model.unlink()

    command = [sys.executable, "-m", "snakemake", "--directory", tmp_path, *arguments]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True) as process:
        while not snapshot.exists() and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)
    assert not model.exists()
    snakemake(tmp_path, "--unlock", *arguments)
    snakemake(tmp_path, *arguments)

    log = (tmp_path / f"logs/train/mine/{kind}.fourier.seed0.log").read_text()
    done = int(re.search(r"Resuming after epoch (\d+)", log)[1])
    assert 0 < done < EPOCHS and log.count("train_loss") == EPOCHS - done
    assert model.read_bytes() == undisturbed
    assert not snapshot.exists()
