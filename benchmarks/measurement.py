"""What a job reports, and how it times itself."""

import os
import re
import resource
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

#: The environment variable that holds `time.monotonic()` at a process's launch.
LAUNCHED = "BENCHMARK_LAUNCHED"


@dataclass(frozen=True)
class Measurement:
    seconds: float  # for one row, one sequence, or the whole job
    flops: float = 0  # of the same piece of work
    peak_mb: float = 0
    details: dict[str, float] = field(default_factory=dict)


#: A job that returns nothing is timed as a whole process, from launch to exit.
Job = Callable[[], Measurement | None]


def middle(measurements: Sequence[Measurement]) -> Measurement:
    """The median of each figure."""
    first = measurements[0]
    return replace(
        first,
        seconds=median(m.seconds for m in measurements),
        peak_mb=median(m.peak_mb for m in measurements),
        details={name: median(m.details[name] for m in measurements) for name in first.details},
    )


def median_seconds(
    work: Callable[[], int], repeats: int, wait: Callable[[], None] = lambda: None
) -> float:
    """Seconds per item. `work` returns how many items it did, and `wait` lets a GPU catch up."""
    seconds = []
    for _ in range(repeats):
        wait()
        started = time.perf_counter()
        items = work()
        wait()
        seconds.append((time.perf_counter() - started) / items)
    return median(seconds)


def since_launch() -> float:
    return time.monotonic() - float(os.environ[LAUNCHED])


def megabytes(listing: str, name: str) -> float:
    """The sum of the fields in a /proc listing whose name matches a pattern."""
    return sum(map(int, re.findall(rf"^{name}:\s+(\d+) kB", listing, re.MULTILINE))) * 1024 / 1e6


def own_peak_mb() -> float:
    """This process's peak resident memory. `ru_maxrss` would start from its parent's."""
    return megabytes(Path("/proc/self/status").read_text(), "VmHWM")


def largest_child_mb() -> float:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
