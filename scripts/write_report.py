"""Put a dataset's results on one page."""

from pathlib import Path

from seqprior.genome.contigs import Contigs
from seqprior.job import run
from seqprior.report.page import Study, write_report


def main(study: Study, contigs: Path, page: Path) -> None:
    write_report(study, page.parent, Contigs.read(contigs), page)


if __name__ == "__main__":
    run(main)
