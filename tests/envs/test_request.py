"""A release that names nothing is refused in one line."""

import sys

import pytest

from tests.envs.support import (
    index_fixture,  # noqa: F401
    refusal,
)

pytestmark = pytest.mark.usefixtures("index")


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
