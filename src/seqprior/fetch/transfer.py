"""Downloads. libcurl follows redirects and resumes; tenacity retries with back-off."""

import hashlib
import json
import logging
import os
import time
from contextlib import closing
from email.utils import formatdate
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import certifi
import pycurl
import tenacity

from seqprior import __version__
from seqprior.errors import InputError
from seqprior.fetch.addresses import Remote, is_url
from seqprior.settings import Downloads

log = logging.getLogger(__name__)

_LONGEST_WAIT = 600
_PASSING_STATUSES = (408, 425, 429)
_LASTING_ERRORS = (
    pycurl.E_UNSUPPORTED_PROTOCOL,
    pycurl.E_URL_MALFORMAT,
    pycurl.E_REMOTE_FILE_NOT_FOUND,
    pycurl.E_TOO_MANY_REDIRECTS,
    pycurl.E_PEER_FAILED_VERIFICATION,
    pycurl.E_WRITE_ERROR,
)
_REMEDY = "Check the address, or point it at a mirror or a local copy (docs/data.md)."


class _Interrupted(Exception):
    """A failure that may pass. The server may have said how many seconds to wait."""

    def __init__(self, cause: str, seconds: int = 0) -> None:
        super().__init__(cause)
        self.seconds = seconds


def _request(url: str, out: BinaryIO, headers: list[str], settings: Downloads) -> None:
    """Append to `out` the part of the URL's content that it lacks."""
    # Each of the parallel jobs waits this long before every request.
    time.sleep(settings.parallel / settings.requests_per_second)
    authorities = os.getenv("CURL_CA_BUNDLE") or os.getenv("SSL_CERT_FILE") or certifi.where()
    options = {
        pycurl.URL: url.replace(" ", "%20").encode(),
        pycurl.WRITEDATA: out,
        pycurl.RESUME_FROM_LARGE: out.tell(),
        pycurl.HTTPHEADER: headers,
        pycurl.USERAGENT: f"seqprior/{__version__}",
        pycurl.CAINFO: authorities,
        pycurl.FOLLOWLOCATION: True,
        pycurl.FAILONERROR: True,
        pycurl.CONNECTTIMEOUT: 60,
        pycurl.LOW_SPEED_LIMIT: 100,
        pycurl.LOW_SPEED_TIME: 120,
    }
    with closing(pycurl.Curl()) as curl:
        for option, value in options.items():
            curl.setopt(option, value)
        try:
            curl.perform()
        except pycurl.error as error:
            (code, cause), status = error.args, curl.getinfo(pycurl.RESPONSE_CODE)
            if code == pycurl.E_RANGE_ERROR or (status == 412 and out.tell()):
                out.truncate(0)
                raise _Interrupted("the server cannot resume, so starting again") from None
            refused = code == pycurl.E_HTTP_RETURNED_ERROR
            cause = f"the server answered {status}" if refused else cause
            if code in _LASTING_ERRORS or (
                refused and status < 500 and status not in _PASSING_STATUSES
            ):
                raise InputError(f"{url}: {cause}. {_REMEDY}") from None
            raise _Interrupted(cause, curl.getinfo(pycurl.RETRY_AFTER)) from None


def _retrying(url: str, settings: Downloads) -> tenacity.Retrying:
    back_off = tenacity.wait_exponential(settings.first_wait, _LONGEST_WAIT)

    def failure(state: tenacity.RetryCallState) -> Any:
        return state.outcome and state.outcome.exception()

    def give_up(state: tenacity.RetryCallState) -> None:
        raise InputError(
            f"{url}: {failure(state)}, at the last of {settings.attempts} attempts. What has "
            f"arrived is kept, so running again resumes. {_REMEDY}"
        )

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_Interrupted),
        stop=tenacity.stop_after_attempt(settings.attempts),
        wait=lambda state: max(back_off(state), min(failure(state).seconds, _LONGEST_WAIT)),
        before_sleep=lambda state: log.warning(
            "%s: %s. Trying again in %g s.", url, failure(state), state.upcoming_sleep
        ),
        retry_error_callback=give_up,
    )


def get_json(url: str, settings: Downloads) -> Any:
    if not is_url(url):
        raise InputError(
            f"{url}: a folder cannot be asked which files an accession stands for. Put the "
            "accession's manifest in manifests/, or give the address a URL (docs/data.md)."
        )
    for attempt in _retrying(url, settings):
        with attempt:
            reply = BytesIO()
            _request(url, reply, ["Accept: application/json"], settings)
    try:
        return json.loads(reply.getvalue())
    except ValueError:
        raise InputError(f"{url}: the reply is not JSON. {_REMEDY}") from None


def md5_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def _check(path: Path, remote: Remote) -> None:
    if remote.md5 and (found := md5_of(path)) != remote.md5:
        raise InputError(
            f"{remote.at} has the md5 {found}, where {remote.md5} is expected, and was not kept. "
            "Run again; if that repeats, the source or the expected md5 is wrong."
        )


def _complete(partial: Path, remote: Remote, settings: Downloads) -> None:
    """The attempts are counted afresh whenever one has got further than all before it."""
    furthest = partial.stat().st_size if partial.exists() else 0
    while True:
        for attempt in _retrying(remote.at, settings):
            with attempt, partial.open("ab") as out:
                since = formatdate(partial.stat().st_mtime, usegmt=True)
                guarded = out.tell() and not remote.md5
                headers = [f"If-Unmodified-Since: {since}"] if guarded else []
                _request(remote.at, out, headers, settings)
                return
            if partial.stat().st_size > furthest:
                furthest = partial.stat().st_size
                log.warning("%s broke off after %d bytes. Resuming.", remote.at, furthest)
                break


def fetch(remote: Remote, path: Path, settings: Downloads) -> None:
    """Put the file at `path`, once it is whole and has the right md5. A local file is linked."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not is_url(remote.at):
        if not Path(remote.at).is_file():
            raise InputError(f"There is no file {remote.at}. {_REMEDY}")
        _check(Path(remote.at), remote)
        path.unlink(missing_ok=True)
        path.symlink_to(Path(remote.at).resolve())
        return
    # What came from one source is never continued from another, unless an md5 can vouch for it.
    source = remote.md5 or hashlib.sha256(remote.at.encode()).hexdigest()
    partial = path.with_name(f".partial.{source[:8]}.{path.name}")
    log.info("Downloading %s", remote.at)
    try:
        _complete(partial, remote, settings)
    except InputError:
        if not partial.stat().st_size:
            partial.unlink()
        raise
    try:
        _check(partial, remote)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
