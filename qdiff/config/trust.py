"""Code runs only where the user named it, and never because a data file does.

Every backend spec or release that comes out of a data file passes through here before it is used.
"""

from __future__ import annotations

from pathlib import Path

from qdiff._errors import Unavailable, UsageError
from qdiff.workers.routes import Installation, SpecError, parse_route
from qdiff.workers.sdks import ADAPTERS
from qdiff.workers.user_pass import users_code_in
from qdiff_adapters.protocol import USER_PASS


def code_in_spec(spec: str) -> str | None:
    """Returns words for the code that a spec would run, beyond qdiff and the SDK itself."""
    try:
        route = parse_route(spec)
    except SpecError:  # it cannot run, and whoever tries says why
        return None
    if names := users_code_in(route):
        return f"the {'pass' if f'+{USER_PASS},' in spec else 'converter'} {names[0]!r}"
    return code_in_installation(route.installation)


def code_in_installation(installation: Installation) -> str | None:
    """Returns None for an installed SDK, and for a published release of a built-in one."""
    if installation.release is None:
        return None
    from qdiff.envs.request import parse_release  # slow to import

    manifest = installation.manifest
    try:
        request = parse_release(manifest, installation.release)
    except Unavailable:  # nothing can be built from it
        return None
    if isinstance(request.source, Path):
        return f"the program or checkout {str(request.source)!r}"
    is_shipped = manifest.adapter.startswith(f"{ADAPTERS.name}.")
    own = {each.name for each in manifest.requirements} if is_shipped else set()
    wanted = [manifest.package, *(name for name, _ in request.pins)]
    return next((f"the package {name!r}" for name in wanted if name not in own), None)


def refuse_code(code: str | None, file: object, remedy: str) -> None:
    """Raises UsageError if `file` names any code. `remedy` says how the user can allow it."""
    if code:
        raise UsageError(f"{file} names {code}, and qdiff runs only code that you name; {remedy}")
