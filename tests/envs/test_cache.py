"""Nothing outside the cache is removed."""

from dataclasses import replace

import pytest

from qdiff.envs import find_interpreter, list_environments, remove_environment
from qdiff.workers import Unavailable
from tests.envs.support import index_fixture  # noqa: F401

pytestmark = pytest.mark.usefixtures("index")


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
