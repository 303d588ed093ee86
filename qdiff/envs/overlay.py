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
import importlib.metadata as metadata, importlib.util, json, re, sys
first_module, own, needed, extras = json.loads(sys.argv[1])
def found(names):
    return [each for name in names for each in list(metadata.distributions(name=name))[:1]]
def paths(names):
    tops = {(each, file.parts[0]) for each in found(names) for file in each.files or ()}
    return [str(each.locate_file(top)) for each, top in tops if top not in ("..", "__pycache__")]
for name in needed:
    for line in (line for each in found([name]) for line in each.requires or ()):
        other = re.match(r"[\\w.-]+", line)[0]
        if other not in needed and all(e in extras for e in re.findall(r"extra == .(\\w+)", line)):
            needed.append(other)
package = importlib.util.find_spec(first_module).submodule_search_locations[0]
print(json.dumps([found(own)[0].version, [package, *paths(own)], paths(needed)]))
"""


class Overlay(NamedTuple):
    """This says where a program finds the release."""

    version: str
    first: Path  # holds the SDK's own packages, and goes before the program's
    last: str  # holds their dependencies, for those that the program's environment lacks


def overlay_of(sdk: Manifest, python: str, folder: Path) -> Overlay:
    """Fills a new folder with links to the SDK's packages in that Python's environment."""
    needed = [*sdk.own_packages, *(each.name for each in sdk.requirements)]
    extras = [extra for each in sdk.requirements for extra in each.extras]
    command = [
        python,
        "-c",
        _WHERE,
        json.dumps([sdk.import_name, sdk.own_packages, needed, extras]),
    ]
    ran = subprocess.run(
        command, capture_output=True, text=True, env=isolated_variables(), cwd="/", check=False
    )
    if ran.returncode:
        raise Unavailable(f"{python} has no {sdk.package}")
    version, own, dependencies = json.loads(ran.stdout.splitlines()[-1])
    # Only these are lent: any other package could bring plug-ins, as qdiff does for pytest.
    first, last = _linked(own, folder / "first"), _linked(dependencies, folder / "last")
    return Overlay(version, first, str(last))


def _linked(paths: list[str], folder: Path) -> Path:
    folder.mkdir(parents=True)
    for path in map(Path, paths):
        if path.exists() and not (folder / path.name).exists():
            (folder / path.name).symlink_to(path)
    return folder
