"""A wheel or a checkout is built again when it changes."""

import pytest

from qdiff.envs import find_interpreter, list_environments
from qdiff.workers import Unavailable
from tests.envs.support import (
    imported,
    index_fixture,  # noqa: F401
    wheel,
)

pytestmark = pytest.mark.usefixtures("index")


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
