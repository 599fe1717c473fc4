"""Making an input only once."""

import sys
from collections.abc import Callable
from pathlib import Path

from seqprior.files import whole


def cached(path: Path, write: Callable[[Path], object]) -> Path:
    if not path.exists():
        print(f"Making {path}", file=sys.stderr)
        with whole(path) as partial:
            write(partial)
    return path
