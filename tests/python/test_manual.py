"""Runs the manual's Python, a page at a time. test_spark.py runs that of spark.md."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if "```python" in page.read_text() and page.name != "spark.md"
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_runs_and_prints_what_it_shows(page, tmp_path):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    blocks = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", page.read_text(), re.S)
    script = "".join(code for code, _ in blocks)
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0 and blocks, done.stderr
    assert done.stdout.split() == "".join(shown for _, shown in blocks).split()
