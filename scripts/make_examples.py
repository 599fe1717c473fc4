"""Turn peaks into each split's positives and negatives."""

from pathlib import Path

from seqprior.examples.build import Layout, build_examples
from seqprior.examples.windows import save_examples
from seqprior.files import write_table
from seqprior.genome.contigs import Contigs
from seqprior.job import run


def main(contigs: Path, layout: Layout, examples: Path, account: Path) -> None:
    splits, counts = build_examples(layout, Contigs.read(contigs))
    save_examples(splits, examples)
    write_table(account, ["subject", "what", "count"], counts)


if __name__ == "__main__":
    run(main)
