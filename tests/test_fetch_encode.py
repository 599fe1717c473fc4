"""From accession to manifest to files: on the portal's recorded replies, and on made-up ones."""

import json
from dataclasses import replace

import pytest
from loopback import portal_experiment, portal_file, serving

from seqprior.errors import InputError
from seqprior.fetch.addresses import Address
from seqprior.fetch.ena import run_entries
from seqprior.fetch.encode import resolve_experiment
from seqprior.fetch.experiments import fetch_peaks, fetch_reads
from seqprior.fetch.manifest import Entry, read_manifest, write_manifest
from seqprior.fetch.transfer import get_json
from seqprior.settings import Downloads

FAST = Downloads(requests_per_second=10_000, first_wait=0)
ALL = {"reads", "control", "peaks"}
READS, OPTIMAL = "unfiltered alignments", "optimal IDR thresholded peaks"


@pytest.fixture
def site():
    with serving() as site:
        yield site


@pytest.fixture
def recorded(site, real_data):
    """The recorded replies, byte for byte. Their controls' were not recorded, and are made up."""
    for reply in (real_data / "encode-portal").glob("ENCSR*.json"):
        site.files[f"/encode/experiments/{reply.stem}/?format=json"] = reply.read_bytes()
        files = [portal_file(f"CONTROL_{one}", READS, assembly=one) for one in ("hg19", "GRCh38")]
        for control in json.loads(reply.read_bytes())["possible_controls"]:
            site.add_experiment(portal_experiment(control["accession"], files))
    return real_data / "encode-portal"


def manifest(site, accession, assembly="GRCh38", needed=ALL):
    def get(name):
        return get_json(f"{site.url}/encode/experiments/{name}/?format=json", FAST)

    return resolve_experiment(accession, assembly, needed, get)


def by_role(entries):
    roles = dict.fromkeys(entry.role for entry in entries)
    return {role: " ".join(e.accession for e in entries if e.role == role) for role in roles}


def chosen(site, files, needed=("reads", "peaks"), **fields):
    site.add_experiment(portal_experiment("ENCSR001AAA", files, **fields))
    return by_role(manifest(site, "ENCSR001AAA", needed=needed))


def addresses(site):
    return {"encode": Address(f"{site.url}/encode")}


@pytest.mark.parametrize(
    ("accession", "assembly", "reads", "peaks", "relaxed"),
    [
        ("ENCSR635OSG", "GRCh38", "ENCFF245EJX ENCFF283OMH", "ENCFF315BSV", "ENCFF429VMY"),
        ("ENCSR635OSG", "hg19", "ENCFF170SUW ENCFF396XHE", "ENCFF233DOW", "ENCFF654DFC"),
        ("ENCSR380KNE", "GRCh38", "ENCFF337VMP ENCFF957EXS", "ENCFF841QIW", "ENCFF484BIT"),
        ("ENCSR741GJT", "hg19", "ENCFF989STM", "ENCFF439TNB", "ENCFF726VQV"),
    ],
)
def test_recorded_replies(site, recorded, accession, assembly, reads, peaks, relaxed):
    assert by_role(manifest(site, accession, assembly)) == {
        "reads": reads,
        "peaks": peaks,
        "relaxed_peaks": relaxed,
        "control": f"CONTROL_{assembly}",
    }


def test_a_recorded_file_arrives_with_the_recorded_md5(site, recorded, tmp_path):
    entries = manifest(site, "ENCSR635OSG", "hg19")
    (peaks,) = (entry for entry in entries if entry.role == "peaks")
    content = (recorded / "ENCFF233DOW.bed.gz").read_bytes()
    assert (peaks.size, peaks.status, peaks.experiment) == (len(content), "released", "ENCSR635OSG")
    assert entries[-1].experiment == "ENCSR221IDN"
    write_manifest(tmp_path / "all.tsv", entries)
    assert read_manifest(tmp_path / "all.tsv") == entries

    site.redirects["/encode/files/ENCFF233DOW/@@download/ENCFF233DOW.bed.gz"] = "/signed"
    site.files["/signed"] = content
    write_manifest(tmp_path / "m.tsv", [peaks])
    fetch_peaks(tmp_path / "m.tsv", tmp_path / "peaks", tmp_path / "relaxed", addresses(site), FAST)
    assert (tmp_path / "peaks").read_bytes() == (tmp_path / "relaxed").read_bytes() == content


