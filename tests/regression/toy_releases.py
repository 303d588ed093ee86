"""This module makes releases of the toy SDK."""

import site
import subprocess
import sys

import pytest

from tests.conftest import PLANTED


@pytest.fixture(name="release")
def release_fixture(qdiff):
    """Makes an environment whose toy SDK has these faults."""

    def make(name, faults):
        subprocess.run(
            [sys.executable, "-m", "venv", "--without-pip", qdiff.folder / name], check=True
        )
        packages = next((qdiff.folder / name).glob("lib/*/site-packages"))
        lines = [
            PLANTED,
            *site.getsitepackages(),
            f"import os; os.environ['TOY_FAULTS'] = {faults!r}",
        ]
        (packages / "toy.pth").write_text("\n".join(lines))
        return f"./{name}"

    return make
