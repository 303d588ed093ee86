"""Features are what a circuit holds, as the SDK sees it.

Findings are told apart, and known, by these.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from qdiff.checks import Case
from qdiff.ir.compact import active_qubits, added_bits, renumber, split_final_measurements
from qdiff.ir.library import KINDS
from qdiff.ir.lowering import GateLowering, TooManyGates
from qdiff.ir.lowering.preconditions import Preconditions
from qdiff.triage.spellings import SPELLINGS, spellings_of
from qdiff.workers import Catalogue, Route
from qdiff.workers.user_pass import user_passes
from qdiff_adapters.circuit import (
    Barrier,
    Channel,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    Reset,
    Store,
    Undo,
    While,
    rewrite,
    walk,
)
from qdiff_adapters.circuit.conditions import Condition, Equals, Logic, Not

WIDE = "wide"
IDLE = "idle qubit"  # beside an active one, where there are observables
SPELLING = "spelling"
NATIVE = "native object"  # the user's own shows the fault, and its lifted form does not
CHANNEL = "noise channel"
WIDE_QUBITS = 12

# Reduction cannot part these: a condition needs a bit to read, and a reset may set that up.
DYNAMIC = (
    "value too wide",
    "empty if",
    "while",
    "overwritten bit",
    "else",
    "compound condition",
    "assignment",
    "if",
    "reset",
    "mid-circuit measurement",
)
# The most telling first. Any other feature is a gate's name.
STRUCTURES = (
    NATIVE,
    *SPELLINGS,
    SPELLING,
    CHANNEL,
    *KINDS,
    WIDE,
    IDLE,
    *DYNAMIC,
    "root",
    "negctrl",
    "pow",
    "inv",
    "ctrl",
    "user gate",
    "barrier",
)
# Reduction leaves these wherever any gate would do.
PLAIN_GATES = frozenset({"h", "x", "s", "t", "rx", "ry", "rz", "cx"})


def features_of(case: Case, route: Route, catalogue: Catalogue) -> frozenset[str]:
    """Returns the case's features. The text's count only where the case has a text of its own."""
    lowering = _lowering(route, catalogue)
    found = _features(case, lowering, with_text=not lowering)
    return found | {NATIVE} if lowering and case.original_for(route) else found


def written_features(case: Case, with_text: bool) -> frozenset[str]:
    return _features(case, None, with_text)


def _lowering(route: Route, catalogue: Catalogue) -> GateLowering | None:
    return None if catalogue.imports(route) else GateLowering(catalogue.accepts(route))


def _features(case: Case, lowering: GateLowering | None, with_text: bool) -> frozenset[str]:
    found = set().union(*(features for _, features in _annotated(case, lowering)))
    if len(active_qubits(case.circuit)) >= WIDE_QUBITS:
        found.add(WIDE)
    if case.written.observables and 0 < len(active_qubits(case.written)) < case.written.num_qubits:
        found.add(IDLE)
    if case.has_own_text and with_text:
        found |= {SPELLING, *spellings_of(case.text)}
    return frozenset(found)


def trigger_of(features: frozenset[str]) -> str:
    """Returns the one feature of a reduced circuit that most likely sets off the fault."""
    ranked = [*STRUCTURES, *sorted(features - PLAIN_GATES), *sorted(features, reverse=True)]
    return next((feature for feature in ranked if feature in features), "")


def without(case: Case, trigger: str, route: Route, catalogue: Catalogue) -> Case | None:
    """Returns the case with no such feature, in which another fault may still show."""
    if trigger in (NATIVE, SPELLING, *SPELLINGS):
        return Case.of(case.written)
    doomed = {
        id(op): None for op, found in by_operation(case, route, catalogue) if trigger in found
    }
    return with_replaced(case, route, doomed) if doomed else None


def by_operation(
    case: Case, route: Route, catalogue: Catalogue
) -> list[tuple[Operation, set[str]]]:
    """Returns each operation with its features. `with_replaced` knows it by its `id`."""

    def annotate() -> list[tuple[Operation, set[str]]]:
        lowering = None if case.original_for(route) else _lowering(route, catalogue)
        return list(_annotated(case, lowering))

    return case.once(("by operation", route), annotate)


def with_replaced(
    case: Case, route: Route, changes: Mapping[int, Sequence[Operation] | None]
) -> Case:
    """Returns the case with other operations in the place of some.

    None takes an operation away, but keeps what is in its blocks, where another fault may lie.
    """

    def changed(op: Operation) -> Sequence[Operation]:
        if (others := changes.get(id(op), (op,))) is not None:
            return others
        blocks = op.bodies if isinstance(op, If | While) else ()
        return [each for body in blocks for each in rewrite(body, changed)]

    circuit = _unshared(case)
    kept = rewrite(circuit.body, changed)
    if user_passes(route) and (added := added_bits(case.written)):  # which a pass must not get
        kept = tuple(op for op in kept if not (isinstance(op, Measure) and op.bit in added))
        circuit = replace(circuit, bit_registers=(), num_bits=added[0])
    return Case.of(replace(circuit, body=kept))


def _unshared(case: Case) -> Circuit:
    """Returns the circuit with an object for each place, where the readers share equal ones."""

    def unshare() -> Circuit:
        circuit = case.written if case.written.observables else case.circuit
        circuit = Preconditions().met_in(circuit) if case.library_operations else circuit
        return replace(circuit, body=renumber(circuit.body, {}))

    return case.once("unshared", unshare)


def _annotated(case: Case, lowering: GateLowering | None) -> Iterator[tuple[Operation, set[str]]]:
    circuit = _unshared(case)
    operations = list(walk(circuit.body))
    last_write = {op.bit: op for op in operations if isinstance(op, Measure | Store)}
    final = set(map(id, split_final_measurements(circuit)[1]))
    for op in operations:
        found: set[str] = set()
        match op:
            case Gate():
                found = _of_gates(_as_sent(op, lowering), bool(lowering))
            case Undo(gates):
                found = {"inv", *_of_gates([e for gate in gates for e in _as_sent(gate, lowering)])}
            case Barrier():
                found = {"barrier"}
            case Channel():
                found = {CHANNEL}
            case Reset():
                found = {"reset"}
            case Measure() if id(op) not in final:
                found = {"mid-circuit measurement"}
            case Store():
                found = {"assignment"}
            case While(condition):
                found = {"while", *_of_condition(condition)}
            case If(condition, then, otherwise):
                found = {"if", *_of_condition(condition)}
                found |= {"else"} if otherwise else set()
                found |= set() if then else {"empty if"}
        if isinstance(op, Measure | Store) and last_write[op.bit] is not op:
            found.add("overwritten bit")
        yield op, found


def as_sent(gate: Gate, route: Route, catalogue: Catalogue) -> list[Gate | Barrier]:
    """Returns what the route's SDK gets for the gate."""
    return _as_sent(gate, _lowering(route, catalogue))


def _as_sent(gate: Gate, lowering: GateLowering | None) -> list[Gate | Barrier]:
    try:
        return lowering.lower(gate) if lowering else [gate]
    except TooManyGates:
        return [gate]


def _of_gates(operations: list[Gate | Barrier], has_classes: bool = True) -> set[str]:
    """Returns the gates' features. To an importer, a library operation is a user's gate."""
    found: set[str] = set()
    pending, seen = list(operations), set()
    for gate in pending:
        if isinstance(gate, Barrier):
            continue
        found |= {"root" if modifier.is_root else modifier.kind for modifier in gate.modifiers}
        if gate.library and has_classes:
            found.add(gate.library.kind)
            continue
        found.add("user gate" if gate.definition else gate.name)
        if gate.definition and gate.definition not in seen:
            seen.add(gate.definition)
            pending.extend(gate.definition.body)
    return found


def _of_condition(condition: Condition) -> set[str]:
    match condition:
        case Equals(bits, value):
            return {"value too wide"} if bits and value >> len(bits) else set()
        case Not(operand):
            return {"compound condition"} | _of_condition(operand)
        case Logic(_, operands):
            return {"compound condition"}.union(*map(_of_condition, operands))
