"""This module reads the circuits of `equiv`, `test` and `mutate`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from qdiff._errors import InvalidFile
from qdiff.config.options import Options
from qdiff.engine import Engine, Tell
from qdiff.inputs.files import Input, warn_of_unused_params
from qdiff.inputs.listing import Listing
from qdiff.inputs.params import InputValues
from qdiff.load.cases import read_or_refuse
from qdiff.load.python_lines import python_lines


def listings_of(
    arguments: Iterable[str], options: Options, tell: Tell, with_lines: bool = False
) -> list[Listing]:
    with Engine(1, tell) as engine:
        return read_listings(map(Input.named, arguments), options, engine, with_lines)


def read_listings(
    inputs: Iterable[Input],
    options: Options,
    engine: Engine,
    with_lines: bool = False,
    values: InputValues | None = None,
    is_quiet: bool = False,
) -> list[Listing]:
    """Reads each input.

    An SDK's own circuit is listed as the OpenQASM of what is lifted from it, and
    `with_lines` finds the lines of Python behind that.
    """
    listings, used = [], set[str]()
    for given in inputs:
        own = values or InputValues(options, given.values)
        if given.original:
            case = read_or_refuse(engine, options, given, values=own)
            assert case.native
            if case.has_channels:
                why = "it holds a noise channel, and this needs a circuit without noise"
                raise InvalidFile(why, given.name, None, None)
            listing = replace(
                Listing.of_text(case.text, given.name),
                layout=case.native.lifted.layout,
                python=python_lines(engine, options, case) if with_lines else {},
                returned=case.native.lifted.returned,
                bound=tuple(case.native.original.values),
            )
            used.update(case.inputs)
            for note in () if is_quiet else case.notes:
                engine.tell(f"{given.name}: {note}")
        elif given.text is not None:
            listing = Listing.of_text(given.text, given.name, own.for_qasm)
        else:
            listing = Listing.of_file(given.name, own.for_qasm)
        listings.append(listing)
        used.update(listing.program.inputs)
    if not is_quiet:
        warn_of_unused_params(options.asked.params.keys() - used, engine.tell)
    return listings
