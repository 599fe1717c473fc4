"""Choosing an ENCODE experiment's reads, control and peaks from its record on the portal."""

import logging
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any

from seqprior.errors import InputError
from seqprior.fetch.manifest import USABLE, Entry

log = logging.getLogger(__name__)

Record = dict[str, Any]
Choice = dict[str, list[Record]]

# Output types in order of preference. Their letter case has changed over the years.
_READS = ("unfiltered alignments", "alignments")
_PEAKS = (
    "optimal idr thresholded peaks",
    "idr thresholded peaks",
    "pseudoreplicated idr thresholded peaks",
    "replicated peaks",
    "pseudoreplicated peaks",
    "pseudo-replicated peaks",
    "stable peaks",
)
_RELAXED = ("peaks and background as input for idr", "idr ranked peaks", "peaks")
#: For each assay and role, the file type and its output types.
_WANTED = {
    "ChIP-seq": {
        "reads": ("bam", _READS),
        "peaks": ("bed narrowPeak", _PEAKS),
        "relaxed_peaks": ("bed narrowPeak", _RELAXED),
    },
    "DNase-seq": {"reads": ("bam", _READS), "peaks": ("bed narrowPeak", (*_PEAKS, "peaks"))},
}
_NO_ANALYSIS = "none: "
_REMEDIES = {"reads": "Give the task `reads:`", "peaks": "Give the task `peaks:`, a file or macs3"}


class _Unusable(InputError):
    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause


def _name(link: Record | str) -> str:
    """The accession in a link, which the portal gives as a path or as the object itself."""
    return (link if isinstance(link, str) else link["@id"]).strip("/").rpartition("/")[2]


def _usable(file: Record) -> bool:
    withheld = file.get("restricted") or file.get("no_file_available")
    return file["status"] in USABLE and not withheld


def _of_type(files: Iterable[Record], file_type: str, outputs: Collection[str]) -> list[Record]:
    return [f for f in files if f["file_type"] == file_type and f["output_type"].lower() in outputs]


def _analyses(experiment: Record, files: list[Record]) -> dict[str, list[Record]]:
    """Files by analysis. Older files belong to none, and are grouped by laboratory and status."""
    listed = [one for one in experiment.get("analyses", ()) if isinstance(one, dict)]
    withdrawn = {_name(one) for one in listed if one.get("status") in ("revoked", "deleted")}
    groups: dict[str, list[Record]] = {}
    for file in files:
        names = {_name(link) for link in file.get("analyses", ())}
        names |= {_name(one) for one in listed if _name(file) in map(_name, one.get("files", ()))}
        names = names or {f"{_NO_ANALYSIS}{_name(file['lab'])} {file['status']}"}
        for name in sorted(names - withdrawn):
            groups.setdefault(name, []).append(file)
    return groups


def _sources(file: Record, known: dict[str, Record]) -> set[str]:
    """The files of raw reads that this one was made from."""
    if file["output_type"] == "reads":
        return {_name(file)}
    parents = [known[name] for name in map(_name, file.get("derived_from", ())) if name in known]
    others = {name: other for name, other in known.items() if other is not file}
    return set().union(*(_sources(parent, others) for parent in parents))


def _distinct_reads(files: list[Record], known: dict[str, Record]) -> list[Record]:
    """Leave out an alignment whose reads are also in a fuller or a newer one."""
    sources = {_name(file): _sources(file, known) for file in files}
    if not all(sources.values()):
        sources = {_name(file): set(file.get("technical_replicates", ())) for file in files}
    chosen, taken = [], set[str]()
    for file in sorted(files, key=lambda f: (len(sources[_name(f)]), f["date_created"]))[::-1]:
        if not taken & sources[_name(file)]:
            chosen.append(file)
            taken |= sources[_name(file)]
    return sorted(chosen, key=_name)


def _standing(peaks: Record) -> tuple:
    """The portal's own choice, or else the set that pools the most replicates."""
    replicates = len(peaks.get("biological_replicates", ()))
    return peaks.get("preferred_default", False), replicates, peaks["date_created"], _name(peaks)


