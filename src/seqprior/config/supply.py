"""Turning what a config says of its files into paths, with a note of how each is to be made."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations, product
from os.path import expanduser
from pathlib import Path

from seqprior.config.schema import EXPERIMENT, MACS3, Dataset, Source, Strands, Task
from seqprior.errors import InputError
from seqprior.fetch.addresses import MD5, Addresses, Remote, is_reference, is_url, resolve

DOWNLOADS = "resources/downloads"
EXPERIMENTS = "resources/experiments"
SIMULATED = "resources/simulated"
RUN = r"[SED]RR\d{6,12}"

_UCSC_NAME = r"[a-z]{2,3}([A-Z][a-z]{2})?\d+"
_ENCODE_ASSEMBLIES = {"hg38": "GRCh38", "mm39": "GRCm39"}
_FASTQ = r".*\.(fq|fastq)(\.gz)?([?#].*)?"


def short_name(text: str) -> str:
    """A name for a path or a URL that is safe in a file name, and that no other shares."""
    stem = re.sub(r"\W", "_", Path(text).name.split(".")[0])[:60]
    return f"{stem}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"


@contextmanager
def _setting(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{key}: {error}") from None


def _refuse_own_outputs(dataset: Dataset) -> None:
    """Snakemake would take such an input for a rule's output, and write over it."""
    files = [file for source in dataset.sources() for file in source.files]
    files += [f for task in dataset.tasks.values() for f in (task.peaks, task.relaxed_peaks) if f]
    files += [file for listed in dataset.annotations.values() for file in listed]
    for file, name in product(files, ("alignments", "annotations", "peaks", "tracks")):
        folder = Path("results", dataset.name, name)
        if Path(file).is_relative_to(folder) and Path(file).exists():
            raise InputError(
                f"datasets.{dataset.name}: {file} is an input, but the workflow writes the files "
                f"in {folder}/ and could replace it. Move it elsewhere."
            )


