"""An overlay puts one release of an SDK in front of a program's environment, and nothing else."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from qdiff._errors import Unavailable
from qdiff.envs.installer import isolated_variables
from qdiff.workers.sdks import Manifest

# It imports no package of the SDK, and finds those of an editable install too.
_WHERE = """\
import importlib.metadata as metadata, importlib.util, json, sys, sysconfig
own, first_module = sys.argv[2:], sys.argv[1]
found = [each for name in own for each in list(metadata.distributions(name=name))[:1]]
tops = {(each, file.parts[0]) for each in found for file in each.files or ()}
paths = [str(each.locate_file(top)) for each, top in tops if top not in ("..", "__pycache__")]
package = importlib.util.find_spec(first_module).submodule_search_locations[0]
print(json.dumps([found[0].version, [package, *paths], sysconfig.get_path("platlib")]))
"""


class Overlay(NamedTuple):
    """This says where a program finds the release."""

    version: str
    first: Path  # holds the SDK's own packages, and goes before the program's
    last: str  # holds their dependencies, for those that the program's environment lacks


def overlay_of(sdk: Manifest, python: str, folder: Path) -> Overlay:
    """Fills a new folder with links to the SDK's packages in that Python's environment."""
    command = [python, "-c", _WHERE, sdk.import_name, *sdk.own_packages]
    ran = subprocess.run(
        command, capture_output=True, text=True, env=isolated_variables(), cwd="/", check=False
    )
    if ran.returncode:
        raise Unavailable(f"{python} has no {sdk.package}")
    version, paths, installed = json.loads(ran.stdout.splitlines()[-1])
    folder.mkdir()
    for path in map(Path, paths):
        if path.is_dir() and not (folder / path.name).exists():
            (folder / path.name).symlink_to(path)
    return Overlay(version, folder, installed)
