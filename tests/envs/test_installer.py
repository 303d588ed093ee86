"""The installer takes only the user's index settings, and explains its failures."""

import errno
import os
import subprocess
import sys

import pytest

from qdiff.envs import find_interpreter, list_releases
from qdiff.envs.cache import Entry
from qdiff.envs.installer import failure
from qdiff.workers import Unavailable
from tests.envs.support import (
    imported,
    index_fixture,  # noqa: F401
    refusal,
    wheel,
)

pytestmark = pytest.mark.usefixtures("index")


def test_no_network(index):
    index.stop()
    assert "cannot be reached" in refusal("1.3.0")
    assert "cannot be reached" in refusal("latest")
    with pytest.raises(Unavailable, match="cannot be reached"):
        list_releases("cirq")


def test_a_full_disk(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Entry, "finish", fail)
    assert "the disk is full" in refusal("1.3.0")
    assert "the disk is full" in str(failure("error: No space left on device (os error 28)"))


def test_a_folder_of_wheels_serves_with_a_warning(tmp_path, monkeypatch):
    for name, content in (wheel("cirq-core", "1.7.0"), wheel("ply", "3.7")):
        (tmp_path / name).write_bytes(content)
    monkeypatch.setenv("UV_FIND_LINKS", str(tmp_path))
    told = []
    assert imported("1.7.0", told.append) == "1.7.0 3.7"
    assert "no upload times" in told[-1]


def test_the_users_project_and_environment_have_no_say(tmp_path, monkeypatch):
    theirs = tmp_path / "theirs"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", theirs], check=True)
    before = sorted(theirs.rglob("*"))
    (tmp_path / "pyproject.toml").write_text('[tool.uv]\noverride-dependencies = ["ply==9"]\n')
    (tmp_path / "config/uv").mkdir(parents=True)
    (tmp_path / "config/uv/uv.toml").write_text(f'[pip]\ntarget = "{theirs}"\n')
    monkeypatch.chdir(tmp_path)
    for name in ("VIRTUAL_ENV", "UV_PYTHON", "UV_PROJECT_ENVIRONMENT", "UV_CONSTRAINT"):
        monkeypatch.setenv(name, str(theirs))
    assert imported("1.3.0") == "1.3.0 3.0"
    assert find_interpreter("cirq", "./theirs") == str(theirs / "bin/python")
    assert find_interpreter("cirq", "theirs/bin/python") == str(theirs / "bin/python")
    assert sorted(theirs.rglob("*")) == before
