"""This module copies both sides of a change out of a git checkout, which it never writes to."""

from __future__ import annotations

import contextlib
import filecmp
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from qdiff._errors import UsageError
from qdiff.envs.cache import Entry
from qdiff.workers.sdks import Manifest, built_in_manifests

_SUBMODULE = "160000"  # git's mode for one


class Sides(NamedTuple):
    """These are copies of the base and of the working tree, side by side in one folder."""

    folder: Path
    changed_submodules: Sequence[Path] = ()  # no submodule is copied

    @property
    def base(self) -> Path:
        return self.folder / "base"

    @property
    def new(self) -> Path:
        return self.folder / "new"

    @property
    def sdk(self) -> Manifest | None:
        """This is the SDK whose checkout it is, if any."""
        manifests = built_in_manifests()
        packages = (self.new / each.subproject / each.import_name for each in manifests)
        return next(
            (m for m, p in zip(manifests, packages, strict=True) if (p / "__init__.py").is_file()),
            None,
        )

    def changed_files(self) -> list[Path]:
        """Returns the files that differ or are on one side alone, by their relative paths."""
        old, new = (
            {each.relative_to(side) for each in side.rglob("*") if each.is_file()}
            for side in (self.base, self.new)
        )
        differing = (e for e in old & new if not filecmp.cmp(self.base / e, self.new / e, False))
        return sorted([*differing, *old ^ new])


@contextlib.contextmanager
def copied_sides(checkout: Path, base: str, tell: Callable[[str], None]) -> Iterator[Sides]:
    """Gives both sides. The working tree counts with all that git does not ignore.

    One checkout's copies are always in one folder, so that their environments are kept.
    """
    if not checkout.is_dir():
        raise UsageError(f"{checkout} is not a folder")
    root = Path(_git(checkout, "rev-parse", "--show-toplevel").removesuffix("\n")).resolve()
    try:
        commit = _git(root, "rev-parse", "--verify", "--end-of-options", f"{base}^{{commit}}")
    except UsageError:
        remedy = "a shallow clone may need `git fetch` first"
        raise UsageError(f"--base: {root} has no commit {base!r}; {remedy}") from None
    if _git(root, "rev-list", "--max-count=1", f"HEAD..{commit.strip()}"):
        remedy = f"merge it, or give --base $(git merge-base HEAD {shlex.quote(base)})"
        tell(f"{base} is ahead, and its fixes will count against the checkout; {remedy}")
    entry = Entry.named("changes", str(root))
    with entry.locked(partial(tell, f"waiting for another run on {root}")):
        entry.clear()
        sides = Sides(entry.path, _changed_submodules(root, commit.strip()))
        try:
            _copy_commit(root, commit.strip(), sides.base)
            _copy_working_tree(root, sides.new)
            _copy_generated_modules(root, sides)
            yield sides
        finally:
            entry.clear()


def _changed_submodules(root: Path, commit: str) -> list[Path]:
    fields = _git(root, "diff-index", "-z", "--ignore-submodules=untracked", commit).split("\0")
    modes = (each.removeprefix(":").split()[:2] for each in fields[::2])
    return [
        Path(name) for name, both in zip(fields[1::2], modes, strict=False) if _SUBMODULE in both
    ]


def _copy_commit(root: Path, commit: str, folder: Path) -> None:
    # `git archive` would leave out what the project marks as export-ignore.
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory(prefix="qdiff-") as scratch:
        git = partial(_git, root, index=Path(scratch, "index"))
        git("read-tree", "--no-sparse-checkout", commit)
        git("checkout-index", "--all", f"--prefix={folder}{os.sep}")


def _copy_working_tree(root: Path, folder: Path) -> None:
    folder.mkdir()
    left_out = "--exclude-standard", "--exclude=__pycache__"
    listing = _git(root, "ls-files", "-z", "--cached", "--others", *left_out)
    for name in sorted(set(listing.split("\0"))):
        source = root / name
        is_behind_link = source.parent.resolve() != source.parent
        if not is_behind_link and (source.is_file() or source.is_symlink()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, folder / name, follow_symlinks=False)


def _copy_generated_modules(root: Path, sides: Sides) -> None:
    """Gives both sides the modules in a package that git ignores, such as a `_version.py`."""
    listing = _git(
        root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"
    )
    for name in (each for each in listing.split("\0") if each.endswith(".py")):
        for target in (sides.base / name, sides.new / name):
            if target.with_name("__init__.py").is_file() and not os.path.lexists(target):
                shutil.copy(root / name, target)


def _git(folder: Path, *arguments: str, index: Path | None = None) -> str:
    variables = {**os.environ, "GIT_OPTIONAL_LOCKS": "0"}
    variables |= {"GIT_INDEX_FILE": str(index)} if index else {}
    command = ["git", "-C", str(folder), "-c", "core.splitIndex=false", *arguments]
    try:
        ran = subprocess.run(command, capture_output=True, env=variables, check=False)
    except FileNotFoundError:
        raise UsageError("this command needs git, which is not installed") from None
    if ran.returncode:
        raise UsageError(f"{folder}: git says: {os.fsdecode(ran.stderr).strip()}")
    return os.fsdecode(ran.stdout)
