"""The corpus is the circuits that ship with qdiff.

Each names its tags in a comment: `// tags: a, b`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from qdiff._errors import UsageError
from qdiff._files import read_text
from qdiff._text import unknown
from qdiff.inputs import specimens
from qdiff.inputs.files import Input
from qdiff.workers.sdks import built_in_sdks, default_sdks

_PACKAGE = Path(__file__).parents[1]
CONVERTER_TAG = "converter"  # of their witnesses
_TAGS = re.compile(r"^// tags:(.*)$", re.MULTILINE)


def corpus_inputs(tags: Sequence[str] = (), running: Sequence[str] = ()) -> list[Input]:
    """Returns the circuits that have any of `tags`, or all of them, sorted by name.

    `running` names the run's SDKs, and `CONVERTER_TAG` if it has a converter. What runs only when
    it is named brings its own witnesses. The specimens of classes come only with their tag.
    """
    folder = corpus_folder()
    tags_of = {path: _tags(path) for path in folder.rglob("*.qasm")}
    if not tags_of:
        raise UsageError(f"{folder}: the corpus is missing; install qdiff again")
    known = {specimens.TAG}.union(*tags_of.values())
    for tag in tags:
        if tag not in known:
            raise UsageError(unknown("tag", tag, sorted(known)))
    chosen = [path for path, own in tags_of.items() if not tags or not own.isdisjoint(tags)]
    absent = {CONVERTER_TAG, *built_in_sdks()}.difference(default_sdks(), running, tags)
    chosen = [path for path in chosen if absent.isdisjoint(tags_of[path])]
    inputs = [Input(path.relative_to(folder.parent).as_posix(), path) for path in chosen]
    if specimens.TAG in tags:
        inputs += [each for sdk in running for each in specimens.specimens(sdk)]
    return sorted(inputs, key=lambda each: each.name)


def witness_of(name: str) -> tuple[Input, str]:
    """Returns a circuit of corpus/bugs, and the route that a comment in it names.

    One in Python is for a bug that no text shows, and is no part of the corpus's runs.
    """
    (path,) = (corpus_folder() / "bugs").glob(f"{name}.*")
    route = stated_routes(read_text(path))[0]
    return Input.named(f"{path}:circuit") if path.suffix == ".py" else Input(name, path), route


def stated_routes(text: str) -> list[str]:
    """Returns the routes on which a circuit of the corpus says that it has met a bug."""
    return re.findall(r"^(?://|#) route: (\S+)", text, re.MULTILINE)


def corpus_folder() -> Path:
    """Returns the corpus's folder: inside the package in a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / "corpus"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "corpus"


def _tags(path: Path) -> set[str]:
    lines = _TAGS.findall(read_text(path))
    return {tag.strip() for line in lines for tag in line.split(",")}
