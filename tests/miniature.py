"""A tiny simulated experiment, in each of the forms in which real ones come."""

import gzip
import io
import tarfile

import pysam

from seqprior.genome.contigs import Contigs
from seqprior.genome.tracks import write_tracks
from seqprior.settings import ReadFilter
from seqprior.simulation import Simulation, simulate

SMALL = {"chr1": 12_000, "chr2": 30_000, "chr8": 6000, "chr10": 6000}
HUMAN = {f"chr{name}": 4000 for name in (*range(1, 23), "X")} | SMALL


class Experiment:
    def __init__(self, folder, sizes=SMALL):
        self.folder, self.contigs = folder, Contigs(sizes)
        names = ("genome.fa", "reads.bam", "control.bam", "peaks.narrowPeak")
        self.genome, self.reads, self.control, self.peaks = (folder / name for name in names)
        simulate(Simulation(sizes, ("AGAGGAAGTG",)), *(folder / name for name in names))

    def bigwigs(self, reads, *names):
        tracks = [self.folder / name for name in names]
        write_tracks([reads], self.contigs, tracks, ReadFilter())
        return tracks

    def sequences(self):
        with pysam.FastxFile(str(self.genome)) as file:
            return {entry.name: entry.sequence for entry in file}

    def dataset(self, **settings):
        task = {"reads": str(self.reads), "control": str(self.control), "peaks": str(self.peaks)}
        return {"genome": str(self.genome), "tasks": {"TF": task}, **settings}


def fastq(sequences):
    records = (
        f"@r{n}\n{letters}\n+\n{'I' * len(letters)}\n" for n, letters in enumerate(sequences)
    )
    return gzip.compress("".join(records).encode())


def tar(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()
