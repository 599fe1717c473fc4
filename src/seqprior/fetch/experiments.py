"""Downloading the files that a manifest lists."""

import logging
import re
import shutil
from dataclasses import replace
from pathlib import Path

from seqprior.errors import InputError
from seqprior.fetch.addresses import Addresses, resolve
from seqprior.fetch.manifest import USABLE, Entry, read_manifest
from seqprior.fetch.transfer import fetch, md5_of
from seqprior.files import whole
from seqprior.settings import Downloads

log = logging.getLogger(__name__)


def _entries(manifest: Path, role: str, required: bool) -> list[Entry]:
    entries = [entry for entry in read_manifest(manifest) if entry.role == role]
    if required and not entries:
        raise InputError(f"{manifest} lists no {role}. Give the task {role} of its own.")
    for entry in entries:
        if entry.status not in USABLE:
            raise InputError(
                f"{manifest}: {entry.accession or entry.experiment} ({role}) is {entry.status}, "
                f"and is not used. Delete the manifest to choose anew, or give the task {role}."
            )
        if entry.status == "archived":
            log.warning("%s is archived: sound, but probably superseded.", entry.accession)
    return entries


def _fetch(entry: Entry, path: Path, addresses: Addresses, settings: Downloads) -> None:
    if not (path.is_file() and md5_of(path) == entry.md5):
        fetch(replace(resolve(entry.file, addresses), md5=entry.md5), path, settings)


def fetch_reads(
    manifest: Path, role: str, folder: Path, addresses: Addresses, settings: Downloads
) -> None:
    """The folder appears with all its files. It is empty for the control of an assay with none."""
    files = {
        re.sub(r"^\.|[^\w.-]", "_", Path(entry.file).name): entry
        for entry in _entries(manifest, role, required=role == "reads")
    }
    partial = folder.with_name(f".partial.{folder.name}")
    partial.mkdir(parents=True, exist_ok=True)
    for name, entry in files.items():
        _fetch(entry, partial / name, addresses, settings)
    for left_over in partial.iterdir():
        if left_over.name not in files:
            left_over.unlink()
    partial.replace(folder)


def fetch_peaks(
    manifest: Path, peaks: Path, relaxed_peaks: Path, addresses: Addresses, settings: Downloads
) -> None:
    """Without a relaxed set the peaks stand in for it, which makes no bin ambiguous."""
    confident = _entries(manifest, "peaks", required=True)
    relaxed = _entries(manifest, "relaxed_peaks", required=False)
    if len(confident) > 1 or len(relaxed) > 1:
        raise InputError(f"{manifest} may have one row of peaks and one of relaxed_peaks.")
    _fetch(confident[0], peaks, addresses, settings)
    if relaxed:
        _fetch(relaxed[0], relaxed_peaks, addresses, settings)
    else:
        with whole(relaxed_peaks) as partial:
            shutil.copyfile(peaks, partial)
