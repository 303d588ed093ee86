"""The page of a command about the user's circuit leads to the line at fault."""

import re
import shutil
from html import unescape

import pytest

from tests.running import ROOT


@pytest.mark.parametrize(
    ("line", "heading", "place", "text"),
    [
        (
            "test half-adder-faulty.qasm half-adder.toml -b reference --coverage",
            "1 of 3 tests failed",
            "half-adder.toml:9",
            "[[test]]",
        ),
        (
            "test adder-dirty.qasm --inputs a,b",
            "1 of 2 tests failed",
            "adder-dirty.qasm:14",
            "// qdiff: assert zero carry",
        ),
        (
            "mutate half-adder.qasm half-adder.toml --fail-under 95",
            "The score is 94.2%, which does not pass: 3 mutants survived",
            "half-adder.qasm:6",
            "ccx a[0], a[1], total[1];",
        ),
        (
            "locate half-adder.qasm half-adder-faulty.qasm half-adder.toml",
            "The fault is at line 9 of half-adder-faulty.qasm",
            "half-adder-faulty.qasm:9",
            "ch a[1], total[0];",
        ),
    ],
)
def test_the_first_link_leads_to_the_line(shell, line, heading, place, text):
    shutil.copytree(ROOT / "docs/examples", shell.folder, dirs_exist_ok=True)
    (shell.folder / "qdiff.toml").unlink()
    assert shell(f"{line} --html own.html --json kept.json") == 1
    html = (shell.folder / "own.html").read_text()
    assert f"<h1>{heading}</h1>" in html and "0 findings" not in html
    anchor, shown = re.search('<a class="place" href="#(.*?)">(.*?)</a>', html).groups()
    quoted = re.search(f'<li id="{anchor}" class="tone-bad">.*?<code>(.*?)</code>', html)[1]
    assert (shown, unescape(quoted)) == (place, text)
    assert shell("report kept.json") == 0
    assert (shell.folder / "kept.html").read_text() == html
