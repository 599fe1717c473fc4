"""Ask the European Nucleotide Archive for the FASTQ files of a sequencing run."""

from pathlib import Path

from seqprior.fetch.addresses import Address, resolve
from seqprior.fetch.ena import report_of, run_entries
from seqprior.fetch.manifest import write_manifest
from seqprior.fetch.transfer import get_json
from seqprior.job import run
from seqprior.settings import Downloads


def main(
    accession: str, manifest: Path, addresses: dict[str, Address], settings: Downloads
) -> None:
    report = get_json(resolve(report_of(accession), addresses).at, settings)
    write_manifest(manifest, run_entries(accession, report))


if __name__ == "__main__":
    run(main)
