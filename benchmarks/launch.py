"""Running a job in a fresh process, so that no memory peak or allocator setting carries over."""

import os
import pickle
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measurement import LAUNCHED, Job, Measurement, middle
from benchmarks.options import Options

_ROOT = Path(__file__).parent.parent
_THREAD_POOLS = ("OMP", "MKL", "OPENBLAS", "NUMBA")


class JobError(Exception):
    """Its message is the reason, in one line."""

    def __init__(self, reason: str, output: str) -> None:
        super().__init__(reason)
        self.add_note(output)


def launch(job: Job, options: Options) -> Measurement:
    environment = os.environ | {f"{p}_NUM_THREADS": str(options.threads) for p in _THREAD_POOLS}
    environment["TORCHINDUCTOR_CACHE_DIR"] = str(options.scratch / "compiled")
    with TemporaryDirectory(dir=options.scratch) as folder:
        output = Path(folder, "result")
        started = time.monotonic()
        process = subprocess.run(
            [sys.executable, "-m", "benchmarks.worker", output],
            input=pickle.dumps(job),
            capture_output=True,
            cwd=_ROOT,
            env=environment | {LAUNCHED: repr(started), "TMPDIR": folder},
        )
        seconds = time.monotonic() - started
        if process.returncode:
            raised = process.returncode == 1 and output.exists()
            reason = output.read_text() if raised else f"exit status {process.returncode}"
            raise JobError(reason, process.stderr.decode(errors="replace"))
        result, peak_mb = pickle.loads(output.read_bytes())
    measurement = result or Measurement(seconds)
    return replace(measurement, peak_mb=measurement.peak_mb or peak_mb)


@dataclass(frozen=True)
class Case:
    """A job that cannot repeat itself inside its process is launched several times."""

    job: Job
    launches: int = 1
    warm_up: Job | None = None

    def measure(self, options: Options) -> Measurement:
        if self.warm_up:
            launch(self.warm_up, options)
        return middle([launch(self.job, options) for _ in range(self.launches)])

    def over_rounds(self, options: Options) -> Measurement:
        return middle([self.measure(options) for _ in range(options.rounds)])
