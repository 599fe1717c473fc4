"""From reads to bigWigs of 5' counts."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import chain, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from figwig import BigWigWriter

from seqprior.errors import InputError
from seqprior.files import whole
from seqprior.genome.contigs import Contigs
from seqprior.genome.counting import count_keys
from seqprior.genome.reads import read_ends
from seqprior.settings import ReadFilter

_FINEST_ZOOM = 4096


def _zoom_widths(covered: int, items: int, longest: int, levels: int) -> list[int]:
    """In place of figwig's, which start at 16 bases and cannot be set.

    For scattered read ends each finer level is larger than the data, and is held in memory.
    """
    return [width for level in range(levels) if (width := _FINEST_ZOOM * 4**level) <= longest]


def write_tracks(
    reads: Sequence[Path],
    contigs: Contigs,
    tracks: Sequence[Path],
    settings: ReadFilter,
) -> dict[str, int]:
    """Pool the files into two bigWigs (plus, minus) or one. Returns what became of the reads."""
    fates: Counter[str] = Counter()
    with ExitStack() as stack:
        stack.enter_context(patch("figwig.writer._zoom_reductions", _zoom_widths, create=True))
        partials = [stack.enter_context(whole(track)) for track in tracks]
        scratch = Path(stack.enter_context(TemporaryDirectory(dir=tracks[0].parent, prefix=".")))
        writers = [
            stack.enter_context(BigWigWriter(partial, contigs.sizes(), level=1, n_jobs=1))
            for partial in partials
        ]
        ends = chain.from_iterable(
            read_ends(path, contigs, settings, len(tracks) == 2, fates, scratch) for path in reads
        )
        offsets = np.concatenate([contigs.offsets, contigs.offsets + contigs.size])
        for keys, counts in count_keys(ends, scratch):
            cuts = [*np.searchsorted(keys, offsets).tolist(), len(keys)]
            for index, (low, high) in enumerate(pairwise(cuts)):
                if low < high:
                    strand, contig = divmod(index, len(contigs.names))
                    starts, values = keys[low:high] - offsets[index], counts[low:high, None]
                    writers[strand].write(contigs.names[contig], starts, values)
        if not fates["kept"]:
            reasons = ", ".join(f"{count:,} {fate}" for fate, count in fates.items() if count)
            raise InputError(
                f"{', '.join(map(str, reads))}: no read is left ({reasons or 'there are none'}). "
                "If the aligner gives low mapping qualities, lower read_filter.min_mapq."
            )
    return dict(fates)
