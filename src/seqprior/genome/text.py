"""Reading users' text files."""

from collections.abc import Iterator
from io import StringIO
from pathlib import Path

from xopen import xopen

from seqprior.errors import InputError

_CHUNK = 2**22


def read_chunks(path: Path) -> Iterator[str]:
    """A plain or compressed file with any kind of line end, many whole lines at a time."""
    try:
        with xopen(path, encoding="utf-8-sig", threads=0) as file:
            while chunk := file.read(_CHUNK) + file.readline():
                yield chunk
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as plain text.") from error
    except EOFError as error:
        raise InputError(f"{path} is cut off. Copy or download it again.") from error
    except Exception as error:  # Each decompressor has a class of its own.
        raise InputError(
            f"{path} cannot be read ({error}). If it is damaged, copy or download it again; if it "
            "is not compressed as its name says, rename it."
        ) from error


def read_lines(path: Path) -> Iterator[str]:
    return (line for chunk in read_chunks(path) for line in StringIO(chunk))
