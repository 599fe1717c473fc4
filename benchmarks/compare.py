"""Ours beside its baselines, in alternation."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

from benchmarks.launch import Case, JobError
from benchmarks.measurement import Measurement, middle
from benchmarks.options import Options
from benchmarks.table import Row


@dataclass(frozen=True)
class Baseline:
    name: str
    case: Case
    goal: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Outcome:
    ours: Measurement
    theirs: dict[str, Measurement]


def _figure(measurement: Measurement, unit: str) -> float:
    return measurement.seconds if unit == "s" else 1 / measurement.seconds


def our_row(work: str, unit: str, ours: Measurement) -> Row:
    """The unit is "s" for a time; anything else is a rate."""
    flop_rate = ours.flops / ours.seconds or None
    return Row(work, unit, _figure(ours, unit), our_mb=ours.peak_mb, flop_rate=flop_rate)


def _beside(row: Row, ours: Measurement, baseline: Baseline, theirs: Measurement) -> Row:
    ratio, notes = theirs.seconds / ours.seconds, [baseline.note]
    if "gpu_mb" in ours.details:
        our_mb, their_mb = ours.details["gpu_mb"], theirs.details["gpu_mb"]
        notes.append(f"on the GPU {our_mb:,.0f} MB against {their_mb:,.0f} MB")
    return replace(
        row,
        theirs=_figure(theirs, row.unit),
        ratio=ratio,
        goal=f"{baseline.goal:g}x" if baseline.goal else "",
        met=ratio >= baseline.goal if baseline.goal else None,
        their_mb=theirs.peak_mb,
        note="; ".join(filter(None, notes)),
    )


def compare(
    work: str, unit: str, case: Case, baselines: Sequence[Baseline], options: Options
) -> Generator[Row, None, Outcome]:
    """A row for each baseline, and at the end the medians behind them.

    A baseline without a goal may fail, and its row then says why.
    """
    ours: list[Measurement] = []
    theirs: dict[str, list[Measurement]] = {baseline.name: [] for baseline in baselines}
    failures: dict[str, str] = {}
    for number in range(1, options.rounds + 1):
        ours.append(case.measure(options))
        for baseline in baselines:
            name = baseline.name
            try:
                if name not in failures:
                    theirs[name].append(baseline.case.measure(options))
            except JobError as error:
                if baseline.goal:
                    raise
                failures[name] = f"does not run: {error}"
            if number < options.rounds:
                continue
            row = replace(our_row(work, unit, middle(ours)), baseline=name)
            if name in failures:
                yield replace(row, note=failures[name])
            else:
                yield _beside(row, middle(ours), baseline, middle(theirs[name]))
    return Outcome(middle(ours), {name: middle(runs) for name, runs in theirs.items() if runs})


def flat_memory(work: str, small: Measurement, large: Measurement, note: str = "") -> Row:
    """Memory counts as flat if far more work takes at most a quarter more."""
    growth = large.peak_mb / small.peak_mb
    peaks = f"{large.peak_mb:,.0f} MB against {small.peak_mb:,.0f} MB"
    return Row(work, "x", growth, goal="at most 1.25x", met=growth <= 1.25, note=peaks + note)
