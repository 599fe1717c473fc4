"""A fresh process: runs the job pickled on its standard input, and pickles the result to a file."""

import pickle
import sys
from pathlib import Path

from benchmarks.measurement import own_peak_mb


def main() -> None:
    output = Path(sys.argv[1])
    try:
        result = pickle.load(sys.stdin.buffer)()
    except Exception as error:
        first_line = str(error).strip().partition("\n")[0]
        output.write_text(f"{type(error).__name__}: {first_line}")
        raise
    output.write_bytes(pickle.dumps((result, own_peak_mb())))


if __name__ == "__main__":
    main()
