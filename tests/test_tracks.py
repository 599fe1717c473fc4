"""From reads to bigWigs and on to packed signal, against pysam, bedtools and ENCODE."""

import gzip
import shutil
import subprocess
from collections import Counter

import numpy as np
import pyBigWig
import pysam
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqprior.errors import InputError
from seqprior.genome import bigwig, reads
from seqprior.genome.checks import Files, check_headers
from seqprior.genome.contigs import Contigs
from seqprior.genome.counting import count_keys
from seqprior.genome.packed import PackedSignal, write_packed_signal
from seqprior.genome.tracks import write_tracks
from seqprior.settings import ReadFilter

# Neither order is alphabetical, and the reads have a contig that the genome lacks.
GENOME = Contigs({"chr2": 900, "chr10": 400, "unread": 50, "chr1": 700})
HEADER = {"chr10": 400, "chrEBV": 300, "chr1": 700, "chr2": 900}
CIGARS = ["36M", "5S20M3S", "2H10M4I10M", "10M6D10M", "8M40N8M", "5=1X9=", "4M1P1I4M", "1M"]
PAPERS_FILTER = ReadFilter()


def random_reads(count, seed=0):
    """Unsorted rows of contig, start, flag, mapping quality and CIGAR."""
    rng = np.random.default_rng(seed)
    bits = np.array([1, 4, 8, 16, 256, 512, 1024, 2048])
    for _ in range(count):
        contig = rng.choice(list(HEADER))
        flag = bits[rng.random(8) < [0.3, 0.05, 0.05, 0.5, 0.05, 0.05, 0.3, 0.05]].sum()
        quality = rng.choice([0, 29, 30, 60, 255])
        yield contig, rng.integers(HEADER[contig] - 56), flag, quality, rng.choice(CIGARS)


def write_reads(path, rows, mode="wb", contigs=HEADER):
    header = pysam.AlignmentHeader.from_references(list(contigs), list(contigs.values()))
    with pysam.AlignmentFile(str(path), mode, header=header) as file:
        for number, (contig, start, flag, quality, cigar) in enumerate(rows):
            read = pysam.AlignedSegment(header)
            read.query_name, read.flag, read.mapping_quality = f"r{number}", flag, quality
            read.reference_name, read.reference_start, read.cigarstring = contig, start, cigar
            if cigar:
                read.query_sequence = "A" * read.infer_query_length()
            read.set_tag("XX", "x" * (number % 7))
            file.write(read)
    return path


def by_pysam(paths, contigs=GENOME, settings=PAPERS_FILTER):
    strands = [Counter(), Counter()]
    for path in paths:
        with pysam.AlignmentFile(str(path)) as file:
            for read in file.fetch(until_eof=True):
                passes = not read.is_unmapped and not read.flag & settings.exclude_flags
                passes &= read.mapping_quality >= settings.min_mapq
                if passes and read.reference_name in contigs.names:
                    base = read.reference_end - 1 if read.is_reverse else read.reference_start
                    strands[read.is_reverse][read.reference_name, base] += 1
    return strands


def counts_in(path):
    with pyBigWig.open(str(path)) as file:
        return Counter(
            {
                (contig, base): value
                for contig in file.chroms()
                for start, end, value in file.intervals(contig) or ()
                for base in range(start, end)
            }
        )


def by_us(paths, folder, contigs=GENOME, settings=PAPERS_FILTER, strands=("plus", "minus")):
    tracks = [folder / "tracks" / f"{strand}.bw" for strand in strands]
    fates = write_tracks(paths, contigs, tracks, settings)
    assert sorted((folder / "tracks").iterdir()) == sorted(tracks)
    return [counts_in(track) for track in tracks], fates


@pytest.fixture(scope="module")
def bam(tmp_path_factory):
    return write_reads(tmp_path_factory.mktemp("my reads") / "reads.bam", random_reads(4000))


@pytest.mark.parametrize("settings", [ReadFilter(), ReadFilter(0, 0), ReadFilter(1804 + 2048, 31)])
def test_tracks_equal_a_plain_count(bam, tmp_path, settings):
    tracks, fates = by_us([bam], tmp_path, settings=settings)
    assert tracks == by_pysam([bam], settings=settings)
    assert fates["kept"] == sum(strand.total() for strand in tracks) > 400
    assert sum(fates.values()) - fates["kept and paired"] == 4000


