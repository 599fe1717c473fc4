"""Check that reads and bigWigs are whole and of their dataset's genome."""

from seqprior.genome.checks import Files, check_headers
from seqprior.job import run


def main(datasets: tuple[Files, ...]) -> None:
    for files in datasets:
        check_headers(files)


if __name__ == "__main__":
    run(main)
