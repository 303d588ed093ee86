"""The cache is a folder of environments.

An entry counts only once its marker, written last, is there.
"""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from qdiff._errors import Unavailable
from qdiff._files import cache_folder

_FORMAT = 1
_MARKER = "qdiff-environment.json"
_LOCK_SUFFIX = ".lock"


@dataclass(frozen=True)
class Environment:
    """This describes one cached environment, as `qdiff envs` lists it."""

    spec: str
    path: Path
    packages: Mapping[str, str]
    size: int  # in bytes
    usable: bool  # False if it is unfinished, of another format, or has lost its Python


@dataclass(frozen=True)
class Marker:
    """A marker is the file that says that an entry is complete, and what it holds."""

    spec: str
    packages: dict[str, str]
    base_python: str
    content: str  # the digest of a wheel or checkout; empty for a release
    format: int = _FORMAT


@dataclass(frozen=True)
class Entry:
    """An entry is the folder of one environment in the cache."""

    path: Path

    @classmethod
    def named(cls, label: str, identity: object) -> Entry:
        digest = hashlib.sha256(json.dumps([_FORMAT, identity]).encode()).hexdigest()
        return cls(environments_folder() / f"{label}-{digest[:12]}")

    @property
    def python(self) -> Path:
        return self.path / "bin" / "python"

    @property
    def site_packages(self) -> Path:
        return site_packages_of(self.path)

    @property
    def log_file(self) -> Path:
        return self.path.with_name(self.path.name + ".log")

    @property
    def lock_file(self) -> Path:
        return self.path.with_name(self.path.name + _LOCK_SUFFIX)

    def marker(self) -> Marker | None:
        try:
            marker = Marker(**json.loads((self.path / _MARKER).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None
        is_sound = isinstance(marker.spec, str) and isinstance(marker.packages, dict)
        return marker if is_sound and marker.format == _FORMAT else None

    def is_ready(self, content: str) -> bool:
        marker = self.marker()
        return (
            marker is not None
            and marker.content == content
            and os.access(self.python, os.X_OK)
            and os.path.realpath(self.python) == marker.base_python
        )

    def finish(self, spec: str, packages: dict[str, str], content: str) -> None:
        marker = Marker(spec, packages, os.path.realpath(self.python), content)
        draft = self.path / f"{_MARKER}.draft"
        draft.write_text(json.dumps(asdict(marker), indent=1, sort_keys=True))
        draft.replace(self.path / _MARKER)

    def unfinish(self) -> None:
        (self.path / _MARKER).unlink(missing_ok=True)

    def fill_from(self, other: Entry) -> None:
        """Makes this an unfinished copy of the other, whose files it shares by hard links."""
        self.clear()
        own_files = shutil.ignore_patterns("qdiff-*.json")
        shutil.copytree(other.path, self.path, True, own_files, copy_function=os.link)

    def clear(self) -> None:
        if self.path.is_symlink():
            self.path.unlink()
        elif self.path.exists():
            self.unfinish()  # first, in case we are cut short
            shutil.rmtree(self.path)

    @contextlib.contextmanager
    def locked(self, on_wait: Callable[[], None]) -> Iterator[int]:
        """Shuts out processes and threads, for as long as anyone holds the descriptor."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The file is never deleted: a newcomer could lock a new one while others wait on the old.
        descriptor = os.open(self.lock_file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                on_wait()
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield descriptor
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # a compiler's daemon may have inherited it
            os.close(descriptor)


def site_packages_of(environment: Path) -> Path:
    return next(environment.glob("lib/python*/site-packages"))


def environments_folder() -> Path:
    return cache_folder() / "environments"


def entries() -> list[Entry]:
    """Returns only the entries with a lock file or a marker, since the folder may be the user's."""
    found = map(Entry, sorted(environments_folder().glob("*")))
    return [
        entry
        for entry in found
        if os.path.isdir(entry.path)
        and not entry.path.is_symlink()
        and (os.path.exists(entry.lock_file) or os.path.exists(entry.path / _MARKER))
    ]


def list_environments() -> list[Environment]:
    """Returns the cached environments.

    What a killed build left is listed too, under its folder's name, so that it can be removed.
    """
    return [_described(entry) for entry in entries()]


def remove_environment(environment: Environment) -> None:
    """Removes the environment once any build of it has ended. One that has gone is no error."""
    entry = Entry(environment.path)
    if not os.path.lexists(entry.path):
        return
    if entry not in entries():
        raise Unavailable(f"{entry.path} is not one of qdiff's cached environments")
    try:
        with entry.locked(lambda: None):
            entry.clear()
    except OSError as error:
        raise Unavailable(f"cannot remove {entry.path}: {error.strerror}") from None


def _described(entry: Entry) -> Environment:
    size = 0
    for folder, _, names in os.walk(entry.path):
        for name in names:
            with contextlib.suppress(OSError):  # another run is building or removing it
                size += os.lstat(os.path.join(folder, name)).st_size
    if marker := entry.marker():
        usable = entry.is_ready(marker.content)
        return Environment(marker.spec, entry.path, marker.packages, size, usable)
    return Environment(entry.path.name, entry.path, {}, size, False)
