"""Releases, on an index of tiny wheels that stand in for Cirq."""

import base64
import errno
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from qdiff.envs import (
    find_interpreter,
    list_environments,
    list_releases,
    remove_environment,
)
from qdiff.envs.cache import Entry
from qdiff.envs.installer import failure
from qdiff.workers import Unavailable
from tests.envs.support import index_fixture, wheel  # noqa: F401

pytestmark = pytest.mark.usefixtures("index")


def imported(release, progress=None):
    """The versions of Cirq and ply, as the environment's own Python sees them."""
    script = "import cirq, ply.yacc; print(cirq.VERSION, ply.yacc.VERSION)"
    python = find_interpreter("cirq", release, progress)
    return subprocess.check_output([python, "-I", "-c", script], text=True).strip()


def refusal(release):
    with pytest.raises(Unavailable) as caught:
        find_interpreter("cirq", release)
    assert list_environments() == []
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_release_gets_the_packages_of_its_day_and_is_then_cached(monkeypatch):
    told = []
    python = find_interpreter("cirq", "1.3", told.append)
    assert told == ["building an environment for cirq@1.3.0"]
    (environment,) = list_environments()
    assert (environment.spec, environment.usable) == ("cirq@1.3.0", True)
    assert environment.packages == {"cirq-core": "1.3.0", "ply": "3.0"}
    assert environment.size > 0
    assert list(environment.path.rglob("ply/__pycache__/yacc.*.pyc"))
    monkeypatch.delattr(subprocess, "Popen")
    assert find_interpreter("cirq", "1.3.0") == python


def test_a_pinned_companion_may_be_newer_and_need_newer_packages(index):
    index.publish("extra", "1.0", "2023-01-01")
    index.publish("ply", "4.0", "2023-02-01", requires=["extra"])
    assert imported("1.3.0,ply=3.1") == "1.3.0 3.1"
    assert imported("1.3.0,ply=4.0") == "1.3.0 4.0"


def test_a_companion_that_does_not_import_gives_way_to_the_next(index):
    source = "import ply.yacc; assert ply.yacc.VERSION != '3.0'"
    index.publish("cirq-core", "1.3.1rc1", "2021-01-05", source=source)
    told = []
    assert imported("1.3.1rc1", told.append) == "1.3.1rc1 3.1"
    assert "packages up to 2021-02-04" in told[-1]


def test_a_late_patch_gets_the_packages_of_its_series(index):
    source = "import ply.yacc; assert ply.yacc.VERSION != '9.0'"
    index.publish("ply", "9.0", "2023-06-01")
    index.publish("cirq-core", "1.4.7", "2024-01-01", source=source)
    assert imported("1.4.7") == "1.4.7 3.1"


def test_latest_is_asked_anew_and_falls_back_on_the_cache(index):
    assert imported("latest") == "1.4.0 3.1"
    index.publish("cirq-core", "1.10.0", "2023-01-01")
    index.publish("cirq-core", "2.0.0rc1", "2023-02-01")
    assert imported("latest") == "1.10.0 3.1"
    index.stop()
    told = []
    assert imported("latest", told.append) == "1.10.0 3.1"
    assert "cannot be reached" in told[0]


def test_releases_are_listed_in_order(index):
    for version in ["1.10.0", "1.2.0", "1.4.0rc1", "1.4.0.dev1", "1.4.0.dev2", "1.4.0.post1"]:
        index.publish("cirq-core", version, "2023-01-01")
    index.publish("cirq-core", "1.5.0", "2023-01-01", yanked=True)
    assert list_releases("cirq") == ["1.3.0", "1.4.0", "1.4.0.post1", "1.10.0"]
    assert list_releases("cirq", True) == ["1.3.0", "1.4.0rc1", "1.4.0", "1.4.0.post1", "1.10.0"]


@pytest.mark.parametrize(
    ("release", "message"),
    [
        ("1.3.5", "cirq-core has no release 1.3.5; the nearest are 1.3.0 and 1.4.0"),
        ("1.3.0,ply=9", "ply has no release 9; the nearest is 3.1"),
        ("1.3.0,absent=1", "has no release of absent"),
        ("newest", "is not a version"),
        ("1.3.0,ply", "package=version"),
        ("1.3.0,--index=1", "package=version"),
        ("1.3.0,cirq_core=1.4.0", "two versions"),
        ("./absent", "does not exist"),
        (f"{sys.executable},ply=3.0", "used as it is"),
        (__file__, "not a Python that can be run"),
    ],
    ids=range(10),
)
def test_a_release_that_names_nothing_is_refused(release, message):
    assert message in refusal(release)


def test_a_release_that_cannot_work_leaves_nothing(index):
    index.publish("cirq-core", "1.5.0", "2023-01-01", source="raise ImportError('no luck')")
    assert "does not import (ImportError: no luck, at cirq.py:2)" in refusal("1.5.0")
    index.publish("old", "1.0", "2020-01-01", tag="cp36-cp36m-any")
    index.publish("cirq-core", "1.6.0", "2023-01-01", requires=["old"])
    assert f"no wheels for Python 3.{sys.version_info.minor}" in refusal("1.6.0")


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


