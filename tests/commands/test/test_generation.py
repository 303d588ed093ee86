"""`qdiff test --generate` fills a suite, and replaces one only by force."""

import pytest

from tests.commands.small_files import (
    SUITE,
    files_fixture,  # noqa: F401
)
from tests.programs import two


@pytest.mark.parametrize(("most", "covered"), [(32, 32), (20, 12)])
def test_generation_uses_all_its_room_for_the_inputs(shell, most, covered):
    shell.write(five=two("x q;", 5))
    document = shell.json(f"test five new --generate --until input --max-tests {most}")
    assert document["tests"] == most
    assert document["coverage"]["measures"]["input"]["covered"] == covered


def test_generation_replaces_a_suite_only_by_force(shell):
    assert shell("test x s --generate") == 2
    assert (shell.folder / "s").read_text() == SUITE
    assert shell("test x s --generate --force --inputs q[0]") == 0
    coverage = shell.json("test x s -b reference --coverage")["coverage"]
    assert coverage["measures"]["input"] == {"covered": 2, "total": 2, "is_estimate": False}
