"""An estimate of GPU time, from the arithmetic that the models need."""

import csv
from pathlib import Path
from typing import cast

from seqprior.config import derived
from seqprior.config.schema import Dataset
from seqprior.plan.jobs import Job
from seqprior.settings import ModelKind

# Assumptions: none of these has been measured.
TERAFLOPS = 10
LEAST_STEP_SECONDS = 0.01
START_SECONDS = 15
PEAKS = {"chip": 25_000, "dnase": 150_000}


def forward_flops(dataset: Dataset, model: ModelKind) -> int:
    """The convolutions of one sequence, with a multiply-add as two."""
    if model == "binary":
        filters, (first, *widths) = dataset.binary.filters, dataset.binary.widths
        return 2 * dataset.binary.length * filters * (4 * first + filters * sum(widths))
    shape = dataset.profile
    head = shape.head_width * len(dataset.tasks) * dataset.strands
    per_filter = 4 * shape.first_width + 3 * shape.filters * (shape.layers - 1) + head
    return 2 * shape.length * shape.filters * per_filter


def positives(dataset: Dataset, model: ModelKind) -> int:
    """Training positives: counted if the examples exist, and otherwise assumed."""
    account = Path(f"results/{dataset.name}/examples/{model}.tsv")
    if not account.exists():
        return PEAKS[dataset.peak_calling.assay] * len(dataset.tasks)
    with account.open(newline="", encoding="utf-8") as file:
        counts = {(subject, what): n for subject, what, n in csv.reader(file, delimiter="\t")}
    return int(counts["train split", "positive windows"])


def explained_windows(job: Job, dataset: Dataset) -> float:
    """At most so many. It is 0 for a job that explains nothing."""
    if not job.rule.startswith("attribute"):
        return 0
    task = job.wildcards.get("task")
    windows = dataset.discovery.max_regions if task else dataset.attribution.sample
    return windows / derived.shards(dataset, task)


def gpu_seconds(job: Job, dataset: Dataset) -> float:
    if not (job.trains or job.rule.startswith(("attribute", "evaluate"))):
        return 0
    model = cast(ModelKind, job.wildcards["model"])
    one_pass = forward_flops(dataset, model) / (TERAFLOPS * 1e12)
    explaining = explained_windows(job, dataset) * (1 + 2 * dataset.attribution.references)
    sampling, prior = dataset.batches.of(model), dataset.conditions[job.wildcards["prior"]].prior
    # A row takes three passes, and a positive three more under an attribution prior.
    rows = sampling.negatives + sampling.positives * (1 if prior in ("none", "l2") else 2)
    step = max(3 * rows * (1 + sampling.reverse_complement) * one_pass, LEAST_STEP_SECONDS)
    steps = dataset.training.max_epochs * positives(dataset, model) / sampling.positives
    return START_SECONDS + job.trains * steps * step + explaining * one_pass
