"""Explain a model on the standard sample of test positives."""

from pathlib import Path

from seqprior.attribution.windows import Shard, explain_windows
from seqprior.device import Device, use_device
from seqprior.examples.batches import Loader, Sources
from seqprior.examples.samples import standard_sample
from seqprior.genome.contigs import Contigs
from seqprior.job import run
from seqprior.settings import Attribution, Sampling
from seqprior.tensors import best_device
from seqprior.training.run import prepare_process


def main(
    checkpoint: Path,
    sources: Sources,
    sampling: Sampling,
    contigs: Path,
    settings: Attribution,
    shard: Shard,
    scores: Path,
    device: Device,
) -> None:
    use_device(device)
    prepare_process()
    test = Loader(sources, "test", sampling, best_device())
    starts = shard.of(standard_sample(test.examples, settings.sample, sampling.jitter))
    explain_windows(checkpoint, test, starts, Contigs.read(contigs), settings, scores)


if __name__ == "__main__":
    run(main)
