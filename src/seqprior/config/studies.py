"""All the datasets of a run: those of the studies that ship with seqprior, and the user's."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from seqprior.config.load import Layer, load_config, load_datasets, merged, read_layer
from seqprior.config.schema import Config, Dataset
from seqprior.config.supply import Supply
from seqprior.errors import InputError

PAPERS = ("fourier",)
#: The group of the datasets that the user's config defines in full.
OWN = "own"


@dataclass(frozen=True)
class Studies:
    config: Config
    datasets: dict[str, Dataset]
    #: The names of each study's datasets.
    members: dict[str, list[str]]
    #: Why a study cannot run under the user's config. That matters only if it is asked for.
    problems: dict[str, str]
    supply: Supply

    def of(self, study: str) -> list[Dataset]:
        if study in self.problems:
            raise InputError(self.problems[study])
        return [self.datasets[name] for name in self.members[study]]

    def is_from_paper(self, name: str) -> bool:
        in_paper = any(name in self.members[paper] for paper in PAPERS)
        return in_paper and name not in self.members[OWN]

    def group(self, name: str) -> str:
        """A user's datasets are checked together, and a study's one by one."""
        return OWN if name in self.members[OWN] else name


def load_studies(folder: Path, user: Layer, folders: Sequence[Path] = ()) -> Studies:
    """`folder` is the workflow's config/, and `folders` hold the user's config files.

    An entry that has the name of a study's dataset and no genome amends that dataset.
    """
    site = merged(read_layer(folder / "addresses.yaml"), read_layer(folder / "config.yaml"))
    config = load_config(site, user)
    defaults, overrides = ({**layer, "datasets": {}} for layer in (site, user))
    datasets: dict[str, Dataset] = {}
    members, problems, entries = {}, {}, dict(config.datasets)
    for study in ("demo", *PAPERS):
        layer = read_layer(folder / "studies" / f"{study}.yaml")
        members[study] = list(layer["datasets"])
        amended = [name for name in members[study] if "genome" not in entries.get(name, ["genome"])]
        amendments = {"datasets": {name: entries.pop(name) for name in amended}}
        try:
            datasets |= load_datasets(defaults, layer, overrides, amendments)
        except InputError as error:
            if amended:
                raise
            problems[study] = str(error)
        for name in amended:
            if new := sorted(datasets[name].tasks.keys() - layer["datasets"][name]["tasks"].keys()):
                raise InputError(
                    f"datasets.{name} has no `genome`, so it changes the dataset of that name in "
                    f"the study {study!r}, which has no task {new[0]}. If the dataset is your own, "
                    "give its `genome`."
                )
        if taken := sorted(entries.keys() & members[study]):
            problems[study] = (
                f"Your dataset {taken[0]} has the name of one in the study {study!r}. Rename it, "
                "or leave out its `genome` to change only some settings of the study's."
            )
    datasets |= load_datasets(defaults, overrides, {"datasets": entries})
    supply = Supply(config.addresses, folders)
    for dataset in datasets.values():
        supply.locate(dataset)
    return Studies(config, datasets, members | {OWN: list(entries)}, problems, supply)
