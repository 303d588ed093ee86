"""For a compiler's output that no reference can judge: related circuits that one can."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.ir.circuit import Barrier, Circuit, Gate, Operation
from qdiff.ir.compact import is_static
from qdiff.ir.gates import PRIMITIVES
from qdiff.ir.lowering import TooManyGates, lower
from qdiff.ir.modifiers import inverse
from qdiff.oracles import Case, Verdict
from qdiff.oracles.compiled import COMPILED, OUT_OF_REACH
from qdiff_adapters.protocol import Accepts

_NOTE = "a weaker check: it shows nothing of the circuit's own angles"


def weaker_checks(engine: Engine, options: Options, verdict: Verdict) -> Iterator[Verdict]:
    if verdict.message != OUT_OF_REACH or verdict.asked is not COMPILED:
        return
    for name, case in verdict.case.once("related", lambda: _related(verdict.case.circuit)).items():
        found = engine.examine(case, verdict.route, options, COMPILED)
        yield replace(found, backend=verdict.backend, variant=name, notes=(*found.notes, _NOTE))


def _related(circuit: Circuit) -> dict[str, Case]:
    try:
        plain = (
            lower(circuit, Accepts(PRIMITIVES - {"gphase"})).circuit if is_static(circuit) else None
        )
    except TooManyGates:
        return {}
    if not plain:
        return {}
    gates = [_at_right_angles(op) for op in plain.body if isinstance(op, Gate)]
    width = circuit.num_qubits
    mirror: list[Operation] = [*gates, Barrier(tuple(range(width))), *map(inverse, reversed(gates))]
    related: dict[str, Sequence[Operation]] = {
        "Clifford copy": gates,
        "mirror of the Clifford copy": mirror,
    }
    return {name: Case.of(Circuit.of(width, 0, body)) for name, body in related.items()}


def _at_right_angles(gate: Gate) -> Gate:
    """None becomes 0, at which the compiler would drop the gate."""
    quarters = (round(angle / (math.pi / 2)) % 4 or 1 for angle in gate.params)
    return replace(gate, params=tuple(each * math.pi / 2 for each in quarters))
