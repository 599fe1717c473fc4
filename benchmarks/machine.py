"""What the figures were measured on."""

import platform
import re
import shutil
import subprocess
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import torch

from benchmarks.measurement import megabytes

_PACKAGES = ("seqprior", "torch", "numpy", "numba", "pysam", "figwig")
_PEERS = ("tangermeme", "captum", "shap", "bpnet-lite")
_PROGRAMS = ("samtools", "bedtools")


def _package(name: str) -> str:
    try:
        return f"{name} {version(name)}"
    except PackageNotFoundError:
        return f"no {name}"


def _program(name: str) -> str:
    if not shutil.which(name):
        return f"no {name}"
    return subprocess.check_output([name, "--version"]).splitlines()[0].decode()


def describe(threads: int) -> list[str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cpu = model[1] if model else platform.machine()
    memory = megabytes(Path("/proc/meminfo").read_text(), "MemTotal") / 1000
    versions = [*map(_package, _PACKAGES + _PEERS), *map(_program, _PROGRAMS)]
    gpu = "none, so the GPU rows were not measured"
    if torch.cuda.is_available():
        gpu = torch.cuda.get_device_name()
    return [
        f"CPU: {cpu} ({torch.backends.cpu.get_cpu_capability()}), {threads} threads, "
        f"{memory:.0f} GB of memory",
        f"GPU: {gpu}",
        f"Versions: Python {platform.python_version()}, {', '.join(versions)}",
    ]
