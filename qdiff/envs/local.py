"""This module handles SDKs on this machine: an interpreter, a wheel or a checkout."""

from __future__ import annotations

import hashlib
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from packaging.utils import InvalidWheelFilename, parse_wheel_filename
from packaging.version import InvalidVersion, Version

from qdiff._errors import Unavailable
from qdiff.envs.cache import environments_folder
from qdiff.envs.installer import Installer
from qdiff.workers.sdks import Manifest

_PROJECT_FILES = ("pyproject.toml", "setup.py")
_NEVER_SOURCE = (".git", ".hg", ".tox", ".nox", ".hypothesis", "__pycache__", ".egg-info")
_OUTPUT_FOLDERS = ("build", "dist", "reports")
_SIGNS_OF_NO_SOURCE = ("pyvenv.cfg", "CACHEDIR.TAG")


def existing_interpreter(path: Path) -> Path | None:
    python = path / "bin" / "python" if os.path.isdir(path) else path
    if path.suffix == ".whl" or not os.path.lexists(python):
        return None
    if not (os.path.isfile(python) and os.access(python, os.X_OK)):
        raise Unavailable(f"{python} is not a Python that can be run, a wheel or a checkout")
    return python


def content_digest(sdk: Manifest, path: Path) -> str:
    """Returns the digest of a wheel or a checkout. Anything else is refused."""
    if not path.exists():
        raise Unavailable(f"{path} does not exist")
    if path.is_dir():
        _project_folder(sdk, path)
        files = list(_source_files(path))
    else:
        wheel_version(sdk, path)
        files = [path]
    digest = hashlib.sha256()
    for file in files:
        digest.update(os.fsencode(file.relative_to(path)) + b"\0")
        if file.is_dir():
            digest.update(os.fsencode(file.readlink()))
        else:
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def wheel_version(sdk: Manifest, wheel: Path) -> Version:
    try:
        name, version, _, _ = parse_wheel_filename(wheel.name)
    except (InvalidWheelFilename, InvalidVersion):
        raise Unavailable(f"{wheel.name} is not the name of a wheel") from None
    if name != sdk.package:
        raise Unavailable(f"{wheel.name} is a wheel of {name}, not of {sdk.package}")
    return version


def build_wheel(installer: Installer, sdk: Manifest, checkout: Path, scratch: Path) -> Path:
    """Builds a wheel from a copy, since build tools write into the tree and reuse what is there."""
    copy, output = scratch / "source", scratch / "wheel"
    for file in _source_files(checkout):
        target = copy / file.relative_to(checkout)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, target, follow_symlinks=not file.is_dir())
    project = _project_folder(sdk, copy)
    installer.run(
        "build", "--wheel", f"--python={sys.executable}", f"--out-dir={output}", str(project)
    )
    return next(output.glob("*.whl"))


def _project_folder(sdk: Manifest, checkout: Path) -> Path:
    for folder in (checkout / sdk.subproject, checkout):
        if any((folder / name).is_file() for name in _PROJECT_FILES):
            return folder
    raise Unavailable(f"{checkout} has no bin/python, pyproject.toml or setup.py")


def _source_files(checkout: Path) -> Iterator[Path]:
    """Yields a checkout's files and its links to folders, in a fixed order."""
    cache = environments_folder()
    for name, folders, files in os.walk(checkout):
        parent = Path(name)
        is_project = any(each in files for each in _PROJECT_FILES)
        folders[:] = sorted(
            folder
            for folder in folders
            if not folder.endswith(_NEVER_SOURCE)
            and not (is_project and folder in _OUTPUT_FOLDERS)
            and not any(os.path.exists(parent / folder / sign) for sign in _SIGNS_OF_NO_SOURCE)
            and parent / folder != cache
        )
        yield from (parent / folder for folder in folders if (parent / folder).is_symlink())
        yield from (parent / file for file in sorted(files) if (parent / file).is_file())
