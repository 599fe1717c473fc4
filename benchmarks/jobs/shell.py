"""Baselines that are command lines."""

import os
import subprocess
import time
from tempfile import gettempdir

from benchmarks.measurement import Measurement, largest_child_mb


def shell(script: str) -> Measurement:
    """The peak memory is that of the script's largest process."""
    started = time.perf_counter()
    subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        cwd=gettempdir(),
        env=os.environ | {"LC_ALL": "C"},  # The locale in which `sort` is fastest.
        check=True,
    )
    return Measurement(time.perf_counter() - started, peak_mb=largest_child_mb())
