"""What a folder yields, and what is said of the rest."""

import contextlib
import os
import tempfile
from pathlib import Path

import pytest

from qdiff._errors import UsageError
from qdiff.inputs.files import expand, shard_of


@pytest.fixture(autouse=True)
def _in_a_folder_that_anyone_may_enter():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.chmod(folder, 0o755)
        yield


def make(*names):
    for name in map(Path, names):
        name.parent.mkdir(parents=True, exist_ok=True)
        name.touch()


def found(*arguments):
    told = []
    return [each.name for each in expand(arguments, told.append)], told


@contextlib.contextmanager
def without_privileges():
    """No folder is closed to root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


def test_links_are_followed_and_each_file_runs_once_under_its_own_name():
    make("all/z/own.qasm", "elsewhere/deep/far.qasm")
    links = {
        "all/a": "z",
        "all/a.qasm": "z/own.qasm",
        "all/loop": ".",
        "all/out": "../elsewhere",
        "all/out2": "../elsewhere/deep",
        "elsewhere/back": "../all",
    }
    for name, target in links.items():
        os.symlink(target, name)
    assert found("all") == (
        ["all/out/deep/far.qasm", "all/z/own.qasm"],
        ["all: passed over 5 links to what was already taken"],
    )


def test_arguments_that_overlap_give_each_file_once():
    make("all/a.qasm", "all/sub/b.qasm")
    os.symlink("all", "same")
    assert found("all", "./all/a.qasm", "same", "all/sub/")[0] == ["all/a.qasm", "all/sub/b.qasm"]


def test_a_link_that_leads_nowhere_is_not_lost():
    make("all/a.qasm")
    for name, target in {"gone.qasm": "nothing", "gone": "nothing", "self": "self"}.items():
        os.symlink(target, f"all/{name}")
    names, (told,) = found("all")
    assert names == ["all/a.qasm", "all/gone.qasm"]
    assert "passed over 2 files" in told


def test_what_is_passed_over_is_counted():
    make("all/a.qasm", "all/b.qasm.txt", "all/sub/c.quil", "all/.d.qasm", "all/.git/e.qasm")
    message = "all: passed over 3 files (hidden, or without an OpenQASM suffix), 1 hidden folder"
    assert found("all") == (["all/a.qasm"], [message])
    make("clean/a.qasm")
    assert found("clean")[1] == []
    with pytest.raises(UsageError, match=r"no \.qasm file"):
        found("all/sub")


@pytest.mark.parametrize(
    ("argument", "unreadable"),
    [("all", "all/sub/shut"), ("all/sub/shut", "all/sub/shut"), ("links", "links/in")],
)
def test_a_folder_that_cannot_be_read_is_an_invalid_input(argument, unreadable):
    make("all/a.qasm", "all/sub/shut/inner/b.qasm", "links/a.qasm")
    os.symlink("../all/sub/shut/inner", "links/in")
    os.chmod("all/sub/shut", 0)
    with without_privileges():
        (error,) = [each.error for each in expand([argument]) if each.error]
    assert (error.file, error.message) == (unreadable, "cannot read the folder: permission denied")


def test_only_an_empty_shard_says_so():
    make("a.qasm", "b.qasm")
    told = []
    assert [len(shard_of(expand(["."]), part, 3, told.append)) for part in (1, 2, 3)] == [1, 1, 0]
    assert told == ["shard 3/3 is empty: the whole run has 2 circuits"]
