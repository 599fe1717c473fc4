"""The 5' ends of aligned reads. A file need not be sorted or indexed."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import numpy as np
import pysam
from numba import njit
from numpy.typing import NDArray
from xopen import xopen

from seqprior.errors import InputError
from seqprior.genome.contigs import Contigs, Positions
from seqprior.settings import ReadFilter

_CHUNK = 2**22
_FATES = ("kept", "filtered by flag", "filtered by mapping quality", "outside the genome")
_PAIRED, _UNMAPPED, _REVERSE = 1, 4, 16
_ADVANCES_ON_GENOME = 0b110001101  # The CIGAR operations M, D, N, = and X.


@njit
def _short(data: NDArray[np.uint8], at: int) -> int:
    return np.int64(data[at]) | np.int64(data[at + 1]) << 8  # type: ignore[return-value]


@njit
def _word(data: NDArray[np.uint8], at: int) -> int:
    return _short(data, at) | _short(data, at + 2) << 16


@njit(cache=True, nogil=True)
def _scan(
    data: NDArray[np.uint8],
    offsets: Positions,
    lengths: Positions,
    minus_offset: int,
    exclude_flags: int,
    min_mapq: int,
    tally: Positions,
) -> tuple[Positions, int]:
    """The keys of the whole BAM records in `data`, and the number of bytes that those take."""
    keys = np.empty(len(data) // 36, np.int64)
    kept = at = 0
    while at + 36 <= len(data):
        end = at + 4 + _word(data, at)
        if not at + 36 <= end <= len(data):
            break
        contig, base, flag = _word(data, at + 4), _word(data, at + 8), _short(data, at + 18)
        if flag & (exclude_flags | _UNMAPPED):
            tally[1] += 1
        elif data[at + 13] < min_mapq:
            tally[2] += 1
        else:
            if flag & _REVERSE:
                cigar, span = at + 36 + data[at + 12], 0
                for operation in range(cigar, min(cigar + 4 * _short(data, at + 16), end - 3), 4):
                    if _ADVANCES_ON_GENOME >> (data[operation] & 15) & 1:
                        span += _word(data, operation) >> 4
                base += max(span, 1) - 1
            if contig >= len(lengths) or base >= lengths[contig]:
                tally[3] += 1
            else:
                keys[kept] = offsets[contig] + base + (minus_offset if flag & _REVERSE else 0)
                kept += 1
                tally[0] += 1
                tally[4] += flag & _PAIRED
        at = end
    return keys[:kept], at


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # pysam and each decompressor have classes of their own.
        raise InputError(
            f"{path} cannot be read as BAM or SAM ({error}). It may be cut off, or of another "
            "format."
        ) from error


def read_contigs(path: Path) -> dict[str, int]:
    with _explaining_errors(path), pysam.AlignmentFile(str(path)) as file:
        return dict(zip(file.references, file.lengths, strict=True))


def _skip_header(stream: BinaryIO) -> None:
    def number() -> int:
        return int.from_bytes(stream.read(4), "little")

    stream.read(len(b"BAM\1"))
    stream.read(number())  # The header as text.
    for _ in range(number()):
        stream.read(number() + 4)  # A contig's name and length.


@contextmanager
def _records(path: Path, scratch: Path) -> Iterator[BinaryIO]:
    """The file's BAM records as a stream of bytes."""
    with pysam.AlignmentFile(str(path)) as file:
        is_bam = file.is_bam
    with TemporaryDirectory(dir=scratch) as folder:
        bam = str(path if is_bam else Path(folder, "reads.bam"))
        if not is_bam:
            pysam.view("-1", "-o", bam, str(path.absolute()), catch_stdout=False)
        # BAM's blocks are gzip members, which this reads twice as fast as pysam, on a thread.
        with xopen(bam, "rb", threads=1) as stream:
            _skip_header(stream)
            yield stream


def read_ends(
    path: Path,
    contigs: Contigs,
    settings: ReadFilter,
    stranded: bool,
    fates: Counter[str],
    scratch: Path,
) -> Iterator[Positions]:
    """Keys of the 5' ends of the reads that pass the filter. Each mate of a pair counts."""
    indices = contigs.match(read_contigs(path), path)
    offsets, lengths = contigs.offsets[indices], np.where(indices < 0, 0, contigs.lengths[indices])
    rules = (contigs.size * stranded, settings.exclude_flags, settings.min_mapq)
    tally, rest = np.zeros(len(_FATES) + 1, np.int64), b""
    with _explaining_errors(path), _records(path, scratch) as stream:
        while chunk := stream.read(_CHUNK):
            data = rest + chunk
            keys, used = _scan(np.frombuffer(data, np.uint8), offsets, lengths, *rules, tally)
            rest = data[used:]
            yield keys
    if rest:
        raise InputError(f"{path} is cut off in the middle of a read. Copy or download it again.")
    fates.update(dict(zip((*_FATES, "kept and paired"), tally.tolist(), strict=True)))
