"""`qdiff envs` lists or removes the cached environments of other releases."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from qdiff._errors import Unavailable, UsageError
from qdiff._text import unknown
from qdiff.envs import list_environments, remove_environment
from qdiff.envs.cache import Environment
from qdiff.output.output import Output
from qdiff.report.wording import versions
from qdiff.workers.sdks import own_versions


def run(remove: Sequence[str], remove_all: bool, output: Output) -> int:
    """Removes the environments that are named, or else lists them all. It judges nothing."""
    cached = list_environments()
    named = [each for name in remove for each in _called(name, cached)]
    removed = [each for each in cached if remove_all or each in named]
    for each in removed:
        try:
            remove_environment(each)
        except Unavailable as error:
            raise UsageError(str(error)) from None
        output.show(f"removed {each.spec}")
    left = [each for each in cached if each not in removed]
    if not cached:
        output.show("No environment is cached. `-b qiskit@1.3.0` would build one.")
    elif not removed:
        width = max(len(each.spec) for each in left)
        output.show(*(_line(each, width) for each in left))
    output.write_json({"environments": [{**vars(each), "path": str(each.path)} for each in left]})
    return 0


def _called(name: str, cached: Sequence[Environment]) -> list[Environment]:
    sdk, _, release = name.partition("@")
    spellings = {name, f"{sdk}@{os.path.abspath(os.path.expanduser(release))}"}
    matching = [e for e in cached if e.spec in spellings or name == _sdk_of(e)]
    if not matching:
        names = [each.spec for each in cached]
        raise UsageError(unknown("environment", name, names) if names else "none is cached")
    return matching


def _sdk_of(environment: Environment) -> str:
    return re.split("[@+]", environment.spec)[0]


def _line(environment: Environment, width: int) -> str:
    own = own_versions(_sdk_of(environment), environment.packages)
    contents = versions(own) if environment.usable else "unusable; it will be rebuilt"
    return f"{environment.spec:<{width}} {environment.size / 2**20:>6,.0f} MiB  {contents}"
