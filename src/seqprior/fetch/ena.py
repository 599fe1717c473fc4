"""The FASTQ files of a sequencing run, from the European Nucleotide Archive, which mirrors SRA."""

from typing import Any

from seqprior.errors import InputError
from seqprior.fetch.manifest import Entry

_FIELDS = ("fastq_ftp", "fastq_md5", "fastq_bytes")


def report_of(run: str) -> str:
    return f"ena:filereport?accession={run}&result=read_run&fields={','.join(_FIELDS)}&format=json"


def run_entries(run: str, report: Any) -> list[Entry]:
    """The rows of a manifest, from the reply to `report_of`."""
    try:
        files = zip(*(str(report[0][field]).split(";") for field in _FIELDS), strict=True)
        return [
            Entry("reads", run, "released", run, "reads", "", "", int(size), md5, _reference(at))
            for at, md5, size in files
        ]
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f"The European Nucleotide Archive lists no FASTQ file for {run}. Check the accession, "
            "or give the FASTQ files as paths or URLs."
        ) from None


def _reference(at: str) -> str:
    """The archive writes a host and a path, and the table of addresses supplies the host."""
    return f"ena_files:{at.split('/', 1)[1]}"
