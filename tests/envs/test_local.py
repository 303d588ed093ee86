"""A wheel or a checkout is built again when it changes."""

from pathlib import Path

import pytest

from qdiff.envs import find_interpreter, list_environments
from qdiff.envs.local import content_digest, is_built_alike
from qdiff.workers import Unavailable
from qdiff.workers.sdks import find_sdk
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


BACKEND = """\
import zipfile
def build_wheel(folder, *_, **__):
    exec(open("compiled.c").read())
    open({log!r}, "a").write("built ")
    path = folder + "/cirq_core-2.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.write("cirq/__init__.py")
        wheel.writestr("cirq_core-2.0.dist-info/METADATA", "Name: cirq-core\\nVersion: 2.0\\n")
        wheel.writestr("cirq_core-2.0.dist-info/WHEEL", "Wheel-Version: 1.0\\n")
        wheel.writestr("cirq_core-2.0.dist-info/RECORD", "")
    return path.rpartition("/")[2]
"""


def test_a_build_is_shared_while_only_modules_differ_and_a_failed_one_leaves_its_log(tmp_path):
    def checkout(name, version, compiled=""):
        project = tmp_path / name / "cirq-core"
        (project / "cirq").mkdir(parents=True, exist_ok=True)
        (project / "pyproject.toml").write_text(
            '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
        )
        (project / "backend.py").write_text(BACKEND.format(log=str(tmp_path / "builds")))
        (project / "compiled.c").write_text(compiled)
        (project / "cirq/__init__.py").write_text(f"VERSION = {version!r}")
        return str(project.parent)

    assert imported(checkout("one", "a")) == "a 3.1"
    assert imported(checkout("other", "b")) == "b 3.1"
    assert imported(checkout("other", "c")) == "c 3.1"
    assert imported(checkout("one", "a")) == "a 3.1"
    assert (tmp_path / "builds").read_text() == "built "
    with pytest.raises(Unavailable, match="the whole log is in") as caught:
        find_interpreter("cirq", checkout("other", "c", "raise SystemExit('no compiler')"))
    assert "no compiler" in Path(str(caught.value).rpartition(" is in ")[2]).read_text()


def test_an_edit_under_src_is_built_again(tmp_path):
    (tmp_path / "src/cirq").mkdir(parents=True)
    (tmp_path / "pyproject.toml").touch()
    digests = []
    for text in ("a = 1", "a = 2"):
        (tmp_path / "src/cirq/gates.py").write_text(text)
        digests.append(content_digest(find_sdk("cirq"), tmp_path))
    assert digests[0] != digests[1] and not is_built_alike(*digests)
