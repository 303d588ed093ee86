"""This module builds the tape around a specimen of specimens.toml.

Under the seed 0 a specimen stands alone. Under most other seeds it has companions: one specimen
that prepares a state before it, and several after it. A campaign makes few cases a minute, and
would otherwise take hours to meet each class.
"""

from __future__ import annotations

import contextlib
import json
import sys
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from qdiff_adapters import specimens
from qdiff_adapters.pennylane.sdk import qml_of
from qdiff_adapters.pennylane.specimen_functions import FUNCTIONS
from qdiff_adapters.script import Script

_ALONE_SHARE = 0.25  # a campaign gives passes only short circuits
_FOLLOWERS = 8  # with the rest of the tape, as many classes as the views take


def read_specimen(script: Script, text: str) -> Any:
    """Returns the tape of a specimen, between two layers of rotations."""
    qml, (_, takes_any_input, seed) = qml_of(script), json.loads(text)
    leaders, followers = _companions(seed, takes_any_input)
    middle = [*_where_known(script, leaders), *_operations(script, text)]
    middle += _where_known(script, followers)
    count = 1 + max(wire for op in middle for wire in script.peek(op).wires)
    before, after = specimens.turns(count, takes_any_input and not leaders)
    operations = [qml.RY(angle, wire) for wire, angle in enumerate(before)]
    operations += [*middle, *(qml.RX(angle, wire) for wire, angle in enumerate(after))]
    return script.let("tape", qml.tape.QuantumScript(script.let("operations", operations)))


def _operations(script: Script, text: str) -> list[Any]:
    named = (each for each in FUNCTIONS if each.__name__ in text)
    names = {each.__name__: script.helper(each) for each in named}
    made, _ = specimens.evaluate(script, text, {"qml": qml_of(script), **names})
    return list(made) if isinstance(script.peek(made), list) else [made]


def _where_known(script: Script, texts: list[str]) -> list[Any]:
    """Returns these specimens' operations, but for those whose class or form the release lacks."""
    operations = []
    for text in texts:
        with contextlib.suppress(AttributeError, TypeError, ValueError):
            operations += _operations(script, text)
    return operations


def _companions(seed: int, takes_any_input: bool) -> tuple[list[str], list[str]]:
    """Draws the specimens that come before this seed's, and those that come after."""
    rng, tables = Random(seed), _tables()
    if not (seed and tables) or rng.random() < _ALONE_SHARE:
        return [], []

    def drawn(table: str, count: int) -> list[str]:
        expressions = rng.sample(list(tables[table].values()), count)
        return [json.dumps([each, True, rng.getrandbits(31)]) for each in expressions]

    return drawn("from_zero", int(takes_any_input)), drawn("any_input", _FOLLOWERS)


@cache
def _tables() -> dict[str, Any]:
    """Returns specimens.toml, or nothing on a Python that cannot read it."""
    if sys.version_info >= (3, 11):
        import tomllib

        return tomllib.loads(Path(__file__).with_name("specimens.toml").read_text("utf-8"))
    return {}
