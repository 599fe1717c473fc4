"""Download the reads or the control that a manifest lists."""

from pathlib import Path

from seqprior.fetch.addresses import Address
from seqprior.fetch.experiments import fetch_reads
from seqprior.job import run
from seqprior.settings import Downloads


def main(
    manifest: Path, role: str, folder: Path, addresses: dict[str, Address], settings: Downloads
) -> None:
    fetch_reads(manifest, role, folder, addresses, settings)


if __name__ == "__main__":
    run(main)
