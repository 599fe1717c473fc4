"""A manifest: the files that an accession stands for, one row each."""

import csv
import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from seqprior.errors import InputError
from seqprior.fetch.addresses import MD5
from seqprior.files import write_table

ROLES = ("reads", "control", "peaks", "relaxed_peaks")
USABLE = ("released", "archived")


@dataclass(frozen=True)
class Entry:
    """`file` is a reference into the table of addresses."""

    role: str
    experiment: str
    status: str
    accession: str = ""
    output_type: str = ""
    assembly: str = ""
    analysis: str = ""
    size: int = 0
    md5: str = ""
    file: str = ""


_COLUMNS = [column.name for column in fields(Entry)]


def write_manifest(path: Path, entries: Iterable[Entry]) -> None:
    write_table(path, _COLUMNS, map(astuple, entries))


def _entry(row: dict) -> Entry:
    if set(row) != set(_COLUMNS) or None in row.values():
        raise ValueError(f"the columns must be {', '.join(_COLUMNS)}, with tabs between them")
    if row["role"] not in ROLES:
        raise ValueError(f"the role is {row['role']!r}, and must be one of {', '.join(ROLES)}")
    if row["status"] in USABLE and not (re.fullmatch(MD5, row["md5"]) and row["size"].isdigit()):
        raise ValueError("a file needs its md5 and its size in bytes")
    row["size"] = int(row["size"] or 0)
    return Entry(**row)


def read_manifest(path: Path) -> list[Entry]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = csv.DictReader(file, delimiter="\t")
        try:
            return [_entry(row) for row in rows]
        except ValueError as error:
            raise InputError(
                f"{path}, line {rows.line_num}: {error}. Mend it, or delete it to get a new one."
            ) from None
