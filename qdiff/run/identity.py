"""An installation's identity is a digest that changes whenever its results could.

It covers each file that its Python could load, qdiff's own code and data, the SDK's settings and
the environment. A file counts by its inode, size and times. No program can set the time of a
change, so an edit always shows, and an identity never comes back.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import platform
import re
import stat
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from qdiff.config.trust import code_in_installation
from qdiff.inputs.corpus import corpus_folder
from qdiff.workers import Installation, Pool
from qdiff.workers.sdks import ADAPTERS
from qdiff.workers.worker import environment_for

# A file that changed after this may have been loaded as it was before.
_STARTED = time.time_ns()
_MOST_FILES = 500_000
_PROBE_SECONDS = 60
_PREFIX = "PYTHONPYCACHEPREFIX"
_CODE = (".py", ".pyc", ".pth", ".so", ".zip")
_INSTALLED = ("site-packages", "dist-packages", ".dist-info", ".egg-info", ".libs")
# These differ from one terminal or folder to the next, and mean nothing to an SDK.
_OF_THE_SHELL = re.compile(
    r"_|(OLD)?PWD|SHLVL|COLUMNS|LINES|WINDOWID|STY|(SSH|TERM|TMUX|XDG_SESSION|DBUS|VSCODE)(_.*)?"
)


class _Unknowable(Exception):
    """No digest could be trusted."""


class Identities:
    """This works out the identity of each installation of a pool, once. Any thread may ask."""

    def __init__(self) -> None:
        self._of_installations: dict[Installation, bytes | None] = {}
        self._of_places: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def of(self, installation: Installation, pool: Pool) -> bytes | None:
        """Returns None for a checkout, a program that was named, or a customised Python."""
        with self._lock:
            if installation not in self._of_installations:
                try:
                    self._of_installations[installation] = self._digest(installation, pool)
                except (_Unknowable, OSError, ValueError, subprocess.SubprocessError):
                    self._of_installations[installation] = None
            return self._of_installations[installation]

    def _digest(self, installation: Installation, pool: Pool) -> bytes:
        if code_in_installation(installation):
            raise _Unknowable
        manifest, python = installation.manifest, pool.interpreter(installation)
        other = None if python == sys.executable and not installation.release else python
        variables = environment_for(manifest, other)
        modules = [*manifest.modules, manifest.adapter]
        places = _sources([python, "-s"] if other else [python], modules, variables)
        if other:  # the reference rests on the host's packages
            places += _sources([sys.executable], [], dict(os.environ))
        places += map(str, (Path(__file__).parents[1], ADAPTERS))
        for pattern in ("*.qasm", "*.py"):  # the witnesses of known issues
            places += map(str, sorted(corpus_folder().glob(f"bugs/{pattern}")))
        places += (os.path.expanduser(os.path.expandvars(each)) for each in manifest.settings)
        kept = sorted(pair for pair in variables.items() if not _OF_THE_SHELL.fullmatch(pair[0]))
        digest = hashlib.blake2b(ascii((platform.uname()[:5], kept)).encode())
        for place in dict.fromkeys(places):
            if place not in self._of_places:
                self._of_places[place] = _digest_of(place)
            digest.update(self._of_places[place])
        return digest.digest()


def _sources(python: list[str], modules: list[str], variables: dict[str, str]) -> list[str]:
    command = [*python, str(ADAPTERS / "sources.py"), *modules]
    ran = subprocess.run(
        command,
        env=variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_PROBE_SECONDS,
        check=True,
    )
    if not isinstance(places := json.loads(ran.stdout), list):
        raise _Unknowable
    return places


def _digest_of(place: str) -> bytes:
    lines = [place]
    ways_there = (
        found for each in Path(place).parents for found in _if_it_may_lead_elsewhere(each)
    )
    for path, status in chain(ways_there, _files(place, is_whole=False, above=frozenset())):
        if status.st_ctime_ns >= _STARTED or len(lines) > _MOST_FILES:
            raise _Unknowable
        times = f"{status.st_mtime_ns} {status.st_ctime_ns}"
        lines.append(f"{path} {status.st_ino} {status.st_size} {times}")
    return hashlib.blake2b(os.fsencode("\0".join(lines))).digest()


def _files(
    path: str, is_whole: bool, above: frozenset[tuple[int, int]]
) -> Iterator[tuple[str, os.stat_result]]:
    """Yields every file of a package, and outside packages only what Python could import.

    A project's folder is often on the path, and its circuits and reports are no part of an SDK.
    """
    yield from _if_it_may_lead_elsewhere(path)
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return
    if not stat.S_ISDIR(status.st_mode):
        yield path, status
        return
    if (folder := (status.st_dev, status.st_ino)) in above:  # by a link that leads back
        return
    names = sorted(os.listdir(path))
    is_whole = is_whole or "__init__.py" in names or path.endswith(_INSTALLED)
    above |= {folder}
    # Under this prefix, a tree like that of the sources takes the place of each __pycache__.
    for prefix in filter(None, dict.fromkeys([os.getenv(_PREFIX), sys.pycache_prefix])):
        yield from _outdated_bytecode(os.path.join(prefix, path.lstrip(os.sep)), path)
    for name in names:
        inside = os.path.join(path, name)
        may_hold_code = name.isidentifier() or name.endswith(_INSTALLED[2:])
        is_code = is_whole or name.endswith(_CODE) or (may_hold_code and os.path.isdir(inside))
        if name == "__pycache__":
            yield from _outdated_bytecode(inside, path)
        elif is_code:
            yield from _files(inside, is_whole, above)


def _if_it_may_lead_elsewhere(path: str | Path) -> Iterator[tuple[str, os.stat_result]]:
    """Yields a link, or a folder that was moved: switching one changes no file behind it."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        status = os.lstat(path)
        # A new entry sets both of a folder's times, and a move only one.
        was_moved = stat.S_ISDIR(status.st_mode) and status.st_ctime_ns != status.st_mtime_ns
        if was_moved or stat.S_ISLNK(status.st_mode):
            yield str(path), status


def _outdated_bytecode(folder: str, sources: str) -> Iterator[tuple[str, os.stat_result]]:
    """Yields what is older than its source. Python runs it, if size and time of that were kept."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    for name in sorted(each for each in names if each.endswith(".pyc")):
        path = os.path.join(folder, name)
        source = os.path.join(sources, f"{name.partition('.')[0]}.py")
        with contextlib.suppress(FileNotFoundError):
            if (status := os.stat(path)).st_ctime_ns < os.stat(source).st_ctime_ns:
                yield path, status
