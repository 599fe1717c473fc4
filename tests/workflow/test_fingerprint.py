"""Which edits change a script's fingerprint."""

import pytest

from seqprior.fingerprint import Sources

FILES = {
    "scripts/job.py": "from seqprior.a.maths import area\nif __name__ == '__main__':\n  area(1)\n",
    "src/seqprior/a/maths.py": '''"""Areas."""
import math
from seqprior.b import units
FACTOR = 2
def area(r):
    """Of a circle."""
    from seqprior.b.late import one
    return math.pi * r**FACTOR * units.scale() * one()
def unused():
    return 3
''',
    "src/seqprior/a/table.tsv": "x\t1\n",
    "src/seqprior/a/maths.py~": "old",
    "src/seqprior/b/units.py": "def scale():\n    return 10\n",
    "src/seqprior/b/late.py": "def one():\n    return one.__name__ and 1\n",
    "src/seqprior/b/other.py": "X = 1\n",
}
MATHS = "src/seqprior/a/maths.py"


def fingerprint(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Sources(folder / "src").fingerprint(folder / "scripts/job.py")


@pytest.mark.parametrize(
    ("file", "old", "new", "counts"),
    [
        ("scripts/job.py", "area(1)", "area(2)", True),
        (MATHS, "math.pi", "math.e", True),
        (MATHS, "FACTOR = 2", "FACTOR = 2.0", True),
        (MATHS, "import math", "import numpy as math", True),
        (MATHS, "FACTOR = 2", "FACTOR = 2\nmath.pi = 3", True),
        ("src/seqprior/b/units.py", "10", "0", True),
        ("src/seqprior/b/late.py", "1", "2", True),
        ("src/seqprior/a/table.tsv", "1", "2", True),
        (MATHS, "Of a circle.", "Of a disc.", False),
        (MATHS, "r**FACTOR", "(r ** FACTOR  # squared\n)", False),
        (MATHS, "return 3", "return 4", False),
        (MATHS, "import math", "import math, os", False),
        ("src/seqprior/b/other.py", "1", "2", False),
        ("src/seqprior/a/maths.py~", "old", "older", False),
    ],
)
def test_an_edit_counts_if_the_script_can_reach_it(tmp_path, file, old, new, counts):
    edited = FILES | {file: FILES[file].replace(old, new)}
    assert edited != FILES
    assert (fingerprint(tmp_path / "old", FILES) != fingerprint(tmp_path / "new", edited)) == counts