def test_worked_example_of_ends_and_fates(tmp_path):
    rows = [
        ("chr1", 0, 0, 30, "5S20M"),
        ("chr1", 0, 1024, 60, "36M"),
        ("chr1", 100, 16 + 1, 60, "3S10M5D2I10M4S"),
        ("chr2", 890, 16, 60, "10M"),
        ("chr2", 891, 16, 60, "10M"),
        ("chrEBV", 5, 0, 60, "36M"),
        ("chr1", 5, 0, 29, "36M"),
        ("chr1", 5, 256, 60, "36M"),
        (None, -1, 4, 0, None),
    ]
    tracks, fates = by_us([write_reads(tmp_path / "reads.bam", rows)], tmp_path)
    assert tracks == [{("chr1", 0): 2}, {("chr1", 124): 1, ("chr2", 899): 1}]
    assert fates == {
        "kept": 4,
        "kept and paired": 1,
        "outside the genome": 2,
        "filtered by mapping quality": 1,
        "filtered by flag": 2,
    }


@pytest.mark.parametrize("form", ["sam", "sam.gz", "uncompressed", "sorted"])
def test_other_forms_of_the_same_reads(bam, tmp_path, form):
    path = tmp_path / f"reads.{form}"
    if form == "sorted":
        pysam.sort("-O", "bam", "-o", str(path), str(bam))
    else:
        write_reads(path, random_reads(4000), "wb0" if form == "uncompressed" else "w")
    if form == "sam.gz":
        path.write_bytes(gzip.compress(path.read_bytes()))
    assert by_us([path], tmp_path)[0] == by_pysam([bam])


@pytest.mark.parametrize("chunk", [35, 1001])
def test_reads_that_span_chunks(bam, tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(reads, "_CHUNK", chunk)
    assert by_us([bam], tmp_path)[0] == by_pysam([bam])


def test_replicates_are_pooled_whatever_their_headers_order(bam, tmp_path):
    reordered = dict(reversed(HEADER.items()))
    paths = [bam, write_reads(tmp_path / "second.bam", random_reads(500, 1), contigs=reordered)]
    assert by_us(paths, tmp_path)[0] == by_pysam(paths)


def test_an_unstranded_track_adds_the_strands(bam, tmp_path):
    plus, minus = by_pysam([bam])
    assert by_us([bam], tmp_path, strands=["both"])[0] == [plus + minus]


def test_tracks_take_the_genomes_names_and_a_strand_may_be_empty(tmp_path):
    path = write_reads(tmp_path / "reads.bam", [("1", 7, 0, 60, "9M")], contigs={"1": 700})
    assert by_us([path], tmp_path)[0] == [{("chr1", 7): 1}, {}]
    tracks = [tmp_path / "tracks/plus.bw", tmp_path / "tracks/minus.bw"]
    ((keys, counts),) = bigwig.read_counts(tracks, GENOME, True)
    assert (keys.tolist(), counts.tolist()) == ([1357], [1])


def shorten_a_block(content):
    """With its last block of reads cut short, but still with the marker of the file's end."""
    starts = [0]
    while starts[-1] < len(content):
        starts.append(starts[-1] + int.from_bytes(content[starts[-1] + 16 :][:2], "little") + 1)
    return content[: starts[-2] - 99] + content[starts[-2] :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content[: len(content) // 2],
        lambda content: content[:-28],
        shorten_a_block,
        lambda content: content[:9000] + bytes(100) + content[9100:],
        lambda content: b"",
        lambda content: b"chr1\t5\t41\tN\t1000\t+\n",
        lambda content: b"@SQ\tSN:chr1\tLN:700\nr\t0\tchr1\t5\t60\t9M\t*\t0\t0\t*\t*\nr\t0\tchr",
    ],
    ids=["half", "no end marker", "short block", "garbled", "empty", "BED", "half a SAM"],
)
def test_damaged_reads_are_named_and_leave_no_track(bam, tmp_path, damage):
    (tmp_path / "damaged.bam").write_bytes(damage(bam.read_bytes()))
    with pytest.raises(InputError, match=r"damaged\.bam .*cut off"):
        by_us([bam, tmp_path / "damaged.bam"], tmp_path)
    assert not any((tmp_path / "tracks").iterdir())


def test_a_bam_that_ends_inside_a_read_is_refused(bam, tmp_path):
    with pysam.BGZFile(str(tmp_path / "short.bam"), "wb") as file:
        file.write(gzip.decompress(bam.read_bytes())[:-10])
    with pytest.raises(InputError, match="cut off in the middle of a read"):
        by_us([tmp_path / "short.bam"], tmp_path)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [([], "there are none"), ([("chr1", 5, 0, 3, "9M")], "1 filtered by mapping quality")],
)
def test_no_read_left_is_explained(tmp_path, rows, reason):
    with pytest.raises(InputError, match=rf"no read is left \({reason}\)"):
        by_us([write_reads(tmp_path / "reads.bam", rows)], tmp_path)
    assert not any((tmp_path / "tracks").iterdir())


