"""These functions work out a pass's arguments, and its input, from the circuit and the options."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qdiff_adapters.qiskit import acting_inputs, inputs, passes
from qdiff_adapters.qiskit.native import operations_in
from qdiff_adapters.qiskit.pass_rows import Setting

Keywords = dict[str, Any]

SEED = {"seed": passes.SEED}


def library(s: Setting) -> Keywords:
    rules = s.script.take("qiskit.circuit.equivalence_library", "SessionEquivalenceLibrary")
    return {"equivalence_library": rules}


def basis(s: Setting) -> Keywords:
    return {"basis_gates": s.device.basis_gates}


def coupling(s: Setting) -> Keywords:
    return {"coupling_map": s.device.coupling_map(s.script)}


def seeded(s: Setting) -> Keywords:
    return coupling(s) | SEED


def target(s: Setting) -> Keywords:
    return {"target": s.device.target(s.script)}


def basis_or_target(keyword: str) -> Callable[[Setting], Keywords]:
    return lambda s: (
        target(s) if s.options.get("target", "none") != "none" else {keyword: s.device.basis_gates}
    )


def gate_set(keyword: str, names: list[str]) -> Callable[[Setting], Keywords]:
    return lambda s: library(s) | {keyword: names + s.device.control_flow}


def decoupling(s: Setting) -> Keywords:
    sequence = [s.take(f"{letter}Gate")() for letter in s.options["sequence"].upper()]
    return target(s) | {"dd_sequence": sequence}


def strategy(s: Setting) -> Keywords:
    if s.options["strategy"] == "shortest" or s.real.num_qubits < 2:
        return {"swap_strategy": s.made_by(inputs.swaps_for)}
    module = "qiskit.transpiler.passes.routing.commuting_2q_gate_routing"
    line = list(range(s.real.num_qubits))
    return {"swap_strategy": s.script.take(module, "SwapStrategy").from_line(line)}


def evolutions(s: Setting) -> Any:
    if s.options["blocks"] == "gates":
        s = s._replace(circuit=s.made_by(inputs.with_barriers_after_pairs))
    return s.made_by(inputs.as_evolutions)


def bounded_rzz(s: Setting) -> Keywords:
    script = s.script
    kinds = script.module("qiskit.transpiler", "transpiler")
    bounded = script.let("bounded", kinds.Target(num_qubits=s.real.num_qubits))
    rzz = s.take("RZZGate")(script.take("qiskit.circuit", "Parameter")("angle"))
    script.do(bounded.add_instruction(rzz, angle_bounds=[(0.0, 1.0)]))
    registry = script.let("registry", kinds.WrapAngleRegistry())
    script.do(registry.add_wrapper("rzz", script.helper(inputs.small_turns)))
    return {"target": bounded, "registry": registry}


def opaque_basis(s: Setting) -> Keywords:
    """Without a basis, OptimizeAnnotated looks into no definition."""
    return {"basis_gates": s.made_by(acting_inputs.opaque_names)}


def templates(s: Setting) -> Keywords:
    return {"template_list": s.made_by(acting_inputs.templates_for)}


def with_template(s: Setting) -> Any:
    listed = s.made_by(acting_inputs.templates_for)
    fitting = [n for n, e in enumerate(s.script.peek(listed)) if e.num_qubits <= s.real.num_qubits]
    if not fitting:
        return s.circuit
    return s.script.helper(acting_inputs.with_most_of)(s.circuit, listed[fitting[-1]])


def _unless_it_has(name: str, recast: Callable[[Setting], Any]) -> Callable[[Setting], Any]:
    """Leaves a circuit that gives the pass work as it is, lest that hide what it would show."""
    return lambda s: s.circuit if any(e.name == name for e in operations_in(s.real)) else recast(s)


def _adding(where: str, *calls: tuple[Any, ...]) -> Callable[[Setting], Any]:
    def recast(s: Setting) -> Any:
        if s.real.num_qubits < 2:
            return s.circuit
        return s.script.helper(acting_inputs.with_calls)(s.circuit, list(calls), where)

    return recast


_FENCE = ("barrier", "a", "b")
_SWAP_TWICE = ("cx", "a", "b"), ("cx", "b", "a"), ("cx", "a", "b"), _FENCE, ("swap", "a", "b")
_TURN_AND_BACK = ("rzz", -2.5, "a", "b"), ("cx", "a", "b"), ("rz", 2.5, "b"), ("cx", "a", "b")

annotated = _unless_it_has("annotated", lambda s: s.made_by(acting_inputs.as_annotated))
with_swap = _unless_it_has("swap", _adding("middle", _FENCE, *_SWAP_TWICE))
with_last_swap = _unless_it_has("swap", _adding("after", *_SWAP_TWICE))
with_rzz = _unless_it_has("rzz", _adding("middle", *_TURN_AND_BACK))
with_first_reset = _unless_it_has("reset", _adding("start", ("reset", "a")))
with_last_reset = _unless_it_has("reset", _adding("end", ("reset", "a")))
with_barriers = _adding("middle", ("barrier", "a"), _FENCE, ("barrier", "b"))


def cliffords(s: Setting) -> Any:
    return s.made_by(acting_inputs.as_cliffords)
