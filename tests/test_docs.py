"""Runs the commands that the docs show, and holds their output to what is printed there."""

import importlib.util
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.running import ROOT

pytestmark = pytest.mark.own_process

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def shape(line):
    """Without what differs between machines: figures, paths of scripts, bars and spacing."""
    line = re.sub(r"\S*reproduce\.py|#+|[-+]?\d[\d,.]*(e[-+]?\d+)?", " ", line)
    return " ".join(line.split())


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_the_commands_print_what_the_page_shows(qdiff, page):
    for folder in ("corpus", "docs/examples"):
        shutil.copytree(ROOT / folder, qdiff.folder / folder)
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            if "braket" in command and not importlib.util.find_spec("braket"):
                pytest.skip("the extra `braket` is not installed")
            ran = qdiff(*shlex.split(command.partition("qdiff ")[2]))
            if "the package index cannot be reached" in ran.stderr:
                pytest.skip(ran.stderr)
            assert ran.returncode in (0, 1), ran.stderr
            printed = set(map(shape, (ran.stdout + ran.stderr).splitlines()))
            lines = [line for line in shown.splitlines() if line.strip() not in ("", "...")]
            assert [line for line in lines if shape(line) not in printed] == [], ran.stdout


def test_the_python_example_runs():
    example = blocks(ROOT / "docs" / "python.md", "python")[0]
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=ROOT, text=True)
    assert printed.count(" agree ") == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]+`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [each for each in targets if not (page.parent / each).exists()] == []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", prose):
        headings = re.findall(r"^#+ (.*)", (page.parent / (file or page)).read_text(), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", e.lower()).replace(" ", "-") for e in headings]


def test_the_readmes_python_example_runs():
    subprocess.run([sys.executable, "-c", blocks(ROOT / "README.md", "python")[0]], check=True)
