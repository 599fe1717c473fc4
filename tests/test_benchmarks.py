"""The benchmarks still run. Their reduced figures mean nothing, and are not looked at."""

import csv
import subprocess
import sys
from pathlib import Path


def test_a_quick_run_writes_a_row_for_each_baseline(tmp_path):
    table = tmp_path / "rows.tsv"
    options = ["--quick", "--threads", "1", "--scratch", tmp_path, "--tsv", table]
    command = [sys.executable, "-m", "benchmarks", "training-profile-256", "labels", *options]
    subprocess.run(command, cwd=Path(__file__).parent.parent, check=True)
    with table.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert [row["baseline"] for row in rows] == ["plain", "plain", ""]
    assert all(row["work"].endswith("(reduced)") and float(row["ours"]) > 0 for row in rows)
