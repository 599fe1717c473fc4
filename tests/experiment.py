"""A small simulated experiment, taken through the library as far as its loaders."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from seqprior.examples.batches import Loader, Sources
from seqprior.examples.build import Layout, TaskPeaks, build_examples
from seqprior.examples.splits import Splits
from seqprior.examples.windows import save_examples
from seqprior.genome.bigwig import read_counts
from seqprior.genome.contigs import Contigs
from seqprior.genome.fasta import pack_genome
from seqprior.genome.packed import write_packed_signal
from seqprior.genome.tracks import write_tracks
from seqprior.settings import Architecture, Labels, ReadFilter, Sampling
from seqprior.simulation import Simulation, simulate

MOTIF = "TGACGTCATTGC"
SIMULATION = Simulation({"chr1": 50_000, "chr2": 300_000, "chr8": 40_000}, (MOTIF,), mutated=0)
SPLITS = Splits(test=("chr1",), validation=("chr8",))
OUTPUTS = 80
ARCHITECTURES = {
    "binary": Architecture(
        "binary", {"length": 200, "filters": 12, "widths": [13], "pool": 188, "dense": [8]}
    ),
    "profile": Architecture(
        "profile", {"filters": 8, "layers": 3, "first_width": 9, "head_width": 41, "outputs": 80}
    ),
}
SAMPLING = {"binary": Sampling(16, 16, 0, True), "profile": Sampling(16, 4, 10, True)}


@dataclass(frozen=True)
class Experiment:
    folder: Path
    contigs: Contigs
    sources: dict[str, Sources]

    def loader(self, kind, split, device="cpu"):
        return Loader(self.sources[kind], split, SAMPLING[kind], torch.device(device))


def make_experiment(folder):
    names = "genome.fa", "reads.bam", "control.bam", "peaks.bed"
    simulate(SIMULATION, *(folder / name for name in names))
    pack_genome(folder / "genome.fa", folder / "sequence", folder / "contigs")
    contigs = Contigs.read(folder / "contigs")
    for name in ("reads", "control"):
        tracks = [folder / f"{name}.plus.bw", folder / f"{name}.minus.bw"]
        write_tracks([folder / f"{name}.bam"], contigs, tracks, ReadFilter())
        write_packed_signal(folder / name, read_counts(tracks, contigs, True))
    tasks = (TaskPeaks("factor", folder / "peaks.bed"),)
    layouts = {
        "binary": Layout(tasks, SPLITS, 200, Labels(bin_width=150, stride=150)),
        "profile": Layout(tasks, SPLITS, 140, jitter=10),
    }
    for kind, layout in layouts.items():
        save_examples(build_examples(layout, contigs)[0], folder / f"{kind}.npz")
    signal = (folder / "reads",), (folder / "control",), 2, OUTPUTS
    sources = {
        "binary": Sources(folder / "sequence", folder / "binary.npz"),
        "profile": Sources(folder / "sequence", folder / "profile.npz", *signal),
    }
    return Experiment(folder, contigs, sources)


def stacked(batches, field):
    return np.concatenate([getattr(batch, field).cpu().numpy() for batch in batches])
