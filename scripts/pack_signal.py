"""Pack bigWigs into the form that training reads."""

from pathlib import Path

import numpy as np

from seqprior.genome.bigwig import read_counts
from seqprior.genome.contigs import Contigs
from seqprior.genome.packed import write_packed_signal
from seqprior.job import run


def main(tracks: list[Path], contigs: Path, signal: Path, whole_numbers: bool) -> None:
    if any(track.stat().st_size for track in tracks):
        write_packed_signal(signal, read_counts(tracks, Contigs.read(contigs), whole_numbers))
    else:
        # The control of an ENCODE experiment that has none: zeros, as for any task without one.
        write_packed_signal(signal, [(np.zeros(1, np.int64), np.zeros(1))])


if __name__ == "__main__":
    run(main)