class Supply:
    """Files are sought in the working directory, then in `folders`. Nothing asks the network."""

    def __init__(self, addresses: Addresses, folders: Sequence[Path]) -> None:
        self.folders = (Path(), *folders)
        self.addresses = dict(addresses)
        for name, address in addresses.items():
            if not (
                is_url(address.at) or (":" in address.at and is_reference(address.at, addresses))
            ):
                with _setting(f"addresses.{name}"):
                    place = self._local(address.at, or_folder=True)
                self.addresses[name] = replace(address, at=str(Path(place).absolute()))
        #: Each file to be downloaded, and where from.
        self.downloads: dict[str, Remote] = {}
        #: Each manifest by name, and the roles in it that are used.
        self.experiments: dict[str, set[str]] = {}
        #: The names of each dataset's manifests.
        self.used_by: defaultdict[str, set[str]] = defaultdict(set)
        #: Each BAM to be made, and its FASTQ file or folder.
        self.alignments: dict[str, str] = {}

    def _local(self, file: str, or_folder: bool = False) -> str:
        if file.startswith(f"{SIMULATED}/"):
            return file
        places = [folder / expanduser(file) for folder in self.folders]  # noqa: PTH111
        for place in places:
            if place.is_file() or (or_folder and place.is_dir()):
                # A leading dash would read as an option on a command line.
                return str(place.absolute() if str(place).startswith("-") else place)
        tried = " or ".join(dict.fromkeys(str(place.absolute()) for place in places))
        raise InputError(f"there is no file {file} (looked for {tried}).")

    def _is_local(self, file: str) -> bool:
        return any((folder / file).is_file() for folder in self.folders)

    def file(self, file: str) -> str:
        """The path of a local file, a URL, or a reference into the table of addresses."""
        if is_url(file):
            url, _, fragment = file.partition("#")
            if fragment and not re.fullmatch(f"md5={MD5}", fragment):
                raise InputError(f"after the # in {file} must come md5= and 32 hexadecimal digits.")
            path, remote = f"urls/{short_name(file)}", Remote(url, fragment[4:] or None)
        elif is_reference(file, self.addresses) and not self._is_local(file):
            if not re.fullmatch(r"\w+:?|\w+:(\w[\w.+ -]*/)*\w[\w.+ -]*", file):
                raise InputError(f"{file} needs a plain path after the colon. Give it as a URL.")
            path, remote = file.replace(":", "/").rstrip("/"), resolve(file, self.addresses)
        else:
            return self._local(file)
        self.downloads[f"{DOWNLOADS}/{path}"] = remote
        return f"{DOWNLOADS}/{path}"

    def archives(self) -> dict[str, list[str]]:
        """The downloads that come out of archives, by the name of the archive's address."""
        members: dict[str, list[str]] = {}
        for path in sorted(path for path, remote in self.downloads.items() if remote.member):
            members.setdefault(Path(path).relative_to(DOWNLOADS).parts[0], []).append(path)
        return members

    def _genome(self, dataset: Dataset) -> str:
        name = dataset.genome
        if not re.fullmatch(_UCSC_NAME, name) or self._is_local(name):
            return self.file(name)
        dataset.assembly = dataset.assembly or _ENCODE_ASSEMBLIES.get(name, name)
        return self.file(name if name in self.addresses else f"ucsc:{name}/bigZips/{name}.fa.gz")

    def _from_manifest(self, dataset: Dataset, name: str, role: str) -> str:
        self.experiments.setdefault(name, set()).add(role.removeprefix("relaxed_"))
        self.used_by[dataset.name].add(name)
        return f"{EXPERIMENTS}/{name}/{role}" + ".bed.gz" * role.endswith("peaks")

    def _from_encode(self, dataset: Dataset, accession: str, role: str) -> str:
        if not dataset.assembly:
            raise InputError(
                f"{accession} has files on several assemblies. Name the genome's in the dataset, "
                "as in `assembly: GRCh38`."
            )
        return self._from_manifest(dataset, f"{accession}.{dataset.assembly}", role)

    def _reads(self, dataset: Dataset, file: str) -> str:
        if re.fullmatch(EXPERIMENT, file):
            return self._from_encode(dataset, file, "reads")
        if re.fullmatch(RUN, file):
            name, fastq = file, self._from_manifest(dataset, file, "reads")
        elif re.fullmatch(_FASTQ, file, re.IGNORECASE):
            name, fastq = short_name(file), self.file(file)
        else:
            return self.file(file)
        bam = f"results/{dataset.name}/alignments/{name}.bam"
        self.alignments[bam] = fastq
        return bam

    def _source(self, dataset: Dataset, source: Source) -> None:
        if source.reads:
            source.reads = tuple(self._reads(dataset, file) for file in source.reads)
            for first, second in combinations(source.reads, 2):
                if Path(first).resolve() == Path(second).resolve():
                    raise InputError(f"{second} is listed twice, so its reads would count double.")
        elif isinstance(source.signal, Strands):
            plus, minus = map(self.file, source.bigwigs)
            source.signal = Strands(plus=plus, minus=minus)
        elif source.signal:
            source.signal = self.file(source.signal)

    def _task(self, dataset: Dataset, name: str, task: Task) -> None:
        key = f"datasets.{dataset.name}.tasks.{name}"
        with _setting(f"{key}.{'reads' if task.reads else 'signal'}"):
            self._source(dataset, task)
        if task.control:
            with _setting(f"{key}.control"):
                self._source(dataset, task.control)
        if task.relaxed_peaks == MACS3:
            raise InputError(f"{key}.relaxed_peaks: leave it out. `peaks: macs3` calls both sets.")
        for role in ("peaks", "relaxed_peaks"):
            if (file := getattr(task, role)) not in (None, MACS3):
                with _setting(f"{key}.{role}"):
                    setattr(task, role, self.file(file))
        if task.encode:
            with _setting(f"{key}.encode"):
                self._fill_from_encode(dataset, task, task.encode)
        if task.peaks == MACS3:
            task.peaks = called_peaks(dataset, name)
            task.relaxed_peaks = task.relaxed_peaks or called_peaks(dataset, name, "relaxed/")

    def _fill_from_encode(self, dataset: Dataset, task: Task, accession: str) -> None:
        if "profile" in dataset.models or task.peaks == MACS3:
            if not task.files:
                task.reads = (self._from_encode(dataset, accession, "reads"),)
            if task.control is None:
                task.control = Source(reads=(self._from_encode(dataset, accession, "control"),))
        if task.peaks is None:
            task.peaks = self._from_encode(dataset, accession, "peaks")
            relaxed = self._from_encode(dataset, accession, "relaxed_peaks")
            task.relaxed_peaks = task.relaxed_peaks or relaxed

    def locate(self, dataset: Dataset) -> None:
        """Point the dataset at its files."""
        _refuse_own_outputs(dataset)
        with _setting(f"datasets.{dataset.name}.genome"):
            dataset.genome = self._genome(dataset)
        for name, task in dataset.tasks.items():
            self._task(dataset, name, task)
        for name, files in dataset.annotations.items():
            with _setting(f"datasets.{dataset.name}.annotations.{name}"):
                dataset.annotations[name] = tuple(map(self.file, files))


def called_peaks(dataset: Dataset, task: str, subfolder: str = "") -> str:
    return f"results/{dataset.name}/peaks/{subfolder}{task}.narrowPeak"
