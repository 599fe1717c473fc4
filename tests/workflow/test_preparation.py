"""Alignment, peak calling, annotations and the joining of shards."""

import subprocess
from shutil import which

import numpy as np
import pysam
import pytest
from miniature import fastq

from seqprior.attribution.store import Scores, join_scores, write_scores
from seqprior.attribution.windows import Shard
from seqprior.errors import InputError
from seqprior.genome.contigs import Contigs
from seqprior.genome.fasta import pack_genome
from seqprior.genome.peaks import read_peaks
from seqprior.prepare.alignment import align_reads, index_genome
from seqprior.prepare.annotations import merge_intervals
from seqprior.prepare.peak_calling import call_peaks
from seqprior.settings import Alignment, PeakCalling, ReadFilter


def reverse_complement(letters):
    return letters[::-1].translate(str.maketrans("ACGT", "TGCA"))


@pytest.fixture
def align(experiment, tmp_path):
    """Aligns to a genome that has a copy of chr2, and returns the 5' ends, negative if reversed."""
    fasta, packed, sizes = (tmp_path / name for name in ("genome.fa", "sequence", "contigs"))
    copy = f">chr2_KI1_alt\n{experiment.sequences()['chr2']}\n"
    fasta.write_text(experiment.genome.read_text() + copy)
    pack_genome(fasta, packed, sizes)
    index_genome(packed, Contigs.read(sizes), tmp_path / "index")

    def run(sequences, **settings):
        (tmp_path / "in.fq.gz").write_bytes(fastq(sequences))
        bam = tmp_path / "out.bam"
        align_reads([tmp_path / "in.fq.gz"], tmp_path / "index", bam, Alignment(**settings), 1)
        with pysam.AlignmentFile(bam) as reads:
            return [
                (r.reference_name, -(r.reference_end - 1) if r.is_reverse else r.reference_start)
                for r in reads
                if r.mapping_quality >= 30
            ]

    return run


@pytest.mark.parametrize("length", [30, 100])
def test_reads_return_to_where_they_came_from(experiment, align, length):
    chr2 = experiment.sequences()["chr2"]
    reads = [chr2[300 : 300 + length], reverse_complement(chr2[5301 - length : 5301]), "N" * length]
    assert align(reads) == [("chr2", 300), ("chr2", -5300)]


def test_duplicates_share_a_strand_and_a_first_base(experiment, align):
    chr2 = experiment.sequences()["chr2"]
    reads = [chr2[300:330], chr2[300:340], chr2[301:331], reverse_complement(chr2[271:301])]
    assert len(align(reads)) == 4
    assert align(reads, drop_duplicates=True) == [("chr2", 300), ("chr2", 301), ("chr2", -300)]


def test_reads_with_adapters_are_refused_until_they_are_cut(experiment, align, tmp_path):
    reads = [experiment.sequences()["chr1"][300:325] + "TCGTATGCCGTCTTCTGCTTG"]
    with pytest.raises(InputError, match=r"in.fq.gz: only 0 of 1 reads.*alignment.read_length"):
        align(reads)
    assert not (tmp_path / "out.bam").exists()
    assert align(reads, read_length=25) == [("chr1", 300)]


@pytest.mark.parametrize("assay", ["chip", "dnase"])
def test_called_peaks_are_the_planted_ones(experiment, tmp_path, assay):
    pytest.importorskip("MACS3")
    files = tmp_path / "my peaks.narrowPeak", tmp_path / "relaxed.narrowPeak"
    control = [experiment.control] if assay == "chip" else []
    settings = PeakCalling(assay, fragment=40)
    call_peaks([experiment.reads], control, experiment.contigs, ReadFilter(), settings, *files)
    planted, called, relaxed = (
        read_peaks(f, experiment.contigs) for f in (experiment.peaks, *files)
    )
    assert called.overlap(planted.summits, planted.summits + 1).mean() > 0.9
    assert planted.overlap(called.summits, called.summits + 1).mean() > 0.9
    assert set(called.summits) <= set(relaxed.summits)


def test_no_peak_is_an_error_that_names_the_reads(experiment, tmp_path):
    pytest.importorskip("MACS3")
    files, strict = (tmp_path / "peaks", tmp_path / "relaxed"), PeakCalling(confident_q=1e-9)
    with pytest.raises(InputError, match=r"no peak in .*control.bam"):
        call_peaks([experiment.control], [], experiment.contigs, ReadFilter(), strict, *files)


def test_annotations_merge_as_bedtools_merges_them(tmp_path):
    if not which("bedtools"):
        pytest.skip("bedtools is not installed")
    rng, files = np.random.default_rng(0), [tmp_path / "a.bed", tmp_path / "b.bed"]
    for file in files:
        rows = zip(
            rng.integers(1, 3, 40), rng.integers(0, 480, 40), rng.integers(1, 20, 40), strict=True
        )
        # The end of one contig touches the start of the next in the packed genome.
        rows = [*rows, (1, 490, 10), (2, 0, 5)]
        file.write_text("".join(f"chr{c}\t{start}\t{start + size}\n" for c, start, size in rows))
    merge_intervals(files, Contigs({"chr1": 500, "chr2": 500}), tmp_path / "merged.bed")
    pipeline = "cat a.bed b.bed | bedtools sort | bedtools merge"
    expected = subprocess.check_output(pipeline, shell=True, cwd=tmp_path, text=True)
    assert (tmp_path / "merged.bed").read_text() == expected


@pytest.mark.parametrize("count", [2, 7])
def test_joined_shards_equal_one_file_even_if_some_are_empty(tmp_path, count):
    contigs, starts = Contigs({"chr1": 100, "chr2": 100}), np.array([150, 3, 40, 110, 7])

    def write(name, starts):
        parts = [{"actual": np.float32([[start, -start]])} for start in starts]
        write_scores(tmp_path / name, contigs, starts, 2, parts, model="binary", tasks=["A"])
        return tmp_path / name

    shards = [write(f"{index}.h5", Shard(index, count).of(starts)) for index in range(count)]
    join_scores(shards, tmp_path / "joined.h5")
    joined, whole = Scores(tmp_path / "joined.h5"), Scores(write("whole.h5", starts))
    assert joined.about == whole.about
    for name in ("contig", "start", "end", "actual"):
        assert np.array_equal(joined[name], whole[name])
