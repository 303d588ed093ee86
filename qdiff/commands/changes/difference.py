"""A difference is what a change touches: the statements to watch, and what cannot be watched."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from qdiff._errors import UsageError
from qdiff._files import read_text
from qdiff.commands.changes.checkout import Sides
from qdiff.commands.changes.statements import (
    Statement,
    parsed,
    scopes_around,
    statements_of,
    with_changes,
)

_COMPILED = (".rs", ".c", ".cc", ".cpp", ".h", ".hpp", ".pyx")
_PROSE = (".md", ".rst", ".ipynb", ".png", ".svg", ".pyi")
_OF_A_BUILD = ("setup.py", "pyproject.toml", "requirements.txt", "Cargo.toml", "Cargo.lock")
_OF_TESTS = ("test", "tests")
_TEST = re.compile(rb"^ *(def test_|class Test)", re.MULTILINE)
# A function or class that Rust offers to Python.
_EXPORTED = re.compile(r"#\[py(?:function|class)\b[^{;]*?\b(?:fn|struct|enum) (\w+)")


class Difference(NamedTuple):
    """This is what differs between the two sides."""

    files: Sequence[Path]  # all that differ
    # The changed statements, the others in their functions, and those that wrap compiled code.
    watched: Sequence[Statement]
    opaque: Sequence[Path]  # changed files that may bear on a result, and cannot be watched
    unbuilt: Sequence[Path]  # changed code that is no part of what is tested

    @property
    def is_empty(self) -> bool:
        return not (self.watched or self.opaque)

    def unrun(self, ran: set[int]) -> list[Statement]:
        """Returns the changed statements that no case ran.

        One that runs on loading counts as run if a function in its scope has run.
        """
        scopes = scopes_around(self.watched[number] for number in ran)
        return [
            each
            for number, each in enumerate(self.watched)
            if each.is_changed and number not in ran
            if each.is_in_function or (each.file, each.scope) not in scopes
        ]


def is_test(path: Path) -> bool:
    """Says whether a file holds tests. Its name is not enough: think of swap_test.py."""
    is_named_so = path.is_file() and "test" in path.stem and path.suffix == ".py"
    return is_named_so and (path.stem == "conftest" or bool(_TEST.search(path.read_bytes())))


def difference_of(sides: Sides) -> Difference:
    sdk, files = sides.sdk, sides.changed_files()
    package = Path(sdk.subproject, sdk.import_name) if sdk else Path()
    watched, opaque, unbuilt = list[Statement](), list[Path](), [*sides.changed_submodules]
    for file in files:
        latest = sides.new / file if (sides.new / file).exists() else sides.base / file
        if is_test(latest) or file.parts[0] in _OF_TESTS or file.suffix in _PROSE:
            continue
        if file.suffix in _COMPILED:
            if not sdk:
                raise UsageError(f"{file} has changed, and qdiff compiles only an SDK's own code")
            watched += _wrappers(sides.new, package, file)
            opaque.append(file)
        elif file.suffix == ".py" and file.is_relative_to(package):
            old = statements_of(parsed(sides.base, file, is_base=True), file)
            new = statements_of(parsed(sides.new, file), file)
            if [each.spelling for each in old] != [each.spelling for each in new]:
                watched += (near := _near_changes(old, new))
                if not any(each.is_changed or each.is_in_function for each in near):
                    opaque.append(file)
        elif file.is_relative_to(package) or file.name in _OF_A_BUILD:
            opaque += [] if file.parts[0].startswith(".") else [file]
        elif file.suffix == ".py":
            unbuilt.append(file)
    by_place = {
        (each.file, each.line): each for each in sorted(watched, key=lambda e: e.is_changed)
    }
    return Difference(files, list(by_place.values()), opaque, unbuilt)


def _near_changes(old: list[Statement], new: list[Statement]) -> list[Statement]:
    """Returns a file's changed statements, and those of the functions that they may bear on."""
    marked = with_changes(old, new)
    scopes = {each.scope for each in marked if each.is_changed}
    # A class that has lost a method now behaves as its base class does.
    scopes |= {each[:-1] for each in {e.scope for e in old} - {e.scope for e in new}}
    kept = {each.spelling for each in new}
    scopes |= {each.scope for each in old if each.is_import and each.spelling not in kept}
    return [
        each._replace(is_changed=each.is_changed and not each.is_import)
        for each in marked
        if (each.is_changed and not each.is_in_function)
        or (each.is_in_function and any(each.scope[: len(scope)] == scope for scope in scopes))
    ]


def _wrappers(root: Path, package: Path, compiled: Path) -> list[Statement]:
    """Returns the statements of the Python files that import a compiled file or its folder."""
    text = read_text(root / compiled) if (root / compiled).is_file() else ""
    files = _importers(root / package, [compiled.stem, *_EXPORTED.findall(text)])
    files = files or _importers(root / package, [compiled.parent.name])
    names = (each.relative_to(root) for each in files)
    return [
        e for name in names for e in statements_of(parsed(root, name), name) if e.is_in_function
    ]


def _importers(folder: Path, names: Sequence[str]) -> list[Path]:
    # A compiled module is private, so a name with an underscore comes first.
    start = r"^\s*from [\w.]*\._\w+(?:[^\n(]*|[^\n(]*\([^)]*)"
    imports = re.compile(rf"{start}\b(?:{'|'.join(map(re.escape, names))})\b", re.MULTILINE)
    files = (each for each in sorted(folder.rglob("*.py")) if not is_test(each))
    return [each for each in files if imports.search(read_text(each))]
