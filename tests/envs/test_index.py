"""The index gives the releases that exist."""

import pytest

from qdiff.envs import list_releases
from tests.envs.support import index_fixture  # noqa: F401

pytestmark = pytest.mark.usefixtures("index")


def test_releases_are_listed_in_order(index):
    for version in ["1.10.0", "1.2.0", "1.4.0rc1", "1.4.0.dev1", "1.4.0.dev2", "1.4.0.post1"]:
        index.publish("cirq-core", version, "2023-01-01")
    index.publish("cirq-core", "1.5.0", "2023-01-01", yanked=True)
    assert list_releases("cirq") == ["1.3.0", "1.4.0", "1.4.0.post1", "1.10.0"]
    assert list_releases("cirq", True) == ["1.3.0", "1.4.0rc1", "1.4.0", "1.4.0.post1", "1.10.0"]
