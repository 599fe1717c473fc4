"""The table of addresses, and the references into it, such as `ucsc:hg38/bigZips/hg38.fa.gz`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from seqprior.errors import InputError
from seqprior.settings import Section, at_least

MD5 = "[0-9a-f]{32}"
_ARCHIVES = (".tar", ".tar.gz", ".tgz")


@dataclass(frozen=True)
class Address(Section):
    """A file, a folder or a tar archive. `at` is a URL, a path or a reference to another entry."""

    at: str
    md5: str | None = field(default=None, metadata={"pattern": f"^{MD5}$"})
    size: int | None = at_least(0, None)


Addresses = Mapping[str, Address]


@dataclass(frozen=True)
class Remote:
    """Where one file is: at a URL or a path, or as a `member` of the archive there."""

    at: str
    md5: str | None = None
    size: int | None = None
    member: str | None = None


def is_url(text: str) -> bool:
    return re.match("(https?|ftp)://", text, re.IGNORECASE) is not None


def is_reference(text: str, addresses: Addresses) -> bool:
    return not is_url(text) and text.partition(":")[0] in addresses


def resolve(reference: str, addresses: Addresses, seen: tuple[str, ...] = ()) -> Remote:
    """`name` is what that address points to, and `name:path` is a file within it."""
    name, _, path = reference.partition(":")
    if name not in addresses:
        raise InputError(f"{reference}: there is no address {name!r}. Add it to `addresses`.")
    if name in seen:
        raise InputError(f"addresses.{name} refers to itself. Give it a URL or a path.")
    address = addresses[name]
    base = Remote(address.at)
    if ":" in address.at and is_reference(address.at, addresses):
        base = resolve(address.at, addresses, (*seen, name))
    if not path:
        return Remote(base.at, address.md5, address.size, base.member)
    if base.at.partition("?")[0].endswith(_ARCHIVES):
        return Remote(base.at, address.md5, address.size, path)
    at = f"{base.at.rstrip('/')}/{path}"
    # A local copy need not repeat the server's folders.
    flat = Path(base.at, Path(path).name)
    return Remote(str(flat) if not is_url(at) and not Path(at).exists() and flat.is_file() else at)
