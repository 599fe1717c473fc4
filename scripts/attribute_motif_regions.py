"""Explain one task of a condition's best model, on the regions that motifs are sought in."""

from pathlib import Path

from seqprior.attribution.windows import Shard, explain_windows
from seqprior.device import Device, use_device
from seqprior.examples.batches import Loader, Sources
from seqprior.examples.samples import motif_regions
from seqprior.genome.contigs import Contigs
from seqprior.job import run
from seqprior.settings import Attribution, Discovery, Sampling
from seqprior.tensors import best_device
from seqprior.training.history import best_run
from seqprior.training.run import prepare_process


def main(
    checkpoints: list[Path],
    histories: list[Path],
    sources: Sources,
    sampling: Sampling,
    contigs: Path,
    task: int,
    settings: Attribution,
    regions: Discovery,
    shard: Shard,
    scores: Path,
    device: Device,
) -> None:
    use_device(device)
    prepare_process()
    loader = Loader(sources, "test", sampling, best_device())
    starts, tested = motif_regions(sources.examples, task, regions.min_regions, regions.max_regions)
    best = checkpoints[best_run(histories)]
    explain_windows(
        best,
        loader,
        shard.of(starts),
        Contigs.read(contigs),
        settings,
        scores,
        task,
        test_regions=tested,
    )


if __name__ == "__main__":
    run(main)
