"""Reads the circuits of `equiv`, `test` and `mutate`."""

from __future__ import annotations

from collections.abc import Iterable

from qdiff.cli.streams import tell
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.engine.reading import read_listings
from qdiff.inputs.files import Input
from qdiff.inputs.listing import Listing


def listings_of(arguments: Iterable[str], options: Options) -> list[Listing]:
    with Engine(1, tell) as engine:
        return read_listings(map(Input.named, arguments), options, engine)
