"""`snakemake demo`, as it ships."""

import csv
from itertools import product

import numpy as np
import pytest
import yaml
from driver import ROOT, job_counts, snakemake

pytestmark = pytest.mark.xdist_group("demo")

PLANTED = yaml.safe_load((ROOT / "config/studies/demo-simulation.yaml").read_text())["motifs"]
CONDITIONS = list(product(["binary", "profile"], ["none", "fourier"]))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    snakemake(folder, "demo")
    return folder


def consensuses(meme):
    """Of each motif in a MEME file, on both strands."""
    for block in meme.read_text().split("letter-probability matrix")[1:]:
        rows = [line.split() for line in block.partition("MOTIF")[0].splitlines()[1:]]
        best = np.array([row for row in rows if row], float).argmax(1)
        yield "".join("ACGT"[base] for base in best)
        yield "".join("TGCA"[base] for base in best[::-1])


@pytest.mark.parametrize(("model", "prior"), CONDITIONS)
def test_every_planted_motif_is_recovered(folder, model, prior):
    found = list(consensuses(folder / f"results/demo/motifs/{model}.{prior}.planted.meme"))
    for motif in PLANTED:
        stretches = [motif[start : start + 8] for start in range(len(motif) - 7)]
        assert any(stretch in one for stretch in stretches for one in found), (motif, found)


def test_every_run_is_measured_and_reported(folder):
    with (folder / "results/demo/metrics.tsv").open() as file:
        runs = {(r["model"], r["prior"], r["seed"]) for r in csv.DictReader(file, delimiter="\t")}
    assert runs >= {(*condition, seed) for condition in CONDITIONS for seed in "01"}
    assert "planted" in (folder / "results/demo/report.html").read_text()


def test_a_second_run_has_nothing_to_do(folder):
    assert not job_counts(snakemake(folder, "demo", "--dry-run"))
