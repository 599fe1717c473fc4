"""A genome's contigs, laid end to end so that one integer locates any base."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from seqprior.errors import InputError

Positions = NDArray[np.int64]

# Extra sequence in an aligner's index, which the genome that a user has often lacks.
_ACCESSORY = re.compile(r"(chr)?(EBV|Un_.*|.*_(alt|fix|random|decoy))|hs37d5|(GL|KI)\d+\.\d+")


def _alias(name: str) -> str:
    """What `1`, `chr1` and `Chr1` have in common."""
    bare = name.lower().removeprefix("chr")
    return "m" if bare == "mt" else bare


def is_accessory(name: str) -> bool:
    return _ACCESSORY.fullmatch(name) is not None


def some(names: Iterable[str]) -> str:
    first = list(islice(names, 6))
    return ", ".join(first[:5]) + (", ..." if len(first) > 5 else "")


class Contigs:
    """Names and lengths. A base's `position` is its contig's offset plus its coordinate there."""

    def __init__(self, lengths: Mapping[str, int]) -> None:
        self.names = list(lengths)
        self.lengths = np.array(list(lengths.values()), np.int64)
        self.offsets = self.lengths.cumsum() - self.lengths
        self.size = int(self.lengths.sum())
        self._exact = {name: index for index, name in enumerate(self.names)}
        self._aliases: dict[str, int | None] = {}
        for index, alias in enumerate(map(_alias, self.names)):
            self._aliases[alias] = None if alias in self._aliases else index

    @classmethod
    def read(cls, path: Path) -> "Contigs":
        rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
        return cls({name: int(length) for name, length in rows})

    def write(self, path: Path) -> None:
        path.write_text(
            "".join(f"{name}\t{size}\n" for name, size in self.sizes().items()), "utf-8"
        )

    def sizes(self) -> dict[str, int]:
        return dict(zip(self.names, self.lengths.tolist(), strict=True))

    def find(self, name: str) -> int | None:
        """The index of a contig, whether or not its name is written with `chr`."""
        return self._exact[name] if name in self._exact else self._aliases.get(_alias(name))

    def missing(self, name: str) -> str:
        return f"contig {name!r} is not in the genome, which has {some(self.names)}"

    def match(self, lengths: Mapping[str, int], source: Path) -> Positions:
        """Our index for each contig in a file's header, or -1 for one that the genome lacks."""
        indices = np.full(len(lengths), -1)
        for row, (name, length) in enumerate(lengths.items()):
            index = self.find(name)
            if index is None or (self.names[index] != name and self.names[index] in lengths):
                continue
            if length == self.lengths[index]:
                indices[row] = index
            # One assembly can come with either of two mitochondrial sequences.
            elif _alias(name) != "m":
                raise InputError(
                    f"{source}: contig {name!r} is {length:,} bases long, but "
                    f"{self.lengths[index]:,} in the genome. The two are of different assemblies; "
                    "use the genome that the reads were aligned to."
                )
        if (indices < 0).all():
            raise InputError(
                f"{source}: none of its contigs ({some(lengths)}) is in the genome "
                f"({some(self.names)}). Use the genome that the reads were aligned to."
            )
        return indices

    def locate(self, positions: Positions) -> tuple[NDArray[np.intp], Positions]:
        """The contig index of each position, and its coordinate on that contig."""
        indices = np.searchsorted(self.offsets, positions, "right") - 1
        return indices, positions - self.offsets[indices]
