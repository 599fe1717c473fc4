"""What a dataset's settings mean for each stage. A stage is told only what it depends on."""

from dataclasses import asdict
from itertools import product
from typing import Any

from seqprior.config.schema import Dataset
from seqprior.settings import (
    Architecture,
    Binary,
    ModelKind,
    Penalty,
    Profile,
    Sampling,
    default_cutoff,
)

_PAPERS_WEIGHTS = {"none": 0.0, "l2": 1e-4}


def splits(dataset: Dataset) -> dict[str, Any]:
    """An `examples.splits.Splits`."""
    return {
        "test": dataset.test_chroms,
        "validation": dataset.validation_chroms,
        "train": dataset.train_chroms,
    }


def layout(dataset: Dataset, model: ModelKind) -> dict[str, Any]:
    """An `examples.build.Layout`."""
    binary = model == "binary"
    return {
        "tasks": [
            {
                "name": name,
                "peaks": task.peaks,
                "relaxed_peaks": task.relaxed_peaks if binary else None,
            }
            for name, task in dataset.tasks.items()
        ],
        "splits": splits(dataset),
        "length": dataset.length(model),
        "labels": dataset.labels if binary else None,
        "jitter": dataset.batches.of(model).jitter,
    }


def recipe(dataset: Dataset, model: ModelKind) -> dict[str, Any]:
    """A `training.run.Recipe`."""
    arguments = asdict(dataset.binary)
    if model == "profile":
        arguments = asdict(dataset.profile) | {"strands": dataset.strands}
    return {
        "architecture": Architecture(model, {"tasks": len(dataset.tasks), **arguments}),
        "sampling": dataset.batches.of(model),
        "training": dataset.training,
        "tasks": list(dataset.tasks),
    }


def fixed_weight(dataset: Dataset, model: ModelKind, prior: str) -> float | None:
    """A condition's weight, or None if it comes from a run of `reference_condition`."""
    condition = dataset.conditions[prior]
    weight = condition.weight.get(model, "auto")
    if weight != "auto":
        return weight
    return (
        1.0
        if (condition.prior, model) == ("fourier", "binary")
        else _PAPERS_WEIGHTS.get(condition.prior)
    )


def reference_condition(dataset: Dataset, prior: str) -> str:
    return "none" if dataset.conditions[prior].prior == "fourier" else "fourier"


def sampling(dataset: Dataset, model: ModelKind) -> Sampling:
    return dataset.batches.of(model)


def penalty(dataset: Dataset, model: ModelKind, prior: str) -> Penalty:
    condition = dataset.conditions[prior]
    return Penalty(condition.prior, fixed_weight(dataset, model, prior) or 0.0, condition.spectrum)


def cutoff(dataset: Dataset, model: ModelKind) -> int:
    """Where the high-frequency sum starts: at the Fourier prior's cut-off."""
    return dataset.conditions["fourier"].spectrum.cutoff or default_cutoff(
        model, dataset.length(model)
    )


def control_owner(dataset: Dataset, task: str) -> str | None:
    """The first task with the same control as this one. A shared control is counted once."""
    control = dataset.tasks[task].control
    if control is None or not control.files:
        return None
    return next(name for name, other in dataset.tasks.items() if other.control == control)


def sample_shards(dataset: Dataset) -> int:
    return -(-dataset.attribution.sample // dataset.attribution.shard_size)


def motif_shards(dataset: Dataset) -> int:
    return -(-dataset.discovery.max_regions // dataset.attribution.shard_size)


def shards(dataset: Dataset, task: str | None = None) -> int:
    """How many jobs explain a task's motif regions or, with no task, the standard sample."""
    return motif_shards(dataset) if task else sample_shards(dataset)


def shard(dataset: Dataset, task: str | None = None, shard: str = "0") -> dict[str, int]:
    """An `attribution.windows.Shard`."""
    return {"index": int(shard), "count": shards(dataset, task)}


def conditions(
    dataset: Dataset, model: ModelKind | None = None, prior: str | None = None
) -> list[tuple[ModelKind, str]]:
    """The given pair of model and prior, or else all the dataset's."""
    return [(model, prior)] if model and prior else list(product(dataset.models, dataset.priors))


def counted(dataset: Dataset) -> list[str]:
    """The tracks that are counted from reads, as "<task>" or "control/<task>"."""
    stems = []
    for name, task in dataset.tasks.items():
        if task.reads:
            stems.append(name)
        if control_owner(dataset, name) == name and task.control and task.control.reads:
            stems.append(f"control/{name}")
    return stems


def study(dataset: Dataset) -> dict[str, Any]:
    """A `report.page.Study`."""
    weights = {".".join(pair): fixed_weight(dataset, *pair) for pair in conditions(dataset)}
    return {
        "name": dataset.name,
        "tasks": list(dataset.tasks),
        "models": dataset.models,
        "priors": dataset.priors,
        "seeds": dataset.seeds,
        "weights": {key: weight for key, weight in weights.items() if weight is not None},
        "background_gc": dataset.motif_filters.background_gc,
        "simulated": dataset.simulated,
        "counted": counted(dataset),
        "reduced": is_reduced(dataset),
    }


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
    return any(sizes[model] for model in dataset.models)


def seed_packs(dataset: Dataset) -> list[range]:
    """The groups of two or more seeds that train together on one GPU."""
    seeds, size = range(dataset.seeds), dataset.seeds_per_gpu
    return [pack for first in seeds[::size] if len(pack := seeds[first : first + size]) > 1]
