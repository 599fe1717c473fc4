"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from seqprior.metrics.catalogue import METRICS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_examples_run():
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text())
    names = {}
    exec("".join(blocks), names)
    assert all(parameter.grad.any() for parameter in names["model"].output.parameters())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


def test_every_metric_is_explained():
    text = (ROOT / "docs/results.md").read_text()
    assert [name for name in METRICS if f"`{name}`" not in text] == []
