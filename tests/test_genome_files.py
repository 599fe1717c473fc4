"""FASTA and peak files as users have them, and the matching of contigs between files."""

import bz2
import gzip

import numpy as np
import pysam
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqprior.bases import decode, encode, reverse_complement
from seqprior.errors import InputError
from seqprior.genome.contigs import Contigs
from seqprior.genome.fasta import pack_genome
from seqprior.genome.packed import PackedSequence
from seqprior.genome.peaks import ambiguous_peaks, read_peaks

FASTA = ">chr1 the first\nACGTACGTNN\nacgtRYacgt\nAC\n>chr2\nGGGGCCCCTT\nTT\n"
CONTIGS = Contigs({"chr1": 250_000_000, "chr2": 5000})
PEAKS = (
    "chr2\t300\t520\tb\t0\t.\t3.5\t-1\t2.5\t17\nchr1\t1000000\t1000400\ta\t0\t.\t8\t-1\t30\t120\n"
)


def with_bgzip(content, folder):
    with pysam.BGZFile(str(folder / "bgzipped"), "wb") as file:
        file.write(content)
    return (folder / "bgzipped").read_bytes()


#: Ways to save any text, each from its bytes to the file's.
SAVED = {
    "plain": lambda content, folder: content,
    "windows": lambda content, folder: b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"),
    "old mac": lambda content, folder: content.replace(b"\n", b"\r"),
    "no final newline": lambda content, folder: content.rstrip(),
    "blank lines": lambda content, folder: b"\n" + content.replace(b"\n", b" \n\n"),
    "gzip": lambda content, folder: gzip.compress(content),
    "bgzip": with_bgzip,
    "bzip2": lambda content, folder: bz2.compress(content),
}


def saved(folder, content, name="my file"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def packed(path, folder):
    pack_genome(path, folder / "sequence", folder / "contigs")
    contigs, sequence = Contigs.read(folder / "contigs"), PackedSequence(folder / "sequence")
    assert len(sequence.codes) == contigs.size
    spans = zip(contigs.names, contigs.offsets, contigs.lengths, strict=True)
    return {name: decode(sequence.windows(start, length)) for name, start, length in spans}


def intervals(peaks):
    indices, starts = CONTIGS.locate(peaks.starts)
    columns = starts, starts + peaks.ends - peaks.starts, starts + peaks.summits - peaks.starts
    return [(CONTIGS.names[i], *row) for i, *row in zip(indices, *columns, strict=True)]


def test_letters_and_their_complements():
    assert encode(b"ACGTacgtNnRy-").tolist() == [0, 1, 2, 3] * 2 + [4] * 5
    assert decode(reverse_complement(encode(b"AACGNT"))) == "ANCGTT"


@pytest.mark.parametrize("way", SAVED)
def test_fasta_however_it_is_saved(tmp_path, way):
    path = saved(tmp_path, SAVED[way](FASTA.encode(), tmp_path))
    assert packed(path, tmp_path) == {"chr1": "ACGTACGTNNACGTNNACGTAC", "chr2": "GGGGCCCCTTTT"}


@pytest.mark.parametrize("chunk", range(1, 50, 3))
def test_fasta_wherever_a_chunk_ends(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr("seqprior.genome.text._CHUNK", chunk)
    path = saved(tmp_path, FASTA + ">empty\n>last > one\nT")
    expected = {"chr1": "ACGTACGTNNACGTNNACGTAC", "chr2": "GGGGCCCCTTTT", "last": "T"}
    assert packed(path, tmp_path) == expected


def test_a_real_genome_equals_htslibs_reading(tmp_path, real_data):
    path = real_data / "reb1-chipexo-yeast/genome.fa.gz"
    with pysam.FastaFile(str(path)) as file:
        assert packed(path, tmp_path) == {name: file[name].upper() for name in file.references}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no sequence"),
        (">chr1\n>chr2\n", "holds no sequence"),
        ("chr1\t1000\n", "does not start with '>name'"),
        (">chr1\nAC\n>chr1 again\nAC\n", "'>chr1 again' is empty or used twice"),
        (">\nAC\n", "empty or used twice"),
        (">p53\nMEEPQ\n", "'p53' holds 'E'"),
        (">chr1\nAC\N{NO-BREAK SPACE}GT\n", r"'chr1' holds '\\xa0'"),
        (FASTA.encode("utf-16"), "not UTF-8"),
        (gzip.compress(FASTA.encode())[:-12], "cut off"),
    ],
)
def test_a_bad_fasta_is_explained_and_leaves_nothing(tmp_path, content, message):
    path = saved(tmp_path, content)
    with pytest.raises(InputError, match=f"my file.*{message}"):
        packed(path, tmp_path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: PEAKS.encode(),
        lambda whole: whole[:10] + b"\xff" * 20 + whole[30:],
        lambda whole: whole[:-8] + bytes(8),
    ],
    ids=["unpacked by a browser", "garbled", "wrong checksum"],
)
def test_a_damaged_archive_is_explained(tmp_path, damage):
    path = saved(tmp_path, damage(gzip.compress(PEAKS.encode())), "peaks.bed.gz")
    with pytest.raises(InputError, match=r"peaks\.bed\.gz cannot be read"):
        read_peaks(path, CONTIGS)


