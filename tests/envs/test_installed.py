"""No environment is built for the release that is installed, with the same companions."""

import sys

import pytest
from packaging.version import Version

from qdiff.envs import find_interpreter, list_environments
from qdiff.envs.installed import is_installed
from qdiff.envs.request import parse_release
from qdiff.workers.sdks import all_sdks


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setattr("site.getsitepackages", lambda: [str(tmp_path)])

    def package(name, version, metadata=""):
        folder = tmp_path / f"{name.replace('-', '_')}-{version}.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n{metadata}")
        return folder

    return package


def has(sdk, release):
    request = parse_release(all_sdks()[sdk], release)
    assert isinstance(request.source, Version)
    return is_installed(all_sdks()[sdk], request.source, request.pins)


@pytest.mark.parametrize(
    ("release", "expected"),
    [
        ("1.5", True),
        ("1.5.0,ply=3.11", True),
        ("1.5.1", False),
        ("1.5.0rc1", False),
        ("1.5.0,ply=3.10", False),
        ("1.5.0,numpy=2.0", False),
    ],
)
def test_the_version_and_each_pin_must_be_the_installed_ones(install, release, expected):
    install("cirq-core", "1.5.0")
    install("ply", "3.11")
    assert has("cirq", release) == expected


def test_a_missing_companion_or_extra_calls_for_a_build(install):
    install("pennylane", "0.40.0")
    assert not has("pennylane", "0.40.0")
    install("openqasm3", "1.0", 'Requires-Dist: antlr4-python3-runtime; extra == "parser"\n')
    assert not has("pennylane", "0.40.0")
    install("antlr4-python3-runtime", "4.13")
    assert not has("pennylane", "0.40.0")
    install("stim", "1.15")
    assert has("pennylane", "0.40.0")


def test_a_checkout_is_not_the_release_whose_number_it_carries(install):
    install("ply", "3.11")
    (install("cirq-core", "1.5.0") / "direct_url.json").write_text('{"url": "file:///src"}')
    assert not has("cirq", "1.5.0")


def test_the_installed_release_runs_in_qdiffs_own_python(install, tmp_path, monkeypatch):
    monkeypatch.setenv("QDIFF_CACHE", str(tmp_path / "cache"))
    install("ply", "3.11")
    install("cirq-core", "1.5.0")
    assert find_interpreter("cirq", "1.5") == sys.executable
    assert list_environments() == []
