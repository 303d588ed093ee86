"""Runs the commands that the docs show, and holds their output to what is printed there."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from qdiff.checks import Guard, Law
from qdiff.oracles.registry import every_oracle
from qdiff.results.status import Excuse, Untested
from tests.running import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def files_to_save(page):
    pattern = r"[Ss]ave\s(?:this|it)\sas\s`([^`]+)`:\n\n```\w+\n(.*?)^```"
    return re.findall(pattern, page.read_text(), re.M | re.S)


def section(page, heading):
    return re.split(r"^#", page.read_text().split(f"# {heading}\n")[1], flags=re.M)[0]


def shape(line):
    """Without what differs between runs: the cache, figures, hashes, paths, bars and spacing."""
    line = re.sub(r" \d+ results? from the cache,", "", line)
    line = re.sub(r"\S*reproduce\.py|-[0-9a-f]{8}\b|#+|[-+]?\d[\d,.]*(e[-+]?\d+)?", " ", line)
    return " ".join(line.split())


def run_in_shell(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    )


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_the_commands_print_what_the_page_shows(tmp_path, page):
    """A page that gives files to save gets only those, as a reader without a checkout would."""
    if files := files_to_save(page):
        for name, text in files:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
    else:
        for folder in ("corpus", "docs/examples"):
            shutil.copytree(ROOT / folder, tmp_path / folder)
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            if "braket" in command and not importlib.util.find_spec("braket"):
                pytest.skip("Braket is not installed")
            ran = run_in_shell(command, tmp_path)
            if "the package index cannot be reached" in ran.stdout:
                pytest.skip(ran.stdout)
            assert ran.returncode in (0, 1), ran.stdout
            assert "Traceback" not in ran.stdout, ran.stdout
            printed = set(map(shape, ran.stdout.splitlines()))
            lines = [line for line in shown.splitlines() if line.strip() not in ("", "...")]
            assert [line for line in lines if shape(line) not in printed] == [], ran.stdout


def test_the_python_example_runs():
    example = blocks(DOCS / "diff.md", "python")[0]
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=ROOT, text=True)
    assert printed.count(" agree ") == 2


def test_the_readmes_python_example_runs():
    subprocess.run([sys.executable, "-c", blocks(ROOT / "README.md", "python")[0]], check=True)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]+`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [each for each in targets if not (page.parent / each).exists()] == []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", prose):
        headings = re.findall(r"^#+ (.*)", (page.parent / (file or page)).read_text(), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", e.lower()).replace(" ", "-") for e in headings]


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", section(ROOT / "README.md", "Manual")))
    assert linked == {page.name for page in DOCS.glob("*.md")}


def test_the_pages_that_the_source_names_exist():
    folders = [ROOT / name for name in ("qdiff", "adapters", "benchmarks")]
    files = [each for folder in folders for each in folder.rglob("*.*")]
    texts = [each.read_text() for each in files if each.suffix in (".py", ".toml", ".html")]
    named = {name for text in texts for name in re.findall(r"\bdocs/([\w-]+\.md)", text)}
    assert "install.md" in named
    assert named - {page.name for page in DOCS.glob("*.md")} == set()


def test_the_tables_of_oracles_are_the_registry():
    tables = section(DOCS / "verdicts.md", "Oracles").split("| Oracle |")[1:]
    listed = [re.findall(r"^\| `([^`]+)` \|", table, re.M) for table in tables]

    def names(base):
        return {kind.name for kind in every_oracle() if issubclass(kind, base)}

    _, guards, laws, _ = listed
    assert sorted(name for table in listed for name in table) == sorted(names(object))
    assert set(guards) == names(Guard)
    assert set(laws) >= names(Law)


def test_every_reason_and_excuse_is_listed():
    listed = set(re.findall(r"`([^`]+)`", section(DOCS / "verdicts.md", "Statuses")))
    assert {*Untested, *Excuse} - listed == set()
