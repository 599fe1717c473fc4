"""Peak files, from three-column BED to narrowPeak."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import nan
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from seqprior.errors import InputError
from seqprior.genome.contigs import Contigs, Positions, is_accessory
from seqprior.genome.text import read_lines

_NOT_DATA = re.compile(r"""["']?(#|track\s|browser\s)|[\s,;"]*$""")
_WHOLE_NUMBER = re.compile(r"-?\d+(\.0*)?|\d(\.(?P<decimals>\d+))?[eE]\+(?P<power>\d\d)")
_PEAK = np.dtype(
    [("start", "i8"), ("end", "i8"), ("summit", "i8"), ("significance", "f8"), ("line", "i8")]
)


@dataclass(frozen=True)
class Peaks:
    """Peaks in genome order, as positions. `notes` counts rows that were dropped or completed."""

    rows: NDArray[np.void]
    notes: dict[str, int]

    @property
    def starts(self) -> Positions:
        return self.rows["start"]

    @property
    def ends(self) -> Positions:
        return self.rows["end"]

    @property
    def summits(self) -> Positions:
        return self.rows["summit"]

    def __len__(self) -> int:
        return len(self.rows)

    def overlap(self, starts: Positions, ends: Positions) -> NDArray[np.bool_]:
        """Whether each interval shares a base with some peak."""
        reach = np.concatenate([[0], np.maximum.accumulate(self.ends)])
        return reach[np.searchsorted(self.starts, ends)] > starts


def _fields(path: Path) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(read_lines(path), 1):
        if _NOT_DATA.match(line):
            continue
        line = line.strip()
        # The first field is a contig's name, so the separator is what comes after it.
        found = re.search(r"\s*([\t,;|])\s*|\s", line)
        separator = "\t" if "\t" in line else found and found[1]
        if separator:
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            fields = line.split()
        yield number, [field.strip() for field in fields]


def _is_rounded(number: re.Match[str]) -> bool:
    """Whether digits were lost, as in a spreadsheet's 1.23E+08 or awk's 1.23457e+08."""
    power = int(number["power"] or 0)
    # R writes an exponent, as in 1e+06, only where that is exact and shorter.
    from_r = "e" in number[0] and len(number[0]) <= power
    return len(number["decimals"] or "") < power and not from_r


def _integer(text: str, what: str) -> int:
    number = _WHOLE_NUMBER.fullmatch(text)
    if not number or not float(text).is_integer() or _is_rounded(number):
        raise ValueError(f"the {what} is {text!r}, where a whole number in plain digits is needed")
    return int(float(text))


def _has_summit_column(fields: list[str]) -> bool:
    """In BED12 and gappedPeak, column 10 counts the blocks whose sizes and starts come next."""
    blocks = [field.rstrip(",").split(",") for field in fields[10:12]]
    if len(blocks) == 2 and fields[9] == str(len(blocks[0])) and blocks[1][0] == "0":
        return False
    return len(fields) >= 10 and fields[9] not in ("-1", ".", "")


def _peak(fields: list[str], length: int) -> tuple[int, int, int | None, float]:
    if len(fields) < 3:
        raise ValueError("a peak needs at least a contig, a start and an end")
    start, end = _integer(fields[1], "start"), _integer(fields[2], "end")
    if not 0 <= start < end:
        raise ValueError(f"the start ({start}) must be at least 0 and before the end ({end})")
    if start >= length:
        raise ValueError(
            f"the peak starts at {start:,}, but {fields[0]} is {length:,} bases long. "
            "The peaks and the genome may be of different assemblies"
        )
    summit = start + _integer(fields[9], "summit") if _has_summit_column(fields) else None
    if summit is not None and not start <= summit <= end:
        raise ValueError(
            f"the summit ({fields[9]}) is outside the peak; column 10 counts from the peak's start"
        )
    try:
        significance = float(fields[8].replace(",", "."))
    except (IndexError, ValueError):
        significance = nan
    return start, end, summit, significance


def read_peaks(path: Path, contigs: Contigs, summits: bool = True) -> Peaks:
    """A peak with no summit gets its midpoint. One that overhangs its contig is clipped.

    summits: read column 10. Where only intervals are needed, whatever it holds is no fault.
    """
    rows: list[tuple[int, int, int, float, int]] = []
    notes: Counter[str] = Counter()
    offsets, lengths = contigs.offsets.tolist(), contigs.lengths.tolist()
    for number, fields in _fields(path):
        index = contigs.find(fields[0])
        if index is None:
            has_coordinates = len(fields) > 2 and all(map(_WHOLE_NUMBER.fullmatch, fields[1:3]))
            if not has_coordinates and not rows:
                continue  # A title or a header.
            if is_accessory(fields[0]):
                notes["dropped: on an accessory contig that the genome lacks"] += 1
                continue
            raise InputError(
                f"{path}, line {number}: {contigs.missing(fields[0])}. "
                "Use the genome that the peaks were called on, or remove that contig's peaks."
            )
        offset, length = offsets[index], lengths[index]
        try:
            start, end, summit, significance = _peak(fields if summits else fields[:9], length)
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}.") from None
        if summit is None:
            notes["no summit given: midpoint used"] += 1
            summit = (start + end) // 2
        if end > length:
            notes["clipped at the contig's end"] += 1
        end, summit = min(end, length), min(summit, length - 1)
        rows.append((offset + start, offset + end, offset + summit, significance, number))
    if not rows:
        raise InputError(
            f"{path} holds no peaks. Each line must begin with a contig, a start and an end, in "
            "that order."
        )
    peaks = np.array(rows, _PEAK)
    return Peaks(peaks[np.lexsort((peaks["summit"], peaks["end"], peaks["start"]))], dict(notes))


def ambiguous_peaks(relaxed: Peaks, confident: Peaks, limit: int) -> Peaks:
    """The most significant of the relaxed peaks that touch no confident one."""
    apart = relaxed.rows[~confident.overlap(relaxed.starts, relaxed.ends)]
    best = np.argsort(-apart["significance"], kind="stable")[:limit]
    return Peaks(apart[np.sort(best)], {})
