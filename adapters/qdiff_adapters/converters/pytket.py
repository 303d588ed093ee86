"""pytket's extensions each convert one SDK's circuits to pytket's own, and most of them back."""

from __future__ import annotations

import importlib
import re
from functools import partial
from typing import Any

from qdiff_adapters.converters.interface import Converter, Job, is_missing_from_a_table
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script

_OWN = "pytket"
# By default, a permutation of the qubits that pytket only notes would be left out.
_KEYWORDS = {"tk_to_qiskit": {"replace_implicit_swaps": True}}
# Its other errors that say what it does not take. The last is about any symbol.
_REFUSED = re.compile(
    r"supported|only build replacement circuits|conversion (found|is trying to create) "
)


def _convert(script: Script, circuit: Any, job: Job) -> Any:
    def hop(sdk: str, name: str, given: Any) -> Any:
        function = script.take(f"pytket.extensions.{sdk}", name)
        if sdk == "pennylane":
            function = partial(_from_tape, script, function)
        return job.through(
            name, f"pytket-{sdk}", partial(function, **_KEYWORDS.get(name, {})), given
        )

    if job.source != _OWN:
        circuit = hop(job.source, f"{job.source}_to_tk", circuit)
    return circuit if job.target == _OWN else hop(job.target, f"tk_to_{job.target}", circuit)


def _from_tape(script: Script, pennylane_to_tk: Any, tape: Any) -> Any:
    """Calls it as pytket's PennyLane device does, which measures every wire at the end."""
    real = script.peek(tape)
    if any(each.mv is not None for each in real.measurements):
        raise Unsupported("pennylane_to_tk has no place for a mid-circuit value")
    wires = sorted(real.wires, key=lambda wire: (isinstance(wire, str), wire))
    qubits = script.take("pytket.circuit", "QubitRegister")("q", len(wires))
    bits = script.take("pytket.circuit", "BitRegister")("c", len(wires))
    places = {wire: place for place, wire in enumerate(wires)}
    return pennylane_to_tk(tape.operations, places, qubits, bits, measure=True)


def _refusal(error: BaseException) -> str | None:
    """Its PennyLane device decomposes first, so that hop knows only the gates of its own table."""
    is_refused = isinstance(error, NotImplementedError) or _REFUSED.search(str(error))
    is_unlisted = is_missing_from_a_table(error, "apply_operations")
    return f"{type(error).__name__}: {error}" if is_refused or is_unlisted else None


def _load(source: str, target: str) -> None:
    for sdk in {source, target} - {_OWN}:
        importlib.import_module(f"pytket.extensions.{sdk}")


CONVERTER = Converter(
    packages=("pytket", "pytket-qiskit", "pytket-cirq", "pytket-pyquil", "pytket-pennylane"),
    convert=_convert,
    refusal=_refusal,
    load=_load,
)
