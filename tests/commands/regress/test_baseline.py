"""A baseline survives partial updates, and is refused if it is damaged."""

import re
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from qdiff._errors import UsageError
from qdiff.commands.regress.baseline import editing, read_baseline
from tests.commands.regress.project import (
    REGRESS,
    project_fixture,  # noqa: F401
)


def test_updates_at_the_same_moment_are_all_kept(tmp_path):
    path, names = tmp_path / "new" / "base.toml", [f"{number}.qasm" for number in range(40)]

    def update(name):
        with editing(path, "both") as baseline:
            baseline.absorb({name: {"toy": "differ"}})

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(update, names))
    assert read_baseline(path).circuits == {name: {"toy": "differ"} for name in names}
    assert list(path.parent.iterdir()) == [path]
    with pytest.raises(UsageError, match="made with --mode both"), editing(path, "exact"):
        pass


def test_it_does_not_matter_how_the_files_are_named(project):
    folder = project.folder / "circuits"
    options = "-b", "toy", "--baseline", folder / ".." / "base.toml"
    assert project("regress", folder, *options, faults="t_conjugated").returncode == 0


def test_a_partial_update_keeps_the_rest_and_forgets_deleted_files(project):
    (project.folder / "circuits" / "merge.qasm").unlink()
    options = "--baseline", "base.toml", "--update-baseline"
    assert project("regress", "circuits/bell.qasm", "-b", "toy+bind", *options).returncode == 0
    baseline = tomllib.loads((project.folder / "base.toml").read_text())
    assert list(baseline["circuits"]) == ["circuits/bell.qasm", "circuits/t.qasm"]
    assert baseline["circuits"]["circuits/t.qasm"]["toy"] == "differ"
    assert baseline["circuits"]["circuits/t.qasm"]["toy+bind"] == "not run"


@pytest.mark.parametrize(
    ("damage", "hint"),
    [
        (lambda text: re.sub(r"format = \d", "format = 9", text), "newer qdiff"),
        (lambda text: text.replace('"differ"', '"difer"'), "damaged"),
        (lambda text: text[: text.rindex("[circuits")], "cut short"),
        (lambda text: "<<<<<<< HEAD\n" + text, "line 1"),
        (lambda text: "", "not a qdiff baseline"),
    ],
)
def test_a_damaged_baseline_is_refused_and_left_alone(project, damage, hint):
    path = project.folder / "base.toml"
    path.write_text(text := damage(path.read_text()))
    ran = project(*REGRESS, "--update-baseline")
    assert (ran.returncode, path.read_text()) == (2, text)
    assert hint in ran.stderr


def test_a_baseline_that_windows_saved_is_the_same_baseline(project):
    path = project.folder / "base.toml"
    path.write_text(path.read_text(), encoding="utf-16", newline="\r\n")
    assert project(*REGRESS, faults="t_conjugated").returncode == 0
