"""Aer's defaults and its class's docstring stand in for a signature. This module reads them."""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Iterator, Mapping

from qiskit_aer import AerSimulator

from qdiff_adapters import signatures
from qdiff_adapters.interface import Size, TooLarge

LEFT_OUT = {
    "method": "a simulator's name says it",
    "fusion_verbose": "it only fills a log",
    "mps_log_data": "it only fills a log",
}

# Their defaults are None. Left to itself, Aer fuses no gates of a narrow circuit.
_FUSION_SIZES = {"fusion_threshold": (1,), "fusion_max_qubit": (2, 3, 4)}
_FUSING = ("statevector", "density_matrix")
_MAX_HELD_NUMBERS = 2**22

_SECTION = re.compile(r"^(?=These backend options)", re.MULTILINE)
_ENTRY = re.compile(r"^\* ``(\w+)``.*(?:\n+ +.*)*", re.MULTILINE)
_SCOPE = re.compile(r"(?:only apply when using|is (?:only )?available for)([^.:]*)")
_LISTED = re.compile(r'^ +- ``"?(\w+)"?``:|(?:values are| and) "(\w+)"', re.MULTILINE)


@functools.cache
def choices_of(method: str) -> signatures.Choices:
    """Returns the options that a route may give to one of Aer's methods."""
    defaults, choices = dict(AerSimulator._default_options().items()), {}
    for name, entry in _entries(method):
        if name in defaults and name not in LEFT_OUT and not signatures.warns(entry):
            listed = ["".join(each) for each in _LISTED.findall(entry)]
            sizes = _FUSION_SIZES.get(name, ()) if method in _FUSING else ()
            if values := signatures.values_around(defaults[name], *listed, *sizes):
                choices[name] = values
    choices.pop("fusion_enable", None)  # routes spell it `fusion`
    return choices


def limit_memory(method: str, size: Size, shots: int, options: Mapping[str, str]) -> None:
    """Refuses shots under an option by which Aer would hold far more than one state."""
    held = 0
    if options.get("shot_branching_enable") == "yes" and size.dynamic:
        held = shots * (4 if method == "density_matrix" else 2) ** size.qubits
    if options.get("mps_sample_measure_algorithm") == "mps_probabilities":
        held = 2**size.qubits
    if held > _MAX_HELD_NUMBERS:
        raise TooLarge(f"under these options, Aer may hold over {_MAX_HELD_NUMBERS:,} numbers")


def _entries(method: str) -> Iterator[tuple[str, str]]:
    """Yields the name and the documentation of each option that applies to the method."""
    for section in _SECTION.split(inspect.getdoc(AerSimulator) or ""):
        heading = section.partition("\n\n")[0]
        for entry in _ENTRY.finditer(section):
            scopes = _SCOPE.findall(" ".join(f"{heading} {entry[0]}".split()))
            if all(method in re.findall(r"\w+", scope) for scope in scopes):
                yield entry[1], entry[0]