def test_the_recorded_revoked_files_are_not_taken_when_nothing_else_is_left(site, recorded):
    record = json.loads((recorded / "ENCSR380KNE.json").read_bytes())
    record["files"] = [file for file in record["files"] if file["file_format"] != "bed"]
    site.add_experiment(record)
    with pytest.raises(InputError, match=r"no analysis with usable peaks.*ENCFF\w+: revoked"):
        manifest(site, "ENCSR380KNE", "hg19")


def two_analyses():
    old = {"analyses": ["/analyses/OLD/"], "status": "archived", "date_created": "2016"}
    new = {"analyses": [{"@id": "/analyses/NEW/"}]}
    return [
        portal_file("OLD_BAM", READS, **old),
        portal_file("OLD_PEAKS", OPTIMAL.lower(), **old),
        portal_file("NEW_BAM", READS, **new),
        portal_file("ONE_REPLICATE", "IDR thresholded peaks", **new, date_created="2021"),
        portal_file("NEW_PEAKS", "IDR thresholded peaks", **new, preferred_default=True),
        portal_file("RANKED", "IDR ranked peaks", **new),
    ]


OLD = {"reads": "OLD_BAM", "peaks": "OLD_PEAKS"}
NEW = {"reads": "NEW_BAM", "peaks": "NEW_PEAKS", "relaxed_peaks": "RANKED"}


def test_files_come_from_one_analysis_the_default_or_else_the_released(site):
    assert chosen(site, two_analyses()) == NEW
    assert {entry.analysis for entry in manifest(site, "ENCSR001AAA")} == {"NEW"}
    assert chosen(site, two_analyses(), default_analysis="/analyses/OLD/") == OLD


def test_an_analysis_may_list_its_files_or_be_revoked(site):
    files = [{**file, "analyses": []} for file in two_analyses()]
    analyses = [
        {"@id": "/analyses/OLD/", "status": "archived", "files": [f["@id"] for f in files[:2]]},
        {"@id": "/analyses/NEW/", "status": "revoked", "files": [f["@id"] for f in files[2:]]},
    ]
    assert chosen(site, files, analyses=analyses) == OLD


@pytest.mark.parametrize("fault", [{"status": "revoked"}, {"restricted": True}])
def test_an_archived_analysis_is_used_whole_if_the_new_one_lacks_a_usable_file(site, fault):
    files = two_analyses()
    files[2] |= fault
    assert chosen(site, files) == OLD


def test_reprocessed_reads_count_once(site):
    runs = [portal_file(name, "reads", file_type="fastq", assembly=None) for name in "AB"]
    bams = [
        portal_file("FIRST", READS, derived_from=["/files/A/"], date_created="2016"),
        portal_file("AGAIN", READS, derived_from=["/files/A/", "/files/GENOME/"]),
        portal_file("OTHER", READS, derived_from=["/files/B/"]),
        portal_file("FILTERED", "alignments", derived_from=["/files/AGAIN/"]),
    ]
    assert chosen(site, runs + bams, ["reads"]) == {"reads": "AGAIN OTHER"}


