"""A converter's module holds one `Converter`, named CONVERTER."""

from __future__ import annotations

import contextlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from qdiff_adapters.script import Script

ERROR = 1e-7  # for each operation: texts round angles, and SDKs drop those below 1e-8

# (the hop's name, its package, the function, its input) -> what the function gives
Through = Callable[[str, str, Callable[[Any], Any], Any], Any]


class Job(NamedTuple):
    """A job is what a converter is told besides the circuit."""

    source: str
    target: str
    values: Mapping[str, float]  # of the circuit's parameters, for a target that needs them at once
    through: Through  # every hop is made through this, so that it can be judged alone


@dataclass(frozen=True)
class Converter:
    """A converter is a package's way from one SDK's circuits to another's."""

    packages: Sequence[str]  # whose versions matter, if they are installed
    convert: Callable[[Script, Any, Job], Any]
    # Words for a clean refusal, or None if the error is none.
    refusal: Callable[[BaseException], str | None]
    # Imports what a pair of SDKs needs, so that no request waits for it.
    load: Callable[[str, str], object] = lambda source, target: None
    # If the package chooses its own hops: inside this, it makes them through the argument.
    watching: Callable[[Through], contextlib.AbstractContextManager[Any]] = contextlib.nullcontext


def is_missing_from_a_table(error: BaseException, function: str) -> bool:
    """Says whether the error is a KeyError of the function that looks gates up by their names."""
    frames = traceback.extract_tb(error.__traceback__)
    return isinstance(error, KeyError) and frames[-1].name == function
