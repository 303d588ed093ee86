"""This module reads the circuits of `equiv`, `test` and `mutate`."""

from __future__ import annotations

from collections.abc import Iterable

from qdiff.config.options import Options
from qdiff.engine import Engine, Tell
from qdiff.inputs.files import Input
from qdiff.inputs.listing import Listing
from qdiff.load.cases import read_listings


def listings_of(
    arguments: Iterable[str], options: Options, tell: Tell, with_lines: bool = False
) -> list[Listing]:
    with Engine(1, tell) as engine:
        return read_listings(map(Input.named, arguments), options, engine, with_lines)
