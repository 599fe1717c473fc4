"""Downloads, from a server on loopback that fails in each of the usual ways."""

import hashlib
import time

import pytest
from loopback import CUT, serving
from miniature import tar

from seqprior.errors import InputError
from seqprior.fetch.addresses import Address, Remote, resolve
from seqprior.fetch.archives import fetch_members
from seqprior.fetch.transfer import fetch, get_json
from seqprior.settings import Downloads

CONTENT = bytes(range(256)) * 4
MD5 = hashlib.md5(CONTENT).hexdigest()
SETTINGS = Downloads(parallel=4, requests_per_second=8, attempts=4, first_wait=2)
PAUSE = 0.5


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds of each sleep, which is not slept."""
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    return waits


@pytest.fixture
def site():
    with serving() as site:
        site.files["/file"] = CONTENT
        yield site


@pytest.fixture
def download(site, tmp_path):
    def run(path="/file", md5=MD5, settings=SETTINGS):
        fetch(Remote(site.url + path, md5), tmp_path / "out", settings)
        assert [file.name for file in tmp_path.iterdir()] == ["out"]
        return (tmp_path / "out").read_bytes()

    return run


def test_a_404_is_named_and_not_retried(site, download, tmp_path):
    with pytest.raises(InputError, match=r"/absent: the server answered 404\. .*mirror"):
        download("/absent")
    assert len(site.requests) == 1
    assert not list(tmp_path.iterdir())


def test_a_307_is_followed_and_asked_for_again_on_resuming(site, download):
    site.redirects["/portal"], site.faults["/file"] = "/file", [CUT]
    assert download("/portal") == CONTENT
    assert [path for path, _ in site.requests] == ["/portal", "/file"] * 2


@pytest.mark.parametrize("status", [429, 503])
def test_retries_back_off_and_every_request_keeps_to_the_rate(site, download, waits, status):
    site.faults["/file"] = [status] * 3
    assert download() == CONTENT
    assert waits == [PAUSE, 2, PAUSE, 4, PAUSE, 8, PAUSE]


def test_the_wait_that_a_429_asks_for_is_kept(site, download, waits):
    site.faults["/file"], site.retry_after = [429], 30
    assert download() == CONTENT
    assert waits == [PAUSE, 30, PAUSE]


def test_the_default_rate_is_under_the_portals_ten_a_second():
    assert Downloads().requests_per_second < 10


@pytest.mark.parametrize("md5", [MD5, None])
def test_a_cut_connection_resumes_where_it_stopped(site, download, md5):
    site.faults["/file"] = [CUT, CUT]
    assert download(md5=md5) == CONTENT
    assert [asked for _, asked in site.requests] == [None, "bytes=512-", "bytes=768-"]


def test_attempts_that_get_further_do_not_count(site, download):
    site.faults["/file"] = [CUT] * 7
    assert download() == CONTENT


def test_a_server_that_always_breaks_off_and_cannot_resume_is_given_up(site, download):
    site.faults["/file"], site.resumes = [CUT] * 99, False
    with pytest.raises(InputError, match="last of 4 attempts"):
        download()
    assert len(site.requests) == 5


def test_a_later_run_resumes_and_until_then_there_is_no_file(site, download, tmp_path):
    site.faults["/file"] = [CUT, 503]
    with pytest.raises(InputError, match="running again resumes"):
        download(settings=Downloads(attempts=1))
    assert not (tmp_path / "out").exists()
    assert download() == CONTENT
    assert site.requests[-1] == ("/file", "bytes=512-")


def test_a_server_that_cannot_resume_is_asked_for_everything(site, download):
    site.faults["/file"], site.resumes = [CUT], False
    assert download() == CONTENT


def test_a_file_that_changed_in_between_is_fetched_anew(site, download):
    site.faults["/file"] = [CUT, 412]
    assert download(md5=None) == CONTENT
    assert site.requests[-1] == ("/file", None)


def test_a_run_that_was_killed_after_the_last_byte_is_completed(site, download, tmp_path):
    (tmp_path / f".partial.{MD5[:8]}.out").write_bytes(CONTENT)
    assert download() == CONTENT


def test_a_wrong_md5_leaves_nothing(download, tmp_path):
    with pytest.raises(InputError, match=f"/file has the md5 {MD5}, where 0{{32}} is expected"):
        download(md5="0" * 32)
    assert not list(tmp_path.iterdir())


def test_a_local_copy_is_checked_and_linked(tmp_path):
    (tmp_path / "copy").write_bytes(CONTENT)
    with pytest.raises(InputError, match="has the md5"):
        fetch(Remote(str(tmp_path / "copy"), "0" * 32), tmp_path / "out", SETTINGS)
    fetch(Remote(str(tmp_path / "copy"), MD5), tmp_path / "out", SETTINGS)
    assert (tmp_path / "out").readlink() == tmp_path / "copy"


def test_json_is_retried_whole_and_a_web_page_is_refused(site):
    site.files["/json"], site.faults["/json"] = b'{"a": [1, 2, 3]}', [CUT, 429]
    assert get_json(f"{site.url}/json", SETTINGS) == {"a": [1, 2, 3]}
    site.files["/json"] = b"<html>"
    with pytest.raises(InputError, match="not JSON"):
        get_json(f"{site.url}/json", SETTINGS)


def test_an_archive_is_kept_only_while_a_member_is_missing(site, tmp_path):
    site.files["/a.tar.gz"] = tar({"./d/x": b"x", "wrap/d/y": b"y", "../d/unasked": b"z"})
    remote, archive = Remote(f"{site.url}/a.tar.gz"), tmp_path / "archive"
    with pytest.raises(InputError, match="holds no file d/z"):
        fetch_members(remote, {"d/z": tmp_path / "z"}, archive, SETTINGS)
    fetch_members(remote, {"d/x": tmp_path / "x", "d/y": tmp_path / "y"}, archive, SETTINGS)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"x": b"x", "y": b"y"}
    assert len(site.requests) == 1


def test_a_local_archive_is_left_as_it_was(tmp_path):
    (tmp_path / "a.tgz").write_bytes(tar({"x": b"x"}))
    fetch_members(
        Remote(str(tmp_path / "a.tgz")), {"x": tmp_path / "x"}, tmp_path / "link", SETTINGS
    )
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.tgz", "x"]


def test_references_into_the_table(tmp_path):
    (tmp_path / "f.bam").touch()
    table = {
        "host": Address("http://127.0.0.1/base/"),
        "one": Address("host:a/b.fa", MD5),
        "packed": Address("host:all.tar.gz", size=5),
        "copy": Address(str(tmp_path)),
        "loop": Address("loop:x"),
    }
    assert resolve("one", table) == Remote("http://127.0.0.1/base/a/b.fa", MD5)
    assert resolve("packed:d/x", table) == Remote(
        "http://127.0.0.1/base/all.tar.gz", None, 5, "d/x"
    )
    assert resolve("copy:files/@@download/f.bam", table) == Remote(str(tmp_path / "f.bam"))
    with pytest.raises(InputError, match="refers to itself"):
        resolve("loop", table)
