"""Whether concurrent processes share the pages of the packed genome."""

import re
from functools import partial
from mmap import PAGESIZE
from pathlib import Path

import numpy as np

from benchmarks.jobs.together import Meet, together
from benchmarks.measurement import Measurement, megabytes
from seqprior.genome.packed import PackedSequence


def _read_windows(path: Path, meet: Meet) -> dict[str, float]:
    sequence = PackedSequence(path)
    sequence.windows(np.arange(0, path.stat().st_size - 1, PAGESIZE), 1)
    meet()
    mappings = re.split(r"\n(?=[0-9a-f]+-[0-9a-f]+ )", Path("/proc/self/smaps").read_text())
    meet()
    genome = "\n".join(mapping for mapping in mappings if str(path.resolve()) in mapping)
    if not genome:
        raise RuntimeError(f"{path} is not mapped into memory")
    fields = {"resident": "Rss", "proportional": "Pss", "private": r"Private_\w+"}
    return {name: megabytes(genome, field) for name, field in fields.items()}


def shared_pages(path: Path) -> Measurement:
    """The genome's megabytes in one of two processes, once both have read every page."""
    both = together([partial(_read_windows, path)] * 2)
    return Measurement(0, details=max(both, key=lambda sizes: sizes["private"]))
