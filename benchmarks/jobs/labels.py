"""From peak files to a binary model's examples."""

from pathlib import Path
from tempfile import gettempdir

from seqprior.examples.build import Layout, build_examples
from seqprior.examples.windows import save_examples
from seqprior.genome.contigs import Contigs


def labels(layout: Layout, sizes: Path) -> None:
    examples, _ = build_examples(layout, Contigs.read(sizes))
    save_examples(examples, Path(gettempdir(), "examples.npz"))
