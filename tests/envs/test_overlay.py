"""An overlay lends a program the SDK and its dependencies, and no other package."""

import sys
from pathlib import Path

from qdiff.envs.overlay import overlay_of
from qdiff.workers.sdks import find_sdk


def test_no_plug_in_of_the_releases_environment_is_lent(tmp_path):
    overlay = overlay_of(find_sdk("pennylane"), sys.executable, tmp_path / "release")
    lent = {each.name.partition("-")[0] for each in Path(overlay.last).iterdir()}
    assert {"numpy", "autograd", "antlr4", "typing_extensions.py"} <= lent
    assert not lent & {"qdiff_quantum", "pytest_xdist", "hypothesis"}
    assert (overlay.first / "pennylane/__init__.py").is_file()
