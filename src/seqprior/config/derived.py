"""What a dataset's settings mean for each stage. A stage is told only what it depends on."""

from dataclasses import asdict
from typing import Any

from seqprior.config.schema import Dataset
from seqprior.settings import Architecture, Binary, ModelKind, Penalty, Profile, default_cutoff

_PAPERS_WEIGHTS = {"none": 0.0, "l2": 1e-4}


def layout(dataset: Dataset, kind: ModelKind) -> dict[str, Any]:
    """An `examples.build.Layout`."""
    binary = kind == "binary"
    return {
        "tasks": [
            {
                "name": name,
                "peaks": task.peaks,
                "relaxed_peaks": task.relaxed_peaks if binary else None,
            }
            for name, task in dataset.tasks.items()
        ],
        "splits": {
            "test": dataset.test_chroms,
            "validation": dataset.validation_chroms,
            "train": dataset.train_chroms,
        },
        "length": dataset.length(kind),
        "labels": dataset.labels if binary else None,
        "jitter": dataset.batches.of(kind).jitter,
    }


def recipe(dataset: Dataset, kind: ModelKind) -> dict[str, Any]:
    """A `training.run.Recipe`."""
    arguments = asdict(dataset.binary)
    if kind == "profile":
        arguments = asdict(dataset.profile) | {"strands": dataset.strands}
    return {
        "architecture": Architecture(kind, {"tasks": len(dataset.tasks), **arguments}),
        "sampling": dataset.batches.of(kind),
        "training": dataset.training,
        "tasks": list(dataset.tasks),
    }


def fixed_weight(dataset: Dataset, kind: ModelKind, name: str) -> float | None:
    """A condition's weight, or None if it comes from a run of `reference_condition`."""
    condition = dataset.conditions[name]
    weight = condition.weight.get(kind, "auto")
    if weight != "auto":
        return weight
    return (
        1.0
        if (condition.prior, kind) == ("fourier", "binary")
        else _PAPERS_WEIGHTS.get(condition.prior)
    )


def reference_condition(dataset: Dataset, name: str) -> str:
    return "none" if dataset.conditions[name].prior == "fourier" else "fourier"


def penalty(dataset: Dataset, kind: ModelKind, name: str) -> Penalty:
    condition = dataset.conditions[name]
    return Penalty(condition.prior, fixed_weight(dataset, kind, name) or 0.0, condition.spectrum)


def cutoff(dataset: Dataset, kind: ModelKind) -> int:
    """Where the high-frequency sum starts: at the Fourier prior's cut-off."""
    return dataset.conditions["fourier"].spectrum.cutoff or default_cutoff(
        kind, dataset.length(kind)
    )


def control_owner(dataset: Dataset, task: str) -> str | None:
    """The first task with the same control as this one. A shared control is counted once."""
    control = dataset.tasks[task].control
    if control is None or not control.files:
        return None
    return next(name for name, other in dataset.tasks.items() if other.control == control)


def is_reduced(dataset: Dataset) -> bool:
    """Whether any of the dataset's models is smaller than the paper's."""
    sizes = {
        "binary": (
            dataset.binary.filters < Binary.filters or dataset.binary.length < Binary.length
        ),
        "profile": (
            dataset.profile.filters < Profile.filters or dataset.profile.length < Profile().length
        ),
    }
    return any(sizes[kind] for kind in dataset.models)


def seed_packs(dataset: Dataset) -> list[range]:
    """The groups of two or more seeds that train together on one GPU."""
    seeds, size = range(dataset.seeds), dataset.seeds_per_gpu
    return [pack for first in seeds[::size] if len(pack := seeds[first : first + size]) > 1]