def _choice(files: list[Record], wanted: dict[str, tuple], known: dict[str, Record]) -> Choice:
    choice = {}
    for role, (file_type, outputs) in wanted.items():
        candidates = (_of_type(files, file_type, [output]) for output in outputs)
        if best := next(filter(None, candidates), None):
            is_reads = role == "reads"
            choice[role] = _distinct_reads(best, known) if is_reads else [max(best, key=_standing)]
    return choice


def _choose(
    experiment: Record, assembly: str, wanted: dict[str, tuple], needed: Collection[str]
) -> list[Entry]:
    """The files of the best analysis that has every `needed` role."""
    name = experiment["accession"]
    if experiment["status"] not in USABLE:
        raise _Unusable(f"{name} is {experiment['status']} on ENCODE.", "Use another experiment.")
    listed = (*experiment.get("files", ()), *experiment.get("revoked_files", ()))
    known = {_name(file): file for file in listed if isinstance(file, dict)}
    files = [f for f in known.values() if f.get("assembly") in (assembly, f"{assembly}-minimal")]
    groups = _analyses(experiment, list(filter(_usable, files)))
    choices = {analysis: _choice(group, wanted, known) for analysis, group in groups.items()}

    def standing(analysis: str) -> tuple:
        chosen = [file for role in choices[analysis].values() for file in role]
        return (
            sum(role in choices[analysis] for role in needed),
            sum(role in choices[analysis] for role in ("reads", "peaks")),
            analysis == _name(experiment.get("default_analysis") or ""),
            all(file["status"] == "released" for file in chosen),
            max((file["date_created"] for file in chosen), default=""),
        )

    best = max(choices, key=standing, default="")
    choice = choices.get(best, {})
    for role in wanted:
        refused = [_name(f) for f in _of_type(files, *wanted[role]) if f["status"] == "revoked"]
        revoked = f" {', '.join(refused)}: revoked, and never used." if refused else ""
        if role in needed and role not in choice:
            assemblies = ", ".join(experiment.get("assembly", ())) or "none"
            raise _Unusable(
                f"{name} has no analysis with usable {role} on {assembly} (its assemblies: "
                f"{assemblies}).{revoked}",
                f"{_REMEDIES[role]}, or use another assembly.",
            )
        if revoked:
            log.warning("%s:%s", name, revoked)
    if any(file["output_type"] == "alignments" for file in choice.get("reads", ())):
        log.warning("%s has no unfiltered alignments. Those used may lack duplicates.", name)
    return [
        Entry(
            role,
            name,
            file["status"],
            _name(file),
            file["output_type"],
            file["assembly"],
            "" if best.startswith(_NO_ANALYSIS) else best,
            file["file_size"],
            file["md5sum"],
            f"encode:{file['href'].lstrip('/')}",
        )
        for role, chosen in choice.items()
        for file in chosen
    ]


def _control(
    experiment: Record, assembly: str, needed: bool, get: Callable[[str], Record]
) -> list[Entry]:
    """The reads of the first usable control."""
    names, problems = [_name(link) for link in experiment.get("possible_controls", ())], []
    for name in names:
        record = get(name)
        try:
            entries = _choose(record, assembly, {"reads": ("bam", _READS)}, ["reads"])
            return [replace(entry, role="control") for entry in entries]
        except _Unusable as error:
            problems.append(error.cause)
    if names and needed:
        raise InputError(
            f"{experiment['accession']} has no usable control. {' '.join(problems)} "
            "Give the task a `control:`, or `control: none`."
        )
    return [Entry("control", name, "unavailable") for name in names[:1]]


def resolve_experiment(
    accession: str, assembly: str, needed: Collection[str], get: Callable[[str], Record]
) -> list[Entry]:
    """The rows of a manifest. `get` returns the portal's record of an experiment."""
    try:
        experiment = get(accession)
        if (assay := experiment["assay_term_name"]) not in _WANTED:
            raise InputError(
                f"{accession} is {assay}, but `encode:` takes {' or '.join(_WANTED)}. Give the "
                "task its reads and peaks as files or URLs."
            )
        own = _choose(experiment, assembly, _WANTED[assay], set(needed) - {"control"})
        return own + _control(experiment, assembly, "control" in needed, get)
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError(
            f"The portal's record of {accession} is not as expected ({error!r}). Write its "
            "manifest by hand (docs/data.md), or give the task its files."
        ) from error
