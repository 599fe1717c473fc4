"""The settings of one run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    scratch: Path
    threads: int
    rounds: int
    quick: bool
    seeds_per_gpu: int
    seed_steps: int

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full