def by_samtools_and_bedtools(path, contigs):
    if not (shutil.which("samtools") and shutil.which("bedtools")):
        pytest.skip("the samtools and bedtools programs are not installed")

    def output(*command, stdin=None):
        return subprocess.run(command, input=stdin, capture_output=True, check=True).stdout

    filtered = output("samtools", "view", "-u", "-F", "780", "-q", "30", path)
    ordered, strands = output("samtools", "sort", "-u", stdin=filtered), []
    for strand in "+-":
        command = f"bedtools genomecov -5 -bg -strand {strand} -ibam stdin"
        rows = map(str.split, output(*command.split(), stdin=ordered).decode().splitlines())
        strands.append(
            {
                (contig, base): int(count)
                for contig, start, end, count in rows
                for base in range(int(start), int(end))
                if contig in contigs.names
            }
        )
    return strands


def test_tracks_equal_those_of_samtools_and_bedtools(bam, tmp_path):
    assert by_samtools_and_bedtools(bam, GENOME) == by_us([bam], tmp_path)[0]


def test_real_paired_reads_equal_a_plain_count(real_data, tmp_path):
    path = real_data / "encode-alignments/rep1-R1.subsampled.67.merged.nodup.bam"
    contigs = Contigs(reads.read_contigs(path))
    tracks, fates = by_us([path], tmp_path, contigs)
    assert tracks == by_pysam([path], contigs)
    assert fates["kept and paired"] == fates["kept"] > 0


def test_tracks_equal_encodes_own_on_chr19(real_data, tmp_path):
    stem = real_data / "encode-alignments/rep1.subsampled.25.merged.nodup"
    path = stem.with_name(f"{stem.name}.bam")
    tracks, _ = by_us([path], tmp_path, Contigs(reads.read_contigs(path)))
    ours = [Counter({key: n for key, n in track.items() if key[0] == "chr19"}) for track in tracks]
    assert ours == [counts_in(f"{stem}.{strand}.bigwig") for strand in ("positive", "negative")]
    assert [strand.total() for strand in ours] == [15_689, 15_535]


keys = st.integers(0, 30) | st.integers(0, 2**40)


@given(parts=st.lists(st.lists(keys, max_size=40), max_size=8), at_once=st.integers(1, 60))
def test_count_keys_equals_a_counter(tmp_path_factory, parts, at_once):
    arrays = (np.array(part, np.int64) for part in parts)
    counted = count_keys(arrays, tmp_path_factory.mktemp("runs"), at_once)
    pairs = [pair for part in counted for pair in zip(*part, strict=True)]
    assert pairs == sorted(Counter(key for part in parts for key in part).items())


@pytest.mark.parametrize("order", [np.sort, np.asarray])
def test_count_keys_holds_few_keys_at_once(tmp_path, order):
    everything = order(np.random.default_rng(0).integers(200_000, size=100_000))
    parts = list(count_keys(np.split(everything, 100), tmp_path, 4096))
    assert np.array_equal(np.concatenate(parts, 1), np.unique(everything, return_counts=True))
    assert max(len(keys) for keys, _ in parts) < 2 * 4096


def write_bigwig(path, rows, contigs=HEADER):
    with pyBigWig.open(str(path), "w") as file:
        file.addHeader(list(contigs.items()))
        for contig, start, end, value in rows:
            file.addEntries([contig], [start], ends=[end], values=[float(value)])
    return path