@pytest.mark.parametrize("way", SAVED)
def test_peaks_however_they_are_saved(tmp_path, way):
    peaks = read_peaks(saved(tmp_path, SAVED[way](PEAKS.encode(), tmp_path)), CONTIGS)
    assert intervals(peaks) == [("chr1", 1_000_000, 1_000_400, 1_000_120), ("chr2", 300, 520, 317)]
    assert peaks.notes == {}


@pytest.mark.parametrize(
    "text",
    [
        'track type=narrowPeak name="a b"\nbrowser hide all\n# comment\n' + PEAKS,
        "Reb1 peaks\n\nchrom\tstart\tend\n" + PEAKS,
        PEAKS.replace("\t", "  "),
        PEAKS.replace("\t", ",") + ",,,,,,,,,\n",
        PEAKS.replace("\t", ";").replace(".5", ",5"),
        PEAKS.replace("chr1", '"chr1"').replace("\ta\t", '\t"a, b"\t'),
        PEAKS.replace("\ta\t", "\tmy peak\t").replace("\tb\t", "\t\t"),
        PEAKS.replace("chr", ""),
        PEAKS.replace("1000000", "1e+06"),
        PEAKS.replace("1000400", "1.000400000000000000e+06"),
        PEAKS.replace("1000400", "1.000400E+06"),
        PEAKS.replace("\t300\t", "\t300.0\t"),
        PEAKS.replace("\n", "\t3.2\t4.1\t100\t200\n"),
    ],
)
def test_peaks_however_they_are_spelled(tmp_path, text):
    peaks = read_peaks(saved(tmp_path, text), CONTIGS)
    assert intervals(peaks) == [("chr1", 1_000_000, 1_000_400, 1_000_120), ("chr2", 300, 520, 317)]
    assert peaks.rows["significance"].tolist() == [30, 2.5]


@pytest.mark.parametrize(
    "rest",
    ["", "\tp\t0\t+", "\tp\t0\t.\t1\t1\t1\t-1", "\tp\t0\t+\t300\t521\t0\t2\t10,20,\t0,201,"],
    ids=["BED3", "BED6", "summit -1", "BED12"],
)
def test_a_peak_without_a_summit_gets_its_midpoint(tmp_path, rest):
    peaks = read_peaks(saved(tmp_path, f"chr2\t300\t521{rest}\n"), CONTIGS)
    assert intervals(peaks) == [("chr2", 300, 521, 410)]
    assert peaks.notes == {"no summit given: midpoint used": 1}


def test_a_stray_summit_is_no_fault_where_only_intervals_are_needed(tmp_path):
    file = saved(tmp_path, "chr2\t300\t520\tp\t0\t.\t1\t1\t7\t-12\n")
    peaks = read_peaks(file, CONTIGS, summits=False)
    assert intervals(peaks) == [("chr2", 300, 520, 410)] and peaks.rows["significance"] == [7]


def test_dropped_and_clipped_peaks_are_counted_and_lines_are_kept(tmp_path):
    rest = "\tp\t0\t.\t1\t1\t1\t150\n"
    text = (
        f"# peaks\nchrEBV\t0\t200{rest}chr2\t4900\t5100{rest}chr1_KI270706v1_random\t0\t200{rest}"
    )
    peaks = read_peaks(saved(tmp_path, text), CONTIGS)
    assert intervals(peaks) == [("chr2", 4900, 5000, 4999)]
    assert peaks.rows["line"].tolist() == [3]
    assert peaks.notes == {
        "dropped: on an accessory contig that the genome lacks": 2,
        "clipped at the contig's end": 1,
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chr3\t1\t2", "contig 'chr3' is not in the genome, which has chr1, chr2"),
        ("chr2\t5", "at least a contig, a start and an end"),
        ("chr2\t9\t9", r"start \(9\) must be"),
        ("chr2\t-1\t9", r"start \(-1\) must be"),
        ("chr2\t5000\t5100", "different assemblies"),
        ("chr2\t1.5\t9", "the start is '1.5'"),
        ("chr2\t1.5e+00\t9", "the start is '1.5e"),
        ("chr2\t1\t1,200", "the end is '1,200'"),
        ("chr1\t1.23E+08\t123456999", "the start is '1.23E"),
        ("chr1\t1.23457e+08\t123457200", "the start is '1.23457e"),
        ("chr2\t300\t520\tp\t0\t.\t1\t1\t1\t410", r"summit \(410\) is outside the peak"),
    ],
)
def test_a_bad_peak_is_named_by_file_and_line(tmp_path, line, message):
    with pytest.raises(InputError, match=f"my file, line 3: .*{message}"):
        read_peaks(saved(tmp_path, f"{PEAKS}{line}\n"), CONTIGS)


