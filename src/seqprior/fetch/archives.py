"""Taking a few files out of a large tar archive, in one pass."""

import shutil
import tarfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from seqprior.errors import InputError
from seqprior.fetch.addresses import Remote
from seqprior.fetch.transfer import fetch
from seqprior.files import whole
from seqprior.settings import Downloads


def _extract(archive: Path, members: Mapping[str, Path]) -> list[str]:
    """Returns the members that are absent. The archive may wrap them all in one more folder."""
    wanted = dict(members)
    with tarfile.open(archive, "r|*") as stream:
        for entry in stream:
            full = entry.name.removeprefix("./")
            name = full if full in members else full.partition("/")[2]
            if name in wanted and entry.isfile() and (content := stream.extractfile(entry)):
                with whole(wanted.pop(name)) as partial, partial.open("wb") as out:
                    shutil.copyfileobj(content, out)
            if not wanted:
                break
    return list(wanted)


def fetch_members(
    remote: Remote, members: Mapping[str, Path], archive: Path, settings: Downloads
) -> None:
    """The archive is kept at `archive` only until all its `members` are in their places."""
    if archive.is_symlink() or not archive.exists():
        fetch(remote, archive, settings)
    try:
        absent = _extract(archive, members)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        archive.unlink()
        raise InputError(f"{remote.at} is not a whole tar archive ({error}). Run again.") from None
    if absent:
        raise InputError(
            f"{remote.at} holds no file {', '.join(absent)}. The archive is kept as {archive}: "
            "list it with `tar -tf`, and correct the paths in the config."
        )
    archive.unlink()
