"""Calling peaks with MACS3: a relaxed set, and the most significant of those."""

import logging
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pysam

from seqprior.errors import InputError
from seqprior.files import write_text
from seqprior.genome.contigs import Contigs
from seqprior.settings import PeakCalling, ReadFilter

log = logging.getLogger(__name__)

_MINUS_LOG_Q = 8


def _filtered(reads: Sequence[Path], settings: ReadFilter, stem: Path) -> list[str]:
    """Copies of the files with the reads that the tracks count, each mate as a read of its own."""
    copies = [f"{stem}{number}.bam" for number in range(len(reads))]
    rules = ["-F", str(settings.exclude_flags | 4), "-q", str(settings.min_mapq)]
    flags = ["--remove-flags", "PAIRED,PROPER_PAIR,MUNMAP,MREVERSE,READ1,READ2,DUP"]
    for path, copy in zip(reads, copies, strict=True):
        pysam.view("-1", *rules, *flags, "-o", copy, str(path.absolute()), catch_stdout=False)
    return copies


def _options(settings: PeakCalling) -> list[str]:
    common = ["--nomodel", "--extsize", str(settings.fragment), "-p", str(settings.relaxed_p)]
    if settings.assay == "chip":
        return [*common, "--keep-dup", "auto"]
    # DNase cuts where a read starts, and often cuts one base many times.
    return [*common, "--shift", str(-settings.fragment // 2), "--keep-dup", "all", "--call-summits"]


def _on_genome(row: list[str], contigs: Contigs) -> bool:
    index = contigs.find(row[0])
    return index is not None and int(row[1]) + int(row[9]) < contigs.lengths[index]


def call_peaks(
    reads: Sequence[Path],
    control: Sequence[Path],
    contigs: Contigs,
    read_filter: ReadFilter,
    settings: PeakCalling,
    peaks: Path,
    relaxed_peaks: Path,
) -> None:
    files = ", ".join(map(str, reads))
    with TemporaryDirectory(dir=peaks.parent.absolute(), prefix=".") as scratch:
        program = shutil.which("macs3", path=Path(sys.executable).parent) or "macs3"
        command = [program, "callpeak", *_options(settings)]
        command += ["-f", "BAM", "-g", str(contigs.size), "-n", "all"]
        command += ["--outdir", scratch, "--tempdir", scratch]
        command += ["-t", *_filtered(reads, read_filter, Path(scratch, "reads"))]
        if control:
            command += ["-c", *_filtered(control, read_filter, Path(scratch, "control"))]
        macs = subprocess.run(command, capture_output=True, text=True)
        log.info("%s", macs.stderr)
        if macs.returncode:
            last_line = macs.stderr.strip().rpartition("\n")[2]
            raise InputError(
                f"MACS3 failed on {files} ({last_line}). Check that reads pass read_filter, or "
                "give the task `peaks:`."
            )
        lines = Path(scratch, "all_peaks.narrowPeak").read_text("utf-8").splitlines()
    rows = [row for row in (line.split("\t") for line in lines) if _on_genome(row, contigs)]
    rows.sort(key=lambda row: -float(row[_MINUS_LOG_Q]))
    confident = [row for row in rows if 10 ** -float(row[_MINUS_LOG_Q]) <= settings.confident_q]
    if not confident:
        raise InputError(
            f"MACS3 finds no peak in {files} with a q-value below {settings.confident_q}. Raise "
            "peak_calling.confident_q, or give the task `peaks:`."
        )
    for path, chosen in ((peaks, confident[: settings.max_peaks]), (relaxed_peaks, rows)):
        write_text(path, "".join("\t".join(row) + "\n" for row in chosen))
