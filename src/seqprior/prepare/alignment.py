"""From FASTQ to BAM with BWA. Each read is aligned on its own, the mates of a pair too."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pysam
from pybwa import BwaAln, BwaAlnOptions, BwaIndex, BwaMem, BwaMemOptions

from seqprior.bases import decode
from seqprior.errors import InputError
from seqprior.files import whole
from seqprior.genome.contigs import Contigs
from seqprior.genome.packed import PackedSequence
from seqprior.settings import Alignment

log = logging.getLogger(__name__)

_BATCH = 100_000
_SHORTEST_FOR_MEM = 70
_CONFIDENT = 30
_LEAST_ALIGNED = 0.1
# A read that also matches such a copy of its chromosome would get a mapping quality of 0.
_COPY = re.compile(r".*_(alt|fix|hap\d+)")


def index_genome(sequence: Path, contigs: Contigs, folder: Path) -> None:
    codes = PackedSequence(sequence).codes
    with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        fasta, index = Path(scratch, "genome.fa"), Path(scratch, "index")
        with fasta.open("w", encoding="utf-8") as file:
            for name, start, size in zip(
                contigs.names, contigs.offsets, contigs.lengths, strict=True
            ):
                if not _COPY.fullmatch(name):
                    file.write(f">{name}\n{decode(codes[start : start + size])}\n")
        index.mkdir()
        BwaIndex.index(fasta, prefix=index / "genome")
        index.replace(folder)


def _records(fastq: Path, length: int | None) -> Iterator[pysam.FastxRecord]:
    try:
        with pysam.FastxFile(str(fastq)) as file:
            for read in file:
                if read.sequence:
                    quality = read.quality and read.quality[:length]
                    yield pysam.FastxRecord(read.name, None, read.sequence[:length], quality)
    except (OSError, ValueError) as error:
        raise InputError(f"{fastq} is cut off, or is not FASTQ ({error}).") from error


def _aligned(
    records: Iterator[pysam.FastxRecord], index: BwaIndex, threads: int
) -> Iterator[pysam.AlignedSegment]:
    """Each read's best alignment, by the algorithm that BWA recommends for the reads' length."""
    short, long = BwaAln(index=index), BwaMem(index=index)
    while batch := list(islice(records, _BATCH)):
        if max(len(read.sequence or "") for read in batch) < _SHORTEST_FOR_MEM:
            yield from short.align(batch, BwaAlnOptions(threads=threads))
        else:
            yield from (hits[0] for hits in long.align(batch, BwaMemOptions(threads=threads)))


class _SeenEnds:
    """One bit for each base of each strand."""

    def __init__(self, lengths: Sequence[int]) -> None:
        self.bits = [np.zeros(length // 4 + 1, np.uint8).data for length in lengths]

    def repeats(self, read: pysam.AlignedSegment) -> bool:
        end = (read.reference_end or 1) - 1 if read.is_reverse else read.reference_start
        bits, (byte, bit) = self.bits[read.reference_id], divmod(2 * end + read.is_reverse, 8)
        seen = bits[byte] >> bit & 1
        bits[byte] |= 1 << bit
        return bool(seen)


def align_reads(
    fastqs: Sequence[Path], index_folder: Path, bam: Path, settings: Alignment, threads: int
) -> None:
    """An unsorted BAM. Duplicates are sought among the reads with a mapping quality of 30."""
    index = BwaIndex(index_folder / "genome")
    records = chain.from_iterable(_records(path, settings.read_length) for path in fastqs)
    seen = _SeenEnds(index.header.lengths)
    total = mapped = duplicates = 0
    with whole(bam) as partial, pysam.AlignmentFile(str(partial), "wb", header=index.header) as out:
        for read in _aligned(records, index, threads):
            total += 1
            mapped += not read.is_unmapped
            confident = not read.is_unmapped and read.mapping_quality >= _CONFIDENT
            if settings.drop_duplicates and confident and seen.repeats(read):
                duplicates += 1
            else:
                out.write(read)
        log.info("%d reads, %d aligned, %d dropped as duplicates", total, mapped, duplicates)
        if mapped <= _LEAST_ALIGNED * total:
            raise InputError(
                f"{', '.join(map(str, fastqs))}: only {mapped:,} of {total:,} reads align. Check "
                "the genome; if the reads end in adapters, set alignment.read_length."
            )
