"""This module handles SDKs on this machine: an interpreter, a wheel or a checkout."""

from __future__ import annotations

import filecmp
import hashlib
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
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
_PROSE = (".md", ".rst", ".ipynb", ".yaml")  # release notes are YAML
_SIGNS_OF_NO_SOURCE = ("pyvenv.cfg", "CACHEDIR.TAG")


def existing_interpreter(path: Path) -> Path | None:
    python = path / "bin" / "python" if os.path.isdir(path) else path
    if path.suffix == ".whl" or not os.path.lexists(python):
        return None
    if not (os.path.isfile(python) and os.access(python, os.X_OK)):
        raise Unavailable(f"{python} is not a Python that can be run, a wheel or a checkout")
    return python


def content_digest(sdk: Manifest, path: Path) -> str:
    """Returns the digest of a wheel or a checkout. Anything else is refused.

    Its part before a colon is of all that a build depends on, but for the text of the modules.
    """
    if not path.exists():
        raise Unavailable(f"{path} does not exist")
    if not path.is_dir():
        wheel_version(sdk, path)
        return _digest(path, [path])
    modules, files = _modules(sdk, path), list(_source_files(path))
    project = _project_folder(sdk, path)
    if not modules:  # they lie elsewhere, as under src, so any file may be one
        return _digest(path, files)
    # Python in another folder is a test, a document or a tool.
    for_build = [
        each
        for each in files
        if each not in modules
        if each.suffix not in _PROSE or each.is_relative_to(project / sdk.import_name)
        if each.suffix != ".py" or each.parent in (path, project) or "version" in each.name
    ]
    names = repr(sorted(map(str, modules.values()))).encode()
    return f"{_digest(path, for_build, names)}:{_digest(path, files)}"


def is_built_alike(one: str, other: str) -> bool:
    """Says whether two checkouts' digests differ in no more than the text of their modules."""
    return ":" in one and one.partition(":")[0] == other.partition(":")[0]


def copy_modules(sdk: Manifest, checkout: Path, site_packages: Path) -> None:
    """Brings the installed modules up to date with a checkout that is built alike."""
    for source, name in _modules(sdk, checkout).items():
        installed = site_packages / name
        if installed.exists() and not filecmp.cmp(source, installed, shallow=False):
            installed.unlink()  # it may be a hard link
            shutil.copyfile(source, installed)
            for compiled in installed.parent.glob(f"__pycache__/{installed.stem}.*"):
                compiled.unlink()


def _modules(sdk: Manifest, checkout: Path) -> dict[Path, Path]:
    """Returns the SDK's Python files, each with its path once it is installed."""
    project = _project_folder(sdk, checkout)
    files = _source_files(project / sdk.import_name)
    # The wheel's version may be read from one.
    wanted = (each for each in files if each.suffix == ".py" and "version" not in each.name)
    return {each: each.relative_to(project) for each in wanted}


def _digest(root: Path, files: Iterable[Path], start: bytes = b"") -> str:
    digest = hashlib.sha256(start)
    for file in files:
        digest.update(os.fsencode(file.relative_to(root)) + b"\0")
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


def build_wheel(
    installer: Installer, sdk: Manifest, checkout: Path, scratch: Path, log: Path
) -> Path:
    """Builds a wheel from a copy, since build tools write into the tree and reuse what is there."""
    copy, output = scratch / "source", scratch / "wheel"
    for file in _source_files(checkout):
        target = copy / file.relative_to(checkout)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, target, follow_symlinks=not file.is_dir())
    project = _project_folder(sdk, copy)
    options = "--wheel", f"--python={sys.executable}", f"--out-dir={output}"
    installer.run("build", *options, str(project), log=log)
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
