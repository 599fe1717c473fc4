"""Download the peaks that a manifest lists."""

from pathlib import Path

from seqprior.fetch.addresses import Address
from seqprior.fetch.experiments import fetch_peaks
from seqprior.job import run
from seqprior.settings import Downloads


def main(
    manifest: Path,
    peaks: Path,
    relaxed_peaks: Path,
    addresses: dict[str, Address],
    settings: Downloads,
) -> None:
    fetch_peaks(manifest, peaks, relaxed_peaks, addresses, settings)


if __name__ == "__main__":
    run(main)
