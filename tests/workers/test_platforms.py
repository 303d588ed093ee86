"""Other Pythons, systems and limits than this machine's."""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import wait

import msgspec
import pytest
from packaging.requirements import Requirement

from qdiff._errors import Unavailable, UsageError
from qdiff.engine import Engine
from qdiff.envs.build import Build
from qdiff.envs.installer import Installer
from qdiff.executors.processes import ProcessExecutor
from qdiff.workers import Installation, Pool, machine
from qdiff.workers.clock import PastMemoryCap, WorkerClock
from qdiff.workers.sdks import find_sdk
from tests.running import ROOT, descendants, eventually, is_running, without_times_and_paths


@pytest.mark.parametrize(("minor", "apart"), [(12, None), (13, "4.22.0"), (14, "4.22.0")])
def test_pyquil_is_either_installed_or_run_apart(monkeypatch, minor, apart):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (need,) = (each for each in map(Requirement, needs) if each.name == "pyquil")
    assert need.marker.evaluate({"python_version": f"3.{minor}"}) == (not apart)
    monkeypatch.setattr(sys, "version_info", (3, minor, 0))
    with Pool(find_release=lambda sdk, release: f"/{sdk}/{release}") as pool:
        found = pool.interpreter(Installation("pyquil"))
    assert found == (f"/pyquil/{apart}" if apart else sys.executable)


def test_an_extra_sdk_runs_apart_only_if_it_is_not_installed():
    braket = find_sdk("braket")
    assert msgspec.structs.replace(braket, modules=("json",)).release_apart is None
    assert msgspec.structs.replace(braket, modules=("absent",)).release_apart == "1.127.5"


def test_with_no_python_for_an_sdk_it_says_how_to_get_one(monkeypatch):
    monkeypatch.setattr(Installer, "pythons", lambda _: iter([("3.14", "/python")]))
    build = Build(Installer(), None, find_sdk("pyquil"), (), print)
    with pytest.raises(Unavailable, match=r"3\.12 or older.*python install 3\.12"):
        build.install("pyquil==4.22.0", None, "4.22.0")


def test_windows_gets_one_line():
    code = "import sys; sys.platform = 'win32'; sys.modules['fcntl'] = None; import qdiff.__main__"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.returncode == 2 and ran.stderr.count("\n") == 1 and "WSL" in ran.stderr


def test_memory_is_capped_where_the_system_does_not_do_it():
    WorkerClock(os.getpid(), 60, 2**40).tick()
    with pytest.raises(PastMemoryCap):
        WorkerClock(os.getpid(), 60, 2**20).tick()


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 2**30, "cpu.max": "5 10"}),
        (
            "4:memory:/a\n2:cpu,cpuacct:/",
            {"memory/a/memory.limit_in_bytes": 2**30}
            | {"cpu/cpu.cfs_quota_us": 5, "cpu/cpu.cfs_period_us": 10},
        ),
    ],
)
def test_the_limits_of_a_control_group_count(monkeypatch, qdiff, membership, files):
    for name, text in {**files, "own": membership}.items():
        qdiff.write(name, str(text))
    monkeypatch.setattr(machine, "_CGROUPS", qdiff.folder)
    monkeypatch.setattr(machine, "_MEMBERSHIP", qdiff.folder / "own")
    assert (machine.usable_memory(), machine.usable_cores()) == (2**30, 1)
    monkeypatch.setattr(machine, "usable_cores", lambda: 64)
    assert machine.default_jobs(2**28) == 4


def test_other_processes_find_what_threads_do(qdiff):
    fuzz = "fuzz", "-b", "toy", "--count", 200, "--seed", 1
    one, two = (qdiff.json(*fuzz, "-j", n, "--out", n, faults="t_conjugated") for n in (1, 2))
    assert one["findings"] and without_times_and_paths(one) == without_times_and_paths(two)


def test_no_process_outlives_a_killed_host(qdiff):
    with qdiff.start("fuzz", "-b", "toy", "-j", 2, "--out", "run", faults="t_conjugated") as host:
        eventually(lambda: list(qdiff.folder.glob("run/*/reproduce.py")))
        others = descendants(host.pid)
        host.kill()
    assert len(others) >= 4
    eventually(lambda: not any(map(is_running, others)))


def _die(_):
    os._exit(1)


def _jobs(engine):
    return engine.pool.jobs


def test_a_process_that_dies_is_replaced():
    with Engine(2) as engine:
        executor = ProcessExecutor(engine, 1)
        lost, kept = executor.submit(_die), executor.submit(_jobs)
        wait([lost, kept])
        executor.close()
    assert isinstance(lost.exception(), UsageError) and kept.result() == 1


def test_scripts_share_nothing_and_cannot_see_the_adapters():
    toy = Installation("toy")
    with Pool() as pool:
        assert pool.run_script(toy, "import os; os.spoiled = 1; exit(3)", False) == (3, "")
        check = "import os, sys; print(hasattr(os, 'spoiled'), 'qdiff_adapters' in sys.modules)"
        assert pool.run_script(toy, check, False) == (0, "False False\n")
        assert pool.run_script(toy, "import os; os.abort()", False).status == -6
        assert "ZeroDivisionError" in pool.run_script(toy, "1 / 0", False).output
