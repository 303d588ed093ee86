from __future__ import annotations

import json
import os
from typing import Annotated

from typer import Option

from qdiff._errors import UsageError
from qdiff._files import unknown
from qdiff.cli.flags import Flags, sharing


@sharing("json")
def envs(
    flags: Flags,
    remove: Annotated[
        list[str] | None, Option(metavar="SPEC", help="Remove this one, or all of an SDK's.")
    ] = None,
    remove_all: Annotated[bool, Option("--remove-all", help="Remove every one.")] = False,
) -> int:
    """List or remove the cached environments of other releases.

    \b
    Examples:
      qdiff envs
      qdiff envs --remove qiskit@1.3.0
    """
    from qdiff.cli.output import Output
    from qdiff.envs import list_environments, remove_environment
    from qdiff.report.wording import versions
    from qdiff.workers import Unavailable
    from qdiff.workers.sdks import own_versions

    output, cached = Output(flags.outputs), list_environments()
    doomed = list(cached) if remove_all else []
    for name in remove or ():
        sdk, _, release = name.partition("@")
        spellings = {name, f"{sdk}@{os.path.abspath(os.path.expanduser(release))}"}
        matching = [e for e in cached if e.spec in spellings or name == e.spec.partition("@")[0]]
        if not matching:
            names = [each.spec for each in cached]
            raise UsageError(unknown("environment", name, names) if names else "none is cached")
        doomed += [each for each in matching if each not in doomed]
    for each in doomed:
        try:
            remove_environment(each)
        except Unavailable as error:
            raise UsageError(str(error)) from None
        output.show(f"removed {each.spec}")
    left = [each for each in cached if each not in doomed]
    width = max((len(each.spec) for each in left), default=0)
    for each in [] if doomed else left:
        own = own_versions(each.spec.partition("@")[0], each.packages)
        contents = versions(own) if each.usable else "unusable; it will be rebuilt"
        output.show(f"{each.spec:<{width}} {each.size / 2**20:>6,.0f} MiB  {contents}")
    if not cached:
        output.show("No environment is cached. `-b qiskit@1.3.0` would build one.")
    if flags.json:
        listed = [{**vars(each), "path": str(each.path)} for each in left]
        output.write("json", [json.dumps({"format": 1, "environments": listed}, indent=1), "\n"])
    return 0
