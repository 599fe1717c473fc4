"""Pooling the BED files of an annotation, such as the footprints of several samples."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from seqprior.files import write_text
from seqprior.genome.contigs import Contigs
from seqprior.genome.peaks import read_peaks


def merge_intervals(files: Sequence[Path], contigs: Contigs, bed: Path) -> None:
    """Write the bases that any file covers, as sorted intervals that neither overlap nor touch."""
    rows = np.concatenate([read_peaks(path, contigs, summits=False).rows for path in files])
    rows = rows[rows["start"].argsort()]
    indices, reach = contigs.locate(rows["start"])[0], np.maximum.accumulate(rows["end"])
    apart = (rows["start"][1:] > reach[:-1]) | (indices[1:] != indices[:-1])
    first, last = np.flatnonzero(np.r_[True, apart]), np.flatnonzero(np.r_[apart, True])
    offsets = contigs.offsets[indices[first]]
    merged = zip(indices[first], rows["start"][first] - offsets, reach[last] - offsets, strict=True)
    write_text(bed, "".join(f"{contigs.names[i]}\t{start}\t{end}\n" for i, start, end in merged))