def test_pips_index_is_used_and_its_password_is_never_shown_or_stored(index, tmp_path, monkeypatch):
    index.authorization = "Basic " + base64.b64encode(b"user:sesame").decode()
    settings = tmp_path / "pip.conf"
    settings.write_text(f"[global]\nindex_url = {index.url.replace('//', '//user:sesame@')}\n")
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(settings))
    monkeypatch.setenv("PIP_INDEX_URL", index.url.replace("//", "//user:mistyped@"))
    message = refusal("1.3.0")
    assert "refuses access" in message and "mistyped" not in message
    monkeypatch.delenv("PIP_INDEX_URL")
    assert imported("1.3.0") == "1.3.0 3.0"
    stored = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert not any(b"sesame" in path.read_bytes() for path in stored if not path.is_symlink())
    assert "sesame" not in str(failure("error: http://user:sesame@host/simple?token=sesame"))


def test_uvs_index_wins_over_pips(index, tmp_path, monkeypatch):
    (tmp_path / "uv.toml").write_text(f'[[index]]\nurl = "{index.url}"\ndefault = true\n')
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv("UV_CONFIG_FILE", str(tmp_path / "uv.toml"))
    monkeypatch.setenv("PIP_INDEX_URL", tmp_path.as_uri())
    assert list_releases("cirq") == ["1.3.0", "1.4.0"]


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


def test_threads_share_one_build():
    told = []
    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(imported, ["1.3.0"] * 3, [told.append] * 3)) == {"1.3.0 3.0"}
    assert sum(text.startswith("building") for text in told) == 1


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_run_that_is_cut_short_is_finished_by_the_one_that_waits(index, tmp_path, ending):
    reached = tmp_path / "reached"
    stall_once = f"import os, time\nif not os.path.exists({str(reached)!r}):\n"
    stall_once += f"    os.mkdir({str(reached)!r}); time.sleep(60)"
    index.publish("cirq-core", "1.5.0", "2023-01-01", source=stall_once)
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script += "from qdiff.envs import *; find_interpreter('cirq', '1.5.0')"
    told = []
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True) as first:
        while not reached.exists():
            assert first.poll() is None
            time.sleep(0.02)
        assert [environment.usable for environment in list_environments()] == [False]

        def cut_short_when_waiting(text):
            told.append(text.split()[0])
            if text.startswith("waiting"):
                os.killpg(first.pid, ending)

        assert imported("1.5.0", cut_short_when_waiting) == "1.5.0 3.1"
    assert told == ["waiting", "building"]


@pytest.mark.parametrize("damage", ["python", "marker"])
def test_a_damaged_environment_is_rebuilt(tmp_path, damage):
    python = Path(find_interpreter("cirq", "1.3.0"))
    if damage == "python":
        python.unlink()
        python.symlink_to(tmp_path / "uninstalled")
    else:
        next(python.parents[1].glob("*.json")).write_text('{"format": 1')
    assert not list_environments()[0].usable
    assert imported("1.3.0") == "1.3.0 3.0"
    assert list_environments()[0].usable


def test_removal_stays_inside_the_cache(tmp_path):
    find_interpreter("cirq", "1.3.0")
    (environment,) = list_environments()
    outside, foreign = tmp_path / "outside", environment.path.with_name("foreign")
    for folder in (outside, foreign):
        folder.mkdir()
        (folder / "keep").touch()
    (environment.path / "link").symlink_to(outside)
    environment.path.with_name("link").symlink_to(outside)
    for path in (outside, foreign, environment.path.with_name("link"), environment.path / ".."):
        with pytest.raises(Unavailable, match="not one of"):
            remove_environment(replace(environment, path=path))
    remove_environment(environment)
    remove_environment(environment)
    assert list_environments() == [] and not environment.path.exists()
    assert (outside / "keep").exists() and (foreign / "keep").exists()


def test_a_wheel_is_reinstalled_when_it_changes(tmp_path):
    name, content = wheel("cirq-core", "1.3.0")
    path = tmp_path / "a, b" / name
    path.parent.mkdir()
    path.write_bytes(content)
    assert imported(str(path)) == "1.3.0 3.0"
    path.write_bytes(wheel("cirq-core", "1.3.0", "VERSION = 'patched'")[1])
    assert imported(str(path)) == "patched 3.0"
    assert imported(f"{path},ply=3.1") == "patched 3.1"
    with pytest.raises(Unavailable, match="wheel of cirq-core, not of qiskit"):
        find_interpreter("qiskit", str(path))


def test_a_checkout_is_left_alone_and_rebuilt_when_it_changes(tmp_path):
    project = tmp_path / "checkout/cirq-core"
    project.mkdir(parents=True)
    (project.parent / "setup.py").write_text("raise SystemExit('only a metapackage')")
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    name, content = wheel("cirq-core", "2.0.dev0")
    (project / name).write_bytes(content)
    (project / "backend.py").write_text(
        "import shutil\ndef build_wheel(folder, *_, **__):\n"
        f"    open('litter', 'w').close(); shutil.copy({name!r}, folder); return {name!r}"
    )
    told = []
    assert imported(str(project.parent), told.append) == "2.0.dev0 3.1"
    assert not (project / "litter").exists()
    (project.parent / ".git").mkdir()
    (project.parent / ".git/HEAD").touch()
    find_interpreter("cirq", str(project.parent), told.append)
    assert len(told) == 1
    (project / name).write_bytes(wheel("cirq-core", "2.0.dev0", "VERSION = 'edited'")[1])
    assert imported(str(project.parent)) == "edited 3.1"
    assert len(list_environments()) == 1
