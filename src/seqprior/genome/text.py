"""Opening users' text files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from xopen import xopen

from seqprior.errors import InputError


@contextmanager
def text_file(path: Path) -> Iterator[TextIO]:
    """A plain or compressed file, with any kind of line end."""
    try:
        with xopen(path, encoding="utf-8-sig", threads=0) as file:
            yield file
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as plain text.") from error
    except EOFError as error:
        raise InputError(f"{path} is cut off. Copy or download it again.") from error
