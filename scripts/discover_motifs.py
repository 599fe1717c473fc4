"""Run TF-MoDISco."""

from pathlib import Path

from seqprior.attribution.store import Scores
from seqprior.job import run
from seqprior.motifs.discovery import discover
from seqprior.settings import Discovery


def main(scores: Path, settings: Discovery, patterns: Path) -> None:
    discover(Scores(scores), settings, patterns)


if __name__ == "__main__":
    run(main)
