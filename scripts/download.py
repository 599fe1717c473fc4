"""Download one file, or several members of one archive."""

from pathlib import Path

from seqprior.fetch.addresses import Remote
from seqprior.fetch.archives import fetch_members
from seqprior.fetch.transfer import fetch
from seqprior.job import run
from seqprior.settings import Downloads


def main(files: dict[Path, Remote], archive: Path, settings: Downloads) -> None:
    path, remote = next(iter(files.items()))
    if members := {one.member: file for file, one in files.items() if one.member}:
        fetch_members(remote, members, archive, settings)
    else:
        fetch(remote, path, settings)


if __name__ == "__main__":
    run(main)
