"""Join the shards of a file of scores."""

from pathlib import Path

from seqprior.attribution.store import join_scores
from seqprior.job import run


def main(shards: list[Path], scores: Path) -> None:
    join_scores(shards, scores)


if __name__ == "__main__":
    run(main)
