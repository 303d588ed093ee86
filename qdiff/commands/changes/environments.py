"""This module gives each side of a change an environment, and has the new one watch statements."""

from __future__ import annotations

import json
import os
import site
import venv
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from qdiff._errors import Unavailable, UsageError
from qdiff.commands.changes.checkout import Sides
from qdiff.commands.changes.statements import Statement
from qdiff.envs import find_interpreter
from qdiff.envs.cache import site_packages_of
from qdiff.workers import Route
from qdiff.workers.sdks import Manifest
from qdiff_adapters.watched_lines import LISTING


class Environments(NamedTuple):
    """These are the Pythons of the two sides."""

    base: str | None  # None if it has none of the passes
    new: str


def environments_of(
    sides: Sides,
    watched: Sequence[Statement],
    modules: Collection[str],
    routes: Sequence[Route],
    tell: Callable[[str], None],
) -> Environments:
    """Returns an SDK's two builds, or else qdiff's own environment with each side in front.

    `modules` are the top-level ones of the routes' passes and converters.
    """
    if sdk := sides.sdk:
        for route in (each for each in routes if each.sdk == sdk.name):
            sdk = route.installation.with_needs(sdk)
        made = Environments(
            _built(sdk, sides.base, "the base", tell),
            _built(sdk, sides.new, "the checkout", tell),
        )
        source, installed = Path(sdk.subproject), site_packages_of(Path(made.new).parents[1])
    else:
        if not (new := _in_front(sides.new, modules)):
            raise UsageError(f"the checkout has no module {' or '.join(sorted(modules))}")
        made = Environments(_in_front(sides.base, modules), new)
        source, installed = Path(), sides.new
    listing: dict[str, dict[int, int]] = {}
    for number, each in enumerate(watched):
        if each.is_in_function:
            path = os.path.realpath(installed / each.file.relative_to(source))
            listing.setdefault(path, {})[each.line] = number
    (Path(made.new).parents[1] / LISTING).write_text(json.dumps(listing), encoding="utf-8")
    return made


def _built(sdk: Manifest, side: Path, name: str, tell: Callable[[str], None]) -> str:
    def in_words(message: str) -> str:
        return message.replace(f"{sdk.name}@{side}", name)

    try:
        return find_interpreter(sdk.name, str(side), lambda e: tell(in_words(e)), sdk)
    except Unavailable as error:
        raise UsageError(f"cannot build {in_words(str(error))}") from None


def _in_front(side: Path, modules: Collection[str]) -> str | None:
    """Returns a Python that takes the modules from this side, wherever else they are installed."""
    roots = []
    for name in modules:
        found = [e for pattern in (name, f"{name}.py") for e in side.rglob(pattern)]
        with_code = [e for e in found if e.suffix == ".py" or any(e.rglob("*.py"))]
        # A project's folder often has the name of the package inside it.
        with_code.sort(
            key=lambda e: (e.is_dir() and not (e / "__init__.py").exists(), len(e.parts))
        )
        roots += [each.parent for each in with_code[:1]]
    if not roots:
        return None
    folder = side.with_name(f"{side.name}-environment")
    venv.create(folder, symlinks=True)
    lines = [*map(str, roots)]
    lines += [f"import site; site.addsitedir({each!r})" for each in site.getsitepackages()]
    (site_packages_of(folder) / "sides.pth").write_text("\n".join(lines), encoding="utf-8")
    return str(folder / "bin" / "python")
