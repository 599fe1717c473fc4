"""The results, as Markdown and as TSV."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path

from seqprior.files import write_table

_COLUMNS = (
    "Work",
    "Ours",
    "Baseline",
    "Theirs",
    "Ratio",
    "Goal",
    "Met",
    "Our peak MB",
    "Their peak MB",
    "Share of matrix rate, in direct-form FLOPs",
    "Note",
)
HEADER = f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|"


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    ours: float
    baseline: str = ""
    theirs: float | None = None
    ratio: float | None = None
    goal: str = ""
    met: bool | None = None
    our_mb: float | None = None
    their_mb: float | None = None
    flop_rate: float | None = None
    matrix_share: float | None = None
    note: str = ""


def _figure(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return digits + unit if unit in ("x", "%") else f"{digits} {unit}".strip()


def markdown(row: Row) -> str:
    cells = (
        row.work,
        _figure(row.ours, row.unit),
        row.baseline,
        _figure(row.theirs, row.unit),
        _figure(row.ratio, "x"),
        row.goal,
        {True: "yes", False: "**no**", None: ""}[row.met],
        _figure(row.our_mb, ""),
        _figure(row.their_mb, ""),
        "" if row.matrix_share is None else f"{row.matrix_share:.0%}",
        row.note.replace("|", r"\|"),
    )
    return f"| {' | '.join(cells)} |"


def write_tsv(path: Path, rows: list[Row]) -> None:
    write_table(path, [field.name for field in fields(Row)], (asdict(row).values() for row in rows))
