import subprocess
import sys
import tomllib
from pathlib import Path

import msgspec
import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from qdiff.workers import Installation, Pool
from qdiff.workers.sdks import default_sdks, find_sdk, own_versions
from tests.running import ROOT


def test_the_manifests_give_the_default_sdks_in_order():
    assert default_sdks() == ("qiskit", "cirq", "pyquil", "pennylane")


@pytest.mark.parametrize("name", default_sdks())
def test_a_manifest_agrees_with_what_qdiff_depends_on(name):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    wanted = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    sdk = find_sdk(name)
    assert sdk.own_packages[0] == sdk.package
    (lowest,) = (each for each in wanted[sdk.package] if each.operator == ">=")
    assert wanted[sdk.package] == sdk.requirements[0].specifier & str(lowest)
    assert Version(lowest.version) >= Version(sdk.oldest_supported)


def test_reading_the_manifests_imports_no_adapter():
    code = "import sys; from qdiff.workers import sdks; sdks.all_sdks(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {find_sdk(name).adapter for name in default_sdks()}.intersection(loaded)


def test_an_sdk_s_own_packages_are_told_from_their_namesakes():
    installed = {"cirq-aqt": "9", "cirq-core": "1.5", "amazon-braket-sdk": "2", "numpy": "2"}
    assert own_versions("cirq", installed) == {"cirq-core": "1.5"}
    assert own_versions("braket", installed) == {"amazon-braket-sdk": "2"}


@pytest.mark.parametrize(("minor", "apart"), [(12, None), (13, "4.22.0"), (14, "4.22.0")])
def test_pyquil_is_either_installed_or_run_apart(monkeypatch, minor, apart):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (need,) = (each for each in map(Requirement, needs) if each.name == "pyquil")
    assert need.marker.evaluate({"python_version": f"3.{minor}"}) == (not apart)
    monkeypatch.setattr(sys, "version_info", (3, minor, 0))
    with Pool(find_release=lambda each: f"/{each.sdk}/{each.manifest.release_apart}") as pool:
        found = pool.interpreter(Installation("pyquil"))
    assert found == (f"/pyquil/{apart}" if apart else sys.executable)


def test_an_extra_sdk_runs_apart_only_if_it_is_not_installed():
    braket = find_sdk("braket")
    assert msgspec.structs.replace(braket, modules=("json",)).release_apart is None
    assert msgspec.structs.replace(braket, modules=("absent",)).release_apart == "1.127.5"
