"""A build chooses the packages with which a release works, or says why it cannot."""

import sys

import pytest

from qdiff._errors import Unavailable
from qdiff.envs.build import Build
from qdiff.envs.installer import Installer
from qdiff.workers.sdks import find_sdk
from tests.envs.support import (
    imported,
    index_fixture,  # noqa: F401
    refusal,
)

pytestmark = pytest.mark.usefixtures("index")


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


def test_a_release_that_cannot_work_leaves_nothing(index):
    index.publish("cirq-core", "1.5.0", "2023-01-01", source="raise ImportError('no luck')")
    assert "does not import (ImportError: no luck, at cirq.py:2)" in refusal("1.5.0")
    index.publish("old", "1.0", "2020-01-01", tag="cp36-cp36m-any")
    index.publish("cirq-core", "1.6.0", "2023-01-01", requires=["old"])
    assert f"no wheels for Python 3.{sys.version_info.minor}" in refusal("1.6.0")


def test_with_no_python_for_an_sdk_it_says_how_to_get_one(monkeypatch):
    monkeypatch.setattr(Installer, "pythons", lambda _: iter([("3.14", "/python")]))
    build = Build(Installer(), None, find_sdk("pyquil"), (), print)
    with pytest.raises(Unavailable, match=r"3\.12 or older.*python install 3\.12"):
        build.install("pyquil==4.22.0", None, "4.22.0")