@pytest.mark.parametrize(
    ("file", "fields", "message"),
    [
        ({"status": "revoked"}, {}, r"usable reads on GRCh38.* BAM: revoked, and never used"),
        ({}, {"status": "revoked"}, "ENCSR001AAA is revoked"),
        ({"assembly": "mm10"}, {"assembly": ["mm10"]}, r"on GRCh38 \(its assemblies: mm10\)"),
        ({}, {"assay_term_name": "RNA-seq"}, "is RNA-seq, but `encode:` takes ChIP-seq or DNase"),
        ({"output_type": None}, {}, "not as expected"),
    ],
)
def test_what_is_refused(site, file, fields, message):
    with pytest.raises(InputError, match=message):
        chosen(site, [portal_file("BAM", READS) | file], ["reads"], **fields)


def test_an_unknown_accession(site):
    with pytest.raises(InputError, match=r"ENCSR999ZZZ.*404"):
        manifest(site, "ENCSR999ZZZ")


def test_a_revoked_control_is_passed_over_and_never_silently_missing(site, tmp_path):
    site.add_experiment(portal_experiment("BAD", [portal_file("X", READS)], status="revoked"))
    site.add_experiment(portal_experiment("GOOD", [portal_file("INPUT", READS)]))
    assert chosen(site, two_analyses(), ALL, controls=["BAD", "GOOD"])["control"] == "INPUT"
    with pytest.raises(InputError, match=r"no usable control. BAD is revoked.*`control: none`"):
        chosen(site, two_analyses(), ALL, controls=["BAD"])
    write_manifest(tmp_path / "m.tsv", manifest(site, "ENCSR001AAA", needed=["peaks"]))
    with pytest.raises(InputError, match=r"BAD \(control\) is unavailable"):
        fetch_reads(tmp_path / "m.tsv", "control", tmp_path / "control", addresses(site), FAST)


def test_a_folder_of_reads_appears_whole_and_nothing_is_fetched_twice(site, tmp_path, caplog):
    files = [portal_file(name, READS, status="archived") for name in "AB"]
    for file in files:
        site.add_file(file, file["accession"].encode())
    chosen(site, files, ["reads"])
    write_manifest(tmp_path / "m.tsv", manifest(site, "ENCSR001AAA", needed=["reads"]))
    arguments = tmp_path / "m.tsv", "reads", tmp_path / "reads", addresses(site), FAST
    site.faults[f"/encode{files[1]['href']}"] = [404]
    with pytest.raises(InputError, match="404"):
        fetch_reads(*arguments)
    assert not (tmp_path / "reads").exists()
    fetch_reads(*arguments)
    assert {f.name: f.read_text() for f in (tmp_path / "reads").iterdir()} == {
        "A.bam": "A",
        "B.bam": "B",
    }
    assert site.requests.count((f"/encode{files[0]['href']}", None)) == 1
    assert "A is archived" in caplog.text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"status": "revoked"}, r"A \(reads\) is revoked"),
        ({"md5": ""}, "line 2: a file needs its md5"),
        ({"role": "read"}, "line 2: the role is 'read'"),
        ({"role": "peaks"}, "lists no reads"),
    ],
)
def test_a_kept_manifest_is_checked_before_any_request(site, tmp_path, change, message):
    entry = Entry("reads", "ENCSR001AAA", "released", "A", md5="0" * 32, file="encode:A.bam")
    write_manifest(tmp_path / "m.tsv", [replace(entry, **change)])
    with pytest.raises(InputError, match=message):
        fetch_reads(tmp_path / "m.tsv", "reads", tmp_path / "reads", addresses(site), FAST)
    assert not site.requests


def test_a_sequencing_run_has_one_or_two_files():
    paired = {"fastq_ftp": "h/v/1.fq.gz;h/v/2.fq.gz", "fastq_md5": "a;b", "fastq_bytes": "5;6"}
    assert [(e.file, e.md5, e.size) for e in run_entries("SRR000001", [paired])] == [
        ("ena_files:v/1.fq.gz", "a", 5),
        ("ena_files:v/2.fq.gz", "b", 6),
    ]
    for report in ([], [dict.fromkeys(paired, "")]):
        with pytest.raises(InputError, match="no FASTQ file for SRR000001"):
            run_entries("SRR000001", report)
