"""This module rewrites one gate into gates that an adapter accepts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from qdiff.ir.lowering.controls import controlled_primitive
from qdiff.ir.lowering.synthesis import synthesize
from qdiff.ir.matrices import bare_matrix
from qdiff.ir.modifiers import (
    ADJOINTS,
    Control,
    body_of,
    controlled,
    split_controls,
    whole_exponent,
)
from qdiff_adapters.circuit import CTRL, Barrier, Definition, Gate, Undo
from qdiff_adapters.circuit.gates import GATES, MAX_ROOT_QUBITS, PRIMITIVES
from qdiff_adapters.protocol import Accepts

MAX_GATES = 5_000_000
_MAX_REPEATS = 8

_ROTATIONS = {"gphase", "p", "u1", "rx", "ry", "rz", "crx", "cry", "crz", "cp", "cu1", "rxx", "rzz"}
_SELF_INVERSE = {"id", "x", "y", "z", "h", "cx", "cy", "cz", "ch", "swap", "ccx", "cswap", "rccx"}
_DEFINED_AS_INVERSES = {"sdg", "tdg", "sxdg"}


def _controlled_names() -> dict[tuple[str, int], str]:
    """Returns which table gate each other one becomes under so many controls."""
    names: dict[tuple[str, int], str] = {}
    for name, kind in GATES.items():
        match kind.expansion(*[1.0] * kind.num_params) if kind.expansion else None:
            case [Gate(base, _, _, modifiers)] if set(modifiers) == {CTRL}:
                names.setdefault((base, len(modifiers)), name)
    return names


_CONTROLLED_NAMES = _controlled_names()

Lowered = list[Gate | Barrier]


class TooManyGates(Exception):
    """The circuit lowers to more than MAX_GATES."""


class GateLowering:
    """This lowers gates for one adapter, and lists in `features` what the adapter lacked."""

    def __init__(self, accepts: Accepts) -> None:
        self.features: set[str] = set()
        self._accepts = accepts
        self._definitions: dict[Definition, Definition] = {}
        self._cache: dict[Gate, Lowered] = {}
        self._count = 0

    def lower(self, gate: Gate) -> Lowered:
        if not gate.modifiers and not gate.definition and gate.name in self._accepts.gates:
            return [gate]
        self.features |= self._missing(gate)
        lowered = self._one(gate)
        self._count += len(lowered)
        self._check(self._count)
        return lowered

    def lower_inside(self, undo: Undo) -> Undo:
        return undo.with_bodies([tuple(self._all(undo.body))])

    def _missing(self, gate: Gate) -> set[str]:
        kinds = {"root" if each.is_root else each.kind for each in gate.modifiers}
        missing = {f"{kind} @" for kind in kinds - self._accepts.modifiers}
        if gate.library:
            missing |= {gate.library.kind} - self._accepts.library
        elif gate.definition and not self._accepts.definitions:
            missing.add("user gates")
        elif not gate.definition and gate.name not in self._accepts.gates:
            missing.add(gate.name)
        return missing

    def _all(self, operations: Iterable[Gate | Barrier]) -> Lowered:
        lowered: Lowered = []
        for operation in operations:
            if isinstance(operation, Gate):
                lowered += self._one(operation)
                self._check(len(lowered))
            elif self._accepts.barrier:
                lowered.append(operation)
        return lowered

    def _one(self, gate: Gate) -> Lowered:
        if gate not in self._cache:
            self._cache[gate] = self._rewrite(gate) if self._missing(gate) else [self._keep(gate)]
        return self._cache[gate]

    def _keep(self, gate: Gate) -> Gate:
        if not gate.definition or gate.library:
            return gate
        if gate.definition not in self._definitions:
            # SDKs cannot put a modifier on a barrier, and a control makes a phase visible.
            gates = [op for op in gate.definition.body if isinstance(op, Gate)]
            self.features.update(*map(self._missing, gates))
            body = self._all(part for each in gates for part in self._with_phase_kept(each))
            self._definitions[gate.definition] = Definition(
                gate.definition.num_qubits, tuple(op for op in body if isinstance(op, Gate))
            )
        return Gate(gate.name, gate.qubits, (), gate.modifiers, self._definitions[gate.definition])

    def _with_phase_kept(self, gate: Gate) -> Sequence[Gate | Barrier]:
        if "gphase" in self._accepts.gates or not self._accepts.modifiers:
            return [gate]
        with_phase = GateLowering(self._accepts._replace(gates=self._accepts.gates | {"gphase"}))
        parts: Lowered = []
        for part in with_phase._one(gate):
            if isinstance(part, Gate) and part.name == "gphase" and not part.qubits:
                angle = float(np.angle(bare_matrix(part)[0, 0]))
                parts += [Gate("p", (0,), (angle,)), Gate("x", (0,))] * 2
            else:
                parts.append(part)
        return parts

    def _rewrite(self, gate: Gate) -> Lowered:
        controls, bare = split_controls(gate)
        if not gate.qubits and "gphase" not in self._accepts.gates:
            return []
        flips = [Gate("x", (qubit,)) for qubit, value in controls if value == 0]
        if flips and "negctrl" not in self._accepts.modifiers:
            return self._all([*flips, controlled(bare, [(q, 1) for q, _ in controls]), *flips])
        if bare.modifiers:
            return self._without_powers(bare, controls)
        name = None if bare.definition else _CONTROLLED_NAMES.get((bare.name, len(controls)))
        if name and name in self._accepts.gates and not flips:
            return [Gate(name, gate.qubits, gate.params)]
        if bare.definition or bare.name not in PRIMITIVES - {"cx"}:
            return self._under(controls, body_of(bare))
        return self._all([*flips, *controlled_primitive(bare, [q for q, _ in controls]), *flips])

    def _without_powers(self, bare: Gate, controls: Sequence[Control]) -> Lowered:
        exponent = whole_exponent(bare.modifiers)
        plain = Gate(bare.name, bare.qubits, bare.params, (), bare.definition)
        if exponent is not None and (same := _as_table_gates(plain, exponent)) is not None:
            return self._under(controls, same)
        if exponent is None or (
            abs(exponent) > _MAX_REPEATS and len(bare.qubits) <= MAX_ROOT_QUBITS // 2
        ):
            return self._under(controls, synthesize(bare_matrix(bare), bare.qubits))
        once = self._under(controls, [plain] if exponent >= 0 else self._undone(plain, controls))
        self._check(len(once) * abs(exponent))
        return once * abs(exponent) if once else []

    def _undone(self, plain: Gate, controls: Sequence[Control]) -> Sequence[Gate | Barrier]:
        name = None if plain.definition else ADJOINTS.get(plain.name)
        is_accepted = name in self._accepts.gates and not controls
        if name and (plain.name in _DEFINED_AS_INVERSES or is_accepted):
            return [Gate(name, plain.qubits)]
        return body_of(plain, inverted=True)

    def _under(self, controls: Sequence[Control], body: Sequence[Gate | Barrier]) -> Lowered:
        return self._all(controlled(op, controls) if isinstance(op, Gate) else op for op in body)

    def _check(self, count: int) -> None:
        if count > MAX_GATES:
            raise TooManyGates(f"it lowers to more than {MAX_GATES:,} gates")


def _as_table_gates(plain: Gate, exponent: int) -> list[Gate] | None:
    """Returns a whole power that needs no more than the gate itself, or None."""
    if plain.definition:
        return None
    if plain.name in _ROTATIONS:
        return [Gate(plain.name, plain.qubits, (plain.params[0] * exponent,))]
    if plain.name in _SELF_INVERSE:
        return [plain] * (exponent % 2)
    if plain.name in ("u", "u3", "cu3") and exponent == -1:
        theta, phi, lam = plain.params
        return [Gate(plain.name, plain.qubits, (-theta, -lam, -phi))]
    return None
