"""Several seeds at once on one GPU, which a single small model cannot fill."""

import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import torch
from tqdm import tqdm

from seqprior.examples.batches import Batch, Sources
from seqprior.settings import Penalty
from seqprior.training.run import SNAPSHOT, Recipe, train


def _train_folder(
    sources: Sources, recipe: Recipe, penalty: Penalty, folder: Path, code: str, threads: int
) -> None:
    def progress(batches: Iterable[Batch], epoch: str, total: int) -> Iterable[Batch]:
        title = f"{' '.join(folder.parts[-3:])}, {epoch}"
        return tqdm(
            batches, title, total, leave=False, disable=not sys.stderr.isatty(), unit="batch"
        )

    torch.set_num_threads(threads)
    train(sources, recipe, penalty, int(folder.name.removeprefix("seed")), folder, progress, code)


def train_seeds(
    sources: Sources,
    recipe: Recipe,
    penalty: Penalty,
    folders: Sequence[Path],
    code: str,
    start: Callable[[], None],
) -> None:
    """Train into each folder `seed<k>`. Several get a process each, which calls `start` first.

    Processes, not threads: at this size a step is limited by Python's launching of kernels.
    """
    threads = max(1, torch.get_num_threads() // len(folders))
    jobs = [(sources, recipe, penalty, folder, code, threads) for folder in folders]
    if len(jobs) == 1:
        _train_folder(*jobs[0])
    else:
        with ProcessPoolExecutor(len(jobs), get_context("spawn"), start) as pool:
            for future in [pool.submit(_train_folder, *job) for job in jobs]:
                future.result()
    # Only now: a job that fails loses the models of its finished seeds too.
    for folder in folders:
        (folder / SNAPSHOT).unlink()