@pytest.mark.parametrize("chunk", [7, 2**22])
def test_packed_signal_holds_the_bigwigs_values(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(bigwig, "_CHUNK", chunk)
    plus = [("chr10", 0, 2, 3), ("chrEBV", 1, 2, 9), ("chr1", 699, 700, 1), ("chr2", 5, 16, 2)]
    minus = [("chr10", 4, 5, 0), ("chr2", 0, 1, -4), ("chr2", 899, 900, -70_000)]
    tracks = [write_bigwig(tmp_path / "+.bw", plus), write_bigwig(tmp_path / "-.bw", minus)]
    write_packed_signal(tmp_path / "signal", bigwig.read_counts(tracks, GENOME, True))
    expected = np.zeros((2, GENOME.size))
    expected[0, 900:902], expected[0, -1], expected[0, 5:16] = 3, 1, 2
    expected[1, 0], expected[1, 899] = 4, 70_000
    starts = np.random.default_rng(0).permutation(GENOME.size - 9)
    windows = PackedSignal(tmp_path / "signal", GENOME.size, 2).windows(starts, 10)
    assert np.array_equal(windows, [expected[:, start : start + 10] for start in starts])


def test_a_control_may_be_normalised(tmp_path):
    track = write_bigwig(tmp_path / "track.bw", [("chr2", 3, 4, 0.25)])
    ((keys, counts),) = bigwig.read_counts([track], GENOME, False)
    assert (keys.tolist(), counts.tolist()) == ([3], [0.25])


@pytest.mark.parametrize(
    ("rows", "whole_numbers", "message"),
    [
        ([("chr1", 3, 4, 1), ("chr1", 8, 9, 0.25)], True, "chr1:8 is 0.25.*raw counts"),
        ([("chr1", 3, 4, np.inf)], False, "chr1:3 is inf"),
        ([("chr1", 3, 4, 2), ("chr2", 8, 9, -3)], True, "both signs"),
        ([("chr1", 3, 4, 0.4), ("chr1", 8, 9, -0.7)], False, "both signs"),
        ([("chrEBV", 3, 4, 1)], True, "no signal on the genome"),
    ],
)
def test_a_bigwig_that_is_not_counts_is_refused(tmp_path, rows, whole_numbers, message):
    track = write_bigwig(tmp_path / "track.bw", rows)
    with pytest.raises(InputError, match=rf"track\.bw.*{message}"):
        write_packed_signal(tmp_path / "signal", bigwig.read_counts([track], GENOME, whole_numbers))
    assert list(tmp_path.iterdir()) == [track]


@pytest.mark.parametrize("kept", [0, 0.01, 0.5])
def test_a_cut_off_bigwig_is_named(tmp_path, kept):
    track = write_bigwig(tmp_path / "track.bw", [("chr1", i, i + 1, i) for i in range(600)])
    content = track.read_bytes()
    track.write_bytes(content[: int(kept * len(content))])
    with pytest.raises(InputError, match=r"track\.bw is cut off, or is not a bigWig"):
        list(bigwig.read_counts([track], GENOME, True))


def test_real_bigwigs_pack_to_the_signal_of_their_reads(real_data, tmp_path):
    folder = real_data / "reb1-chipexo-yeast"
    contigs = Contigs.read(folder / "genome.chrom.sizes")
    ours = [tmp_path / "plus.bw", tmp_path / "minus.bw"]
    assert write_tracks([folder / "reb1.bam"], contigs, ours, ReadFilter())["kept"] == 902_048
    theirs = [folder / "reb1.5p.plus.bw", folder / "reb1.5p.minus.bw"]
    for name, tracks in (("ours", ours), ("theirs", theirs)):
        write_packed_signal(tmp_path / name, bigwig.read_counts(tracks, contigs, True))
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()


@pytest.mark.parametrize("wrong", ["reads.bam", "track.bw"])
def test_headers_show_a_file_of_another_assembly(bam, tmp_path, wrong):
    GENOME.write(tmp_path / "contigs")
    sizes = {name: {"chr1": 700 + (name == wrong)} for name in ("reads.bam", "track.bw")}
    more = write_reads(tmp_path / "reads.bam", [], contigs=sizes["reads.bam"])
    track = write_bigwig(tmp_path / "track.bw", [("chr1", 0, 1, 1)], sizes["track.bw"])
    with pytest.raises(InputError, match=f"{wrong}: contig 'chr1' is 701 bases long"):
        check_headers(Files(tmp_path / "contigs", (bam, more), (track,)))


def test_zoom_levels_are_coarse_and_agree_with_the_counts(tmp_path):
    sizes, track = {"chr1": 300_000}, tmp_path / "track.bw"
    starts = np.random.default_rng(0).integers(0, 299_000, 3000)
    bam = write_reads(tmp_path / "r.bam", [("chr1", s, 0, 60, "36M") for s in starts], "wb", sizes)
    write_tracks([bam], Contigs(sizes), [track], PAPERS_FILTER)
    with pyBigWig.open(str(track)) as file:
        assert file.header()["nLevels"] == len([4096, 16_384, 65_536, 262_144])
        assert file.stats("chr1", type="mean") == pytest.approx([3000 / len(set(starts))])