@pytest.mark.parametrize("text", ["", "chrom\tstart\tend\n", "peak1\tchr2\t300\t520\n"])
def test_a_file_without_peaks_is_explained(tmp_path, text):
    with pytest.raises(InputError, match=r"holds no peaks.* in that order"):
        read_peaks(saved(tmp_path, text), CONTIGS)


def test_real_peaks_equal_a_plain_reading(real_data):
    folder = real_data / "hg19-chr20-chrX"
    contigs, path = (
        Contigs.read(folder / "genome.chrom.sizes"),
        folder / "peaks/GATA2.narrowPeak.gz",
    )
    offsets = dict(zip(contigs.names, contigs.offsets, strict=True))
    rows = [line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
    summits = [offsets[row[0]] + int(row[1]) + int(row[9]) for row in rows]
    assert sorted(read_peaks(path, contigs).summits) == sorted(summits)


spans = st.lists(st.tuples(st.integers(0, 60), st.integers(1, 25)), min_size=1, max_size=6)


@given(peaks=spans, queries=spans)
def test_overlap_needs_a_shared_base(tmp_path_factory, peaks, queries):
    text = "".join(f"chr1\t{start}\t{start + size}\n" for start, size in peaks)
    read = read_peaks(saved(tmp_path_factory.getbasetemp(), text), CONTIGS)
    covered = {start + i for start, size in peaks for i in range(size)}
    starts, sizes = np.array(queries).T
    expected = [not covered.isdisjoint(range(start, start + size)) for start, size in queries]
    assert read.overlap(starts, starts + sizes).tolist() == expected


def test_ambiguous_peaks_are_the_best_of_those_apart_from_confident_ones(tmp_path):
    confident = read_peaks(saved(tmp_path, "chr1\t100\t200\n"), CONTIGS)
    significances = {0: 5, 199: 99, 200: 7, 400: 1, 600: 6}
    text = "".join(
        f"chr1\t{s}\t{s + 100}\t.\t0\t.\t0\t0\t{q}\t5\n" for s, q in significances.items()
    )
    relaxed = read_peaks(saved(tmp_path, text), CONTIGS)
    assert ambiguous_peaks(relaxed, confident, 3).starts.tolist() == [0, 200, 600]
    assert len(ambiguous_peaks(relaxed, confident, 0)) == 0


def test_contigs_match_by_name_with_or_without_chr(tmp_path):
    contigs = Contigs({"chr1": 100, "chrX": 50, "chrM": 16})
    header = {"MT": 16, "X": 50, "EBV": 9, "Chr1": 100}
    assert contigs.match(header, tmp_path).tolist() == [2, 1, -1, 0]
    assert contigs.match({"1": 7, "chr1": 100, "chrM": 18}, tmp_path).tolist() == [-1, 0, -1]


def test_an_alias_of_two_contigs_matches_neither():
    contigs = Contigs({"chr1": 100, "1": 50})
    assert [contigs.find(name) for name in ("chr1", "1", "Chr1")] == [0, 1, None]


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ({"chr2": 5001}, "'chr2' is 5,001 bases long, but 5,000 in the genome"),
        ({"NC_000001.11": 9}, r"\(NC_000001.11\) is in the genome \(chr1, chr2\)"),
    ],
)
def test_another_genomes_header_is_refused(header, message):
    with pytest.raises(InputError, match=f"reads.bam: .*{message}"):
        CONTIGS.match(header, "reads.bam")


def test_positions_past_32_bits_are_located():
    indices, coordinates = Contigs({"a": 2**32, "b": 5}).locate(2**32 + np.array([-1, 0, 4]))
    assert (indices.tolist(), coordinates.tolist()) == ([0, 1, 1], [2**32 - 1, 0, 4])
