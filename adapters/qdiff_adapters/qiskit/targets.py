"""This module makes up devices for Qiskit's compilers, and checks whether a circuit fits one."""

from __future__ import annotations

import itertools
from math import pi
from typing import Any, NamedTuple

from qdiff_adapters.misfits import first_misfit
from qdiff_adapters.qiskit.native import control_flow_in
from qdiff_adapters.script import Script

BASES = {
    "sx_cx": ["rz", "sx", "x", "cx"],
    "sx_cz": ["rz", "sx", "x", "cz"],
    "sx_ecr": ["rz", "sx", "x", "ecr"],
    "u_cx": ["u", "cx"],
    "rx_rzz": ["rx", "rz", "rzz"],
    "ry_rxx": ["rx", "ry", "rxx"],
    "clifford_t": ["h", "s", "sdg", "t", "tdg", "x", "y", "z", "cx"],
    "none": [],
}
SHAPES = ("line", "ring", "star", "grid")  # with edges both ways

_ALWAYS_THERE = ("measure", "reset", "delay", "barrier", "store")
_ALIGNED = {"": 8, "measure": 16, "reset": 1, "delay": 1, "barrier": 1}
_FIXED_U = [pi / 2, 0.0, pi]


class Device(NamedTuple):
    """A device is a gate set and a shape of coupling map, just large enough for one circuit."""

    gates: list[str]
    control_flow: list[str]
    shape: str
    needed: int  # qubits
    # The name of one more gate: U, with fixed angles.
    fixed: str | None = None

    @classmethod
    def around(cls, circuit: Any, basis: str, shape: str, fixed: str | None = None) -> Device:
        needed = max(circuit.num_qubits, 2)  # a map is made of edges
        return cls(BASES[basis], control_flow_in(circuit), shape, needed, fixed)

    @property
    def basis_gates(self) -> list[str]:
        return self.gates + self.control_flow

    def coupling_map(self, script: Script) -> Any:
        maps, count = script.take("qiskit.transpiler", "CouplingMap"), self.needed
        if self.shape == "none":
            return maps.from_full(count)
        if self.shape == "grid":
            return maps.from_grid(2, count // 2 + 1)
        if self.shape == "heavy_hex":
            distances = itertools.count(3, 2)
            return maps.from_heavy_hex(next(d for d in distances if 5 * d * d - 2 * d > 2 * count))
        if self.shape == "disjoint":  # a line for the circuit, and a pair of spare qubits
            starts = [*range(count - 1), count]
            return maps([edge for at in starts for edge in ([at, at + 1], [at + 1, at])])
        if self.shape == "star":
            return maps([edge for rim in range(1, count) for edge in ([0, rim], [rim, 0])])
        if self.shape == "ring" and count > 2:
            return maps.from_ring(count)
        return maps.from_line(count, **({"bidirectional": False} if self.shape == "oneway" else {}))

    def star_map(self, script: Script) -> Any:
        """Returns a star-shaped coupling map on as many qubits."""
        return self._replace(shape="star", needed=self.coupling_map(Script()).size()).coupling_map(
            script
        )

    def target(self, script: Script) -> Any:
        made = script.helper(_make_target)(self.gates, self.coupling_map(script))
        target = script.let("target", made)
        for name in self.control_flow:
            kind = name.title().replace("_", "") + "Op"
            script.do(target.add_instruction(script.take("qiskit.circuit", kind), name=name))
        if self.fixed:
            gate = script.take("qiskit.circuit.library", "UGate")(*_FIXED_U)
            script.do(
                target.add_instruction(gate, script.helper(_like_reset)(target), name=self.fixed)
            )
        return target

    def misfit(
        self,
        script: Script,
        circuit: Any,
        gates: bool = False,
        edges: str | None = None,
        timing: str | None = None,
        bounds: dict[str, Any] | None = None,
    ) -> Any:
        """Returns how the circuit does not fit this device, if it does not.

        `edges` is "directed" or "undirected", and `timing` is "aligned" or "in order".
        """
        rules: dict[str, Any] = {}
        if gates and self.gates:
            rules["gates"] = dict.fromkeys([*self.basis_gates, *_ALWAYS_THERE]) | (bounds or {})
            if self.fixed:
                rules["gates"][self.fixed] = [(angle, angle) for angle in _FIXED_U]
        if edges and self.shape != "none":
            pairs = {(a, b) for a, b in self.coupling_map(Script()).get_edges()}
            rules["edges"] = sorted(
                pairs if edges == "directed" else pairs | {p[::-1] for p in pairs}
            )
        if timing:
            rules["timing"] = _ALIGNED if timing == "aligned" else {"": 1}
        if not rules:
            return None
        listed = script.helper(list_operations)(circuit, *([self.target(script)] if timing else []))
        return script.helper(first_misfit)(script.let("operations", listed), **rules)


def _make_target(names: list[str], coupling: Any) -> Any:
    """Makes a target whose error rates guide layouts, but are too small to excuse approximating."""
    from qiskit.circuit.library import get_standard_gate_name_mapping
    from qiskit.transpiler import InstructionProperties, Target

    target = Target(num_qubits=coupling.size(), dt=1e-9, pulse_alignment=8, acquire_alignment=16)
    for name in [*names, "measure", "reset", "delay"]:
        gate = get_standard_gate_name_mapping()[name]
        singles = [(qubit,) for qubit in range(coupling.size())]
        properties = {}
        for qubits in coupling.get_edges() if gate.num_qubits == 2 else singles:
            ticks = {"rz": 0, "measure": 400}.get(name, 16 * (3 * len(qubits) ** 3 + qubits[0] % 2))
            error = 1e-15 * (1 + 3 * sum(qubits) % 5)
            timed = InstructionProperties(duration=ticks * 1e-9, error=error)
            properties[tuple(qubits)] = None if name == "delay" else timed
        target.add_instruction(gate, properties)
    return target


def as_backend(given: Any) -> Any:
    """Returns a backend that has this target, and runs nothing."""
    from qiskit.providers import BackendV2, Options

    members = {"target": given, "max_circuits": None, "run": None}
    members["_default_options"] = classmethod(lambda _: Options())
    return type("MadeUp", (BackendV2,), members)()


def _like_reset(target: Any) -> dict[Any, Any]:
    return dict(target["reset"])


def list_operations(circuit: Any, target: Any = None) -> list[Any]:
    """Lists the operations, in blocks too. The target has the durations of a scheduled circuit."""
    listed = []
    starts = getattr(circuit, "op_start_times", None) if target else None
    blocks = [(circuit, tuple(range(circuit.num_qubits)))]
    for block, places in blocks:
        place_of = dict(zip(block.qubits, places))
        for index, each in enumerate(block.data):
            operation, qubits = each.operation, tuple(place_of[qubit] for qubit in each.qubits)
            name, inner = operation.name, getattr(operation, "blocks", ())
            blocks += [(body, qubits) for body in inner]
            ticks = operation.duration if name == "delay" else 0
            if starts and name not in ("delay", "barrier") and target.get(name, {}).get(qubits):
                ticks = round(target[name][qubits].duration / target.dt)
            if inner or name in ("barrier", "break_loop", "continue_loop"):
                qubits = ()  # they may span any
            angles = [angle for angle in operation.params if isinstance(angle, float)]
            listed.append((name, qubits, angles, starts[index] if starts else None, ticks))
    return listed
