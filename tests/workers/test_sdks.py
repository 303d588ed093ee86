import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from qdiff.workers.sdks import default_sdks, find_sdk, own_versions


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
