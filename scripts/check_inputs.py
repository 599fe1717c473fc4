"""Check that each dataset's files and splits agree with its genome."""

from seqprior.job import run
from seqprior.prepare.checks import Given, check_dataset


def main(datasets: tuple[Given, ...]) -> None:
    for given in datasets:
        check_dataset(given)


if __name__ == "__main__":
    run(main)
