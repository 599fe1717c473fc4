"""Giving a job its GPU. Nothing here imports torch until a job asks for one."""

import fcntl
import logging
import os
import subprocess
from itertools import count
from pathlib import Path
from typing import IO, Literal

from seqprior.errors import InputError

log = logging.getLogger(__name__)

#: "any" is a GPU if there is one.
Device = Literal["gpu", "cpu", "any"]

_LOCKS = Path("resources/.gpus")
_held: list[IO] = []


def visible_gpus() -> list[str]:
    """The GPUs that this process may use, as entries of CUDA_VISIBLE_DEVICES."""
    if (listed := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [gpu for gpu in listed.split(",") if gpu and not gpu.startswith("-")]
    query = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    try:
        return subprocess.run(query, capture_output=True, text=True, check=True).stdout.split()
    except (OSError, subprocess.CalledProcessError):
        return []


def torch_has_gpu() -> bool:
    import torch

    return torch.cuda.is_available()


def claim_gpu(gpus: list[str], locks: Path) -> str:
    """One of the GPUs with the fewest jobs. The claim ends with the process, however that ends."""
    locks.mkdir(parents=True, exist_ok=True)
    for slot in count():
        lock = (locks / f"slot{slot}").open("w")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.close()
        else:
            _held.append(lock)
            break
    return gpus[slot % len(gpus)]


def use_device(device: Device) -> None:
    """Leave this process one GPU to see, or none. It must come before the first use of CUDA."""
    if device == "cpu":
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
        return
    gpus = visible_gpus()
    if len(gpus) > 1:
        os.environ["CUDA_VISIBLE_DEVICES"] = claim_gpu(gpus, _LOCKS)
    if torch_has_gpu():
        return
    cause = "PyTorch cannot use the one it was given" if gpus else "it was given none"
    if device == "gpu":
        raise InputError(
            f"This job asked for a GPU, but {cause}. Check the partition, the driver and the build "
            "of PyTorch (docs/cluster.md), or ask for the CPU with `--config device=cpu`."
        )
    log.info("Running on the CPU: there is no GPU that PyTorch can use.")
