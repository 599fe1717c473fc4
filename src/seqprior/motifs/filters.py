"""The paper's filters, which make motifs of TF-MoDISco's patterns."""

from dataclasses import dataclass
from pathlib import Path

import h5py
import numpy as np

from seqprior.motifs.motif import Motif
from seqprior.settings import MotifFilters


@dataclass(frozen=True)
class Findings:
    kept: list[Motif]  # trimmed, the best supported first
    discarded: list[tuple[Motif, str]]  # with the reason
    failure: str

    def why_none(self, regions: int) -> str:
        """An explanation, if no motif was kept."""
        if self.kept:
            return ""
        if self.discarded:
            return f"No motif: the filters discarded all {len(self.discarded)} patterns."
        stopped = f" It stopped with {self.failure}." if self.failure else ""
        return (
            f"No motif: TF-MoDISco found no pattern in {regions:,} regions.{stopped} It needs over "
            "100 important stretches, and enough alike to fill a cluster. The model may have "
            "learned too little, or there may be too few peaks."
        )


def trim(pattern: Motif, settings: MotifFilters) -> Motif:
    information = pattern.information(settings.background_gc)
    informative = np.flatnonzero(information >= settings.trim_fraction * information.max())
    return pattern.cut(informative[0], informative[-1] + 1)


def objection(pattern: Motif, settings: MotifFilters, min_seqlets: int) -> str | None:
    """Why a pattern is not a motif, or None if it is one."""
    motif = trim(pattern, settings)
    information = pattern.information(settings.background_gc)
    cores = np.convolve(information, np.ones(settings.core_width), "valid") / settings.core_width
    commonest = np.bincount(motif.frequencies.argmax(0)).max()
    objections = {
        "negative contribution": min(pattern.contributions.sum(), motif.contributions.sum()) < 0,
        f"fewer than {min_seqlets} seqlets": pattern.seqlets < min_seqlets,
        "too little information": cores.max() < settings.min_core_information,
        f"wider than {settings.max_width} bases": motif.width > settings.max_width,
        "homopolymer": commonest >= settings.homopolymer_fraction * motif.width,
    }
    return next((reason for reason, holds in objections.items() if holds), None)


def read_findings(path: Path, settings: MotifFilters, kind: str, regions: int) -> Findings:
    """Filter the patterns in a TF-MoDISco file that was made from this many regions."""
    # The paper's 750 seqlets suit its thousands of regions; a smaller dataset cannot reach them.
    scaled = round(settings.binary_min_seqlets_per_region * regions)
    min_seqlets = min(settings.binary_min_seqlets, scaled) if kind == "binary" else 0
    with h5py.File(path) as file:
        failure = file.attrs.get("failure", "")
        patterns = [
            Motif(
                f"{sign}.{name}",
                group["sequence"][:].T,
                group["contrib_scores"][:].T,
                int(group["seqlets/n_seqlets"][0]),
            )
            for sign in file
            for name, group in file[sign].items()
        ]
    findings = Findings([], [], failure)
    for pattern in sorted(patterns, key=lambda pattern: -pattern.seqlets):
        if reason := objection(pattern, settings, min_seqlets):
            findings.discarded.append((trim(pattern, settings), reason))
        else:
            findings.kept.append(trim(pattern, settings))
    return findings
