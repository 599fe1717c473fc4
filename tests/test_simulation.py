"""The simulated experiment, read back with pysam."""

import numpy as np
import pysam
import pytest
from experiment import MOTIF, SIMULATION

from seqprior.simulation import Simulation, simulate

NAMES = "genome.fa", "reads.bam", "control.bam", "peaks.bed"


def summits(folder):
    rows = map(str.split, (folder / "peaks.bed").read_text().splitlines())
    return [(row[0], int(row[1]) + int(row[9])) for row in rows]


def test_every_peak_holds_the_motif_on_one_strand_or_the_other(experiment):
    with pysam.FastxFile(str(experiment.folder / "genome.fa")) as file:
        genome = {record.name: record.sequence for record in file}
    assert {name: len(letters) for name, letters in genome.items()} == SIMULATION.contigs
    windows = [genome[contig][at - 16 : at + 16] for contig, at in summits(experiment.folder)]
    reverse = MOTIF[::-1].translate(str.maketrans("ACGT", "TGCA"))
    assert len(windows) == 48 + 298 + 38
    assert all(MOTIF in window or reverse in window for window in windows)
    assert np.mean([MOTIF in window for window in windows]) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(("name", "near", "shift"), [("reads", 0.69, 14), ("control", 0.1, 0)])
def test_reads_flank_the_sites_and_the_control_does_not(experiment, name, near, shift):
    sites = np.array([at for contig, at in summits(experiment.folder) if contig == "chr2"])
    with pysam.AlignmentFile(str(experiment.folder / f"{name}.bam")) as file:
        reads = [read for read in file if read.reference_name == "chr2"]
    ends = np.array([r.reference_end - 1 if r.is_reverse else r.reference_start for r in reads])
    offsets = ends - sites[np.abs(ends[:, None] - sites).argmin(1)]
    downstream = np.where([read.is_reverse for read in reads], offsets, -offsets)
    assert np.mean(np.abs(offsets) < 50) == pytest.approx(near, abs=0.04)
    assert downstream[np.abs(offsets) < 50].mean() == pytest.approx(shift, abs=3)


def test_a_seed_fixes_the_files(tmp_path):
    def files(folder, seed):
        paths = [tmp_path / folder / name for name in NAMES]
        simulate(Simulation({"a": 9000, "tiny": 20}, ("ACCGTT", "GGGATA"), seed=seed), *paths)
        return [path.read_bytes() for path in paths]

    assert files("first", 0) == files("second", 0) != files("third", 1)
