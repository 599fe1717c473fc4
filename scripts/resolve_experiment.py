"""Ask the ENCODE portal which files an experiment and its control have."""

from pathlib import Path

from seqprior.fetch.addresses import Address, resolve
from seqprior.fetch.encode import Record, resolve_experiment
from seqprior.fetch.manifest import write_manifest
from seqprior.fetch.transfer import get_json
from seqprior.job import run
from seqprior.settings import Downloads


def main(
    accession: str,
    assembly: str,
    needed: set[str],
    manifest: Path,
    addresses: dict[str, Address],
    settings: Downloads,
) -> None:
    def get(name: str) -> Record:
        return get_json(resolve(f"encode:experiments/{name}/?format=json", addresses).at, settings)

    write_manifest(manifest, resolve_experiment(accession, assembly, needed, get))


if __name__ == "__main__":
    run(main)
