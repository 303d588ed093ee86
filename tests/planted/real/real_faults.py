"""Faults to plant in the real SDKs, each with a route and a circuit that meets it."""

import functools
import random
import re
from collections.abc import Callable
from typing import NamedTuple


class Fault(NamedTuple):
    module: str
    target: str
    spoil: Callable  # from the function to its faulty form
    route: str
    stage: str
    text: str  # empty if only a circuit of the SDK's own type meets it
    has_known_issue: bool  # in the same part


def _wrapping(faulty):
    return lambda real: functools.wraps(real, updated=())(lambda *a, **k: faulty(real, *a, **k))


def _writes(pattern, new):
    return _wrapping(lambda real, *a, **k: re.sub(pattern, new, real(*a, **k)))


def _reads(pattern, new):
    return _wrapping(lambda real, text, *a, **k: real(re.sub(pattern, new, text), *a, **k))


def _raises(error):
    def faulty(real, *_, **__):
        return error()

    return _wrapping(faulty)


def _forever():
    return _forever()


def _ignores(keyword):
    return _wrapping(lambda real, *a, **k: real(*a, **{n: v for n, v in k.items() if n != keyword}))


def _edited(circuit, edit):
    """Of a Qiskit circuit. `edit` gives what stands in for an instruction, or None."""
    made = circuit.copy_empty_like()
    for instruction in filter(None, (edit(each, circuit) for each in circuit.data)):
        made.append(instruction)
    return made


def _dropping(name):
    return lambda each, _: None if each.operation.name == name else each


def _aer(edit, method=None):
    def faulty(real, self, circuit, *a, **k):
        is_met = method in (None, self.options.method)
        return real(self, _edited(circuit, edit) if is_met else circuit, *a, **k)

    return _wrapping(faulty)


def _x_to_qubit_0(each, circuit):
    is_met = each.operation.name == "x" and circuit.num_qubits >= 12
    return each.replace(qubits=circuit.qubits[:1]) if is_met else each


def _tilts(angle, least_size=0):
    def faulty(real, circuit, **options):
        made = real(circuit, **options)
        if circuit.size() >= least_size:
            tilt = made.copy_empty_like()
            tilt.ry(angle, 0)
            made.compose(real(tilt, **options), front=True, inplace=True)  # in the gate set
        return made

    return _wrapping(faulty)


def _tilts_before(name, angle):
    def faulty(real, circuit, **options):
        tilted = circuit.copy_empty_like()
        for each in circuit.data:
            if each.operation.name == name:
                tilted.ry(angle, each.qubits[0])
            tilted.append(each)
        return real(tilted, **options)

    return _wrapping(faulty)


def _pass_drops(name):
    def faulty(real, self, dag):
        for node in dag.named_nodes(name):
            dag.remove_op_node(node)
        return real(self, dag)

    return _wrapping(faulty)


def _transformer_drops(is_met):
    def faulty(real, circuit, **options):
        kept = [op for op in circuit.all_operations() if not is_met(op)]
        return real(type(circuit)(kept), **options)

    return _wrapping(faulty)


def _is(text):
    return lambda op: str(op.gate) == text


def _transform_drops(name):
    def faulty(real, tape, **options):
        return real(tape.copy(operations=[o for o in tape.operations if o.name != name]), **options)

    return _wrapping(faulty)


def _quil_skips(name):
    return _wrapping(lambda real, self, gate: self if gate.name == name else real(self, gate))


def _two(body, qubits=3):
    return f'OPENQASM 2.0; include "qelib1.inc"; qreg q[{qubits}]; creg a[1]; creg b[1]; {body}'


def _three(body):
    return f'OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; bit[1] a; bit[1] b; {body}'


def _long(middle=""):
    rng, gates = random.Random(0), []
    for _ in range(1000):
        (a, b), name = rng.sample(range(5), 2), rng.choice(["rx", "ry", "rz", "cx"])
        gates.append(f"cx q[{a}], q[{b}];" if name == "cx" else f"{name}({rng.random()}) q[{a}];")
    return _two("\n".join([*gates[:600], middle, *gates[600:]]), 5)


BELL = _two("h q[0]; cx q[0], q[1];")
MIXED = _two(
    "h q[0]; ry(0.7) q[1]; t q[0]; cx q[0], q[2]; rx(0.4) q[2]; sdg q[1]; cy q[1], q[2]; y q[0];"
    "swap q[0], q[1]; s q[2]; z q[1]; cry(1) q[2], q[0]; h q[2]; h q[0]; h q[1];"
)
MIXED_3 = _three(MIXED.partition("b[1];")[2])
BRANCH = _two("ry(1) q[0]; measure q[0] -> a[0]; if (a == 1) x q[1]; measure q[1] -> b[0];")
RESET = _two("h q[0]; cx q[0], q[1]; reset q[0]; measure q[0] -> a[0]; measure q[1] -> b[0];")
OPEN = _three("ry(1) q[0]; h q[1]; negctrl @ ry(2) q[0], q[2];")
WIDE = _two("h q; h q; x q[3]; y q[5]; cx q[3], q[12]; x q[7];", 13)
LOOP = _three(
    "h q[0]; a[0] = measure q[0]; while (a[0]) { ry(0.3) q[1]; h q[0]; a[0] = measure q[0]; }"
    + "rx(0.2) q[2]; cx q[2], q[1]; rz(0.4) q[1];" * 10
    + "t q[1]; b[0] = measure q[1];"
)

_TURNED = "ry(1) q[0]; rx(0.7) q[1]; cx q[0], q[2]; rx(0.4) q[2]; cx q[2], q[1]; cx q[1], q[0];"
OBSERVED = _three(_TURNED + "\n// qdiff: observable 0.5 + Z0 - 0.5 X0 Y1 + 2 Y2 + Y1\n")
TRAINED = _three(
    "input float t; input float u; ry(t) q[0]; rx(u) q[1]; cx q[0], q[1]; ry(2 * t) q[0];"
    "cx q[1], q[2];\n// qdiff: observable Z0 + Z1\n// qdiff: gradient at t=0.4 u=0.9\n"
)


def _reverses_paulis(real, state, operator, *more):
    return real(
        state,
        type(operator)([label[::-1] for label in operator.paulis.to_labels()], operator.coeffs),
        *more,
    )


def _negates_y(real, simulator, operator):
    odd = [(-1) ** [letter for _, letter in term].count("Y") * term for term in operator.terms]
    return real(simulator, type(operator)(odd))


def _loses_identity(real, simulator, circuit, observables, *more, **options):
    kept = [sum((term for term in each if len(term)), type(each)()) for each in observables]
    return real(simulator, circuit, kept, *more, **options)


def _ignores_layout(real, operator, layout):
    return real(operator, None, len(layout.initial_layout))


def _counts_once(real, tape, *more, **options):
    """A trainable gate's derivative is lost if one of its kind came before it."""
    found = real(tape, *more, **options)
    names = [tape.get_operation(index)[0].name for index in range(len(tape.trainable_params))]
    return tuple(0 * e if names[i] in names[:i] else e for i, e in enumerate(found))


_AER = "qiskit_aer", "AerSimulator.run"
_TRANSPILE = "qiskit", "transpile"
_L2, _L3 = "qiskit+transpile,level=2", "qiskit+transpile,level=3"
_CIRQ_IMPORT = "cirq.contrib.qasm_import", "circuit_from_qasm"
_NUMPY = "pyquil.simulation", "NumpyWavefunctionSimulator.do_gate"


def _cirq(name, is_met, text, is_known):
    spoil = _transformer_drops(is_met)
    return "cirq", name, spoil, f"cirq+{name}", "compile", text, is_known


def _pennylane(name, spoil, text, is_known):
    return "pennylane", f"transforms.{name}", spoil, f"pennylane+{name}", "compile", text, is_known


# fmt: off
_TABLE = {
    "qasm2 inverts conditions": ("qiskit.qasm2", "dumps", _writes("== 1", "== 0"), "qiskit+qasm2", "export", BRANCH, True),
    "qasm2 writes s for sdg": ("qiskit.qasm2", "dumps", _writes("sdg", "s"), "qiskit+qasm2", "export", MIXED, True),
    "qasm3 negates rx": ("qiskit.qasm3", "dumps", _writes(r"rx\(", "rx(-"), "qiskit+qasm3", "export", MIXED, True),
    "native export drops u": ("qiskit.qasm3", "dumps_experimental", _writes(r"(?m)^[uU]2\(.*", ""), "qiskit+qasm3_experimental", "export", _two("u2(1, 2) q[0];"), True),
    "qasm3.loads reads y as x": ("qiskit.qasm3", "loads", _reads(r"\by q", "x q"), "qiskit+import", "import", MIXED_3, True),
    "qpy drops cy": ("qiskit.qpy", "load", _wrapping(lambda real, file: [_edited(real(file)[0], _dropping("cy"))]), "qiskit+qpy", "export", MIXED, True),
    "Aer sends x to qubit 0": (*_AER, _aer(_x_to_qubit_0), "qiskit", "simulate", WIDE, True),
    "Aer drops an open cry": (*_AER, _aer(_dropping("cry_o0")), "qiskit+modifiers", "simulate", OPEN, True),
    "Aer's density drops y": (*_AER, _aer(_dropping("y"), "density_matrix"), "qiskit:density_matrix", "simulate", MIXED, True),
    "Aer ignores conditions": (*_AER, _aer(_dropping("if_else")), "qiskit", "simulate", BRANCH, True),
    "control loses its state": ("qiskit", "circuit.library.RYGate.control", _ignores("ctrl_state"), "qiskit+modifiers", "build", OPEN, False),
    "transpile tilts by 0.2": (*_TRANSPILE, _tilts(0.2), _L2, "compile", _long(), False),
    "transpile tilts by 0.01": (*_TRANSPILE, _tilts(0.01), _L3, "compile", _long(), False),
    "transpile tilts at one gate": (*_TRANSPILE, _tilts_before("cz", 0.01), _L2, "compile", _long("cz q[1], q[2];"), False),
    "transpile tilts long circuits": (*_TRANSPILE, _tilts(0.01, 700), _L2, "compile", _long(), False),
    "transpile tilts after a loop": (*_TRANSPILE, _tilts_before("t", 0.01), _L2, "compile", LOOP, False),
    "transpile never returns": (*_TRANSPILE, _raises(_forever), _L2, "compile", BELL, False),
    "InverseCancellation drops t": ("qiskit", "transpiler.passes.InverseCancellation.run", _pass_drops("t"), "qiskit+transpile,level=1", "compile", MIXED, False),
    "Cirq reads s for sdg": (*_CIRQ_IMPORT, _reads("sdg", "s"), "cirq+import", "import", MIXED, True),
    "Cirq reads no condition": (*_CIRQ_IMPORT, _reads(r"if ?\(.*?\)", ""), "cirq+import", "import", BRANCH, True),
    "Cirq writes no condition": ("cirq", "Circuit.to_qasm", _writes(r"if ?\(.*?\)", ""), "cirq+qasm2", "export", BRANCH, True),
    "defer drops conditions": _cirq("defer_measurements", lambda op: op.classical_controls, BRANCH, True),
    "synchronize drops h": _cirq("synchronize_terminal_measurements", _is("H"), MIXED, True),
    "unroll drops t": _cirq("unroll_circuit_op_greedy_earliest", _is("T"), MIXED, True),
    "eject_z drops swap": _cirq("eject_z", _is("SWAP"), MIXED, False),
    "align_left drops reset": _cirq("align_left", _is("reset"), RESET, False),
    "controlled_by is always closed": ("cirq", "GateOperation.controlled_by", _ignores("control_values"), "cirq+modifiers", "build", OPEN, False),
    "commute_controlled drops h": _pennylane("commute_controlled", _transform_drops("Hadamard"), BELL, True),
    "pattern matching raises KeyError": _pennylane("pattern_matching_optimization", _raises(lambda: {}["Hadamard"]), BELL, True),
    "merge_rotations drops rx": _pennylane("merge_rotations", _transform_drops("RX"), MIXED, True),
    "single_qubit_fusion drops t": _pennylane("single_qubit_fusion", _transform_drops("T"), MIXED, False),
    "remove_barrier drops cy": _pennylane("remove_barrier", _transform_drops("CY"), MIXED, False),
    "from_qasm3 reads y as x": ("pennylane", "from_qasm3", _reads(r"\by q", "x q"), "pennylane+import", "import", MIXED_3, True),
    "ctrl is always closed": ("pennylane", "ctrl", _ignores("control_values"), "pennylane+modifiers", "build", OPEN, False),
    "NumPy simulator skips T": (*_NUMPY, _quil_skips("T"), "pyquil", "simulate", MIXED, True),
    "reference simulator skips S": ("pyquil.simulation", "ReferenceWavefunctionSimulator.do_gate", _quil_skips("S"), "pyquil:reference", "simulate", MIXED, False),
    "Quil text negates RX": ("pyquil", "Program.out", _writes(r"RX\(", "RX(-"), "pyquil+quil", "export", MIXED, False),
    "Paulis in reverse": ("qiskit", "quantum_info.Statevector.expectation_value", _wrapping(_reverses_paulis), "qiskit:quantum_info", "simulate", OBSERVED, False),
    "Y has the wrong sign": ("pyquil.simulation", "NumpyWavefunctionSimulator.expectation", _wrapping(_negates_y), "pyquil", "simulate", OBSERVED, False),
    "the identity term is lost": ("cirq", "Simulator.simulate_expectation_values", _wrapping(_loses_identity), "cirq", "simulate", OBSERVED, False),
    "sampling loses the identity term": ("cirq", "Simulator.sample_expectation_values", _wrapping(_loses_identity), "cirq", "simulate", OBSERVED, True),
    "the layout is not applied": ("qiskit", "quantum_info.SparsePauliOp.apply_layout", _wrapping(_ignores_layout), "qiskit:quantum_info+transpile,level=0,coupling=line,routing=basic", "compile", OBSERVED, False),
    "RY has RX's generator": ("pennylane", "RY.generator", _wrapping(lambda real, op: -0.5 * __import__("pennylane").X(op.wires)), "pennylane", "simulate", TRAINED, True),
    "a shared parameter counts once": ("pennylane", "devices.default_qubit.adjoint_jacobian", _wrapping(_counts_once), "pennylane", "simulate", TRAINED, True),
    "Aer saves half the value": ("qiskit_aer.library", "SaveExpectationValue.__init__", _wrapping(lambda real, made, operator, *a, **k: real(made, 0.5 * operator, *a, **k)), "qiskit", "simulate", OBSERVED, True),
    "purity is halved": ("pennylane", "measurements.PurityMP.process_state", _wrapping(lambda real, *a, **k: real(*a, **k) / 2), "pennylane", "simulate", "", False),
    "counts are read backwards": ("pennylane", "measurements.CountsMP.process_samples", _wrapping(lambda real, *a, **k: {key[::-1]: n for key, n in real(*a, **k).items()}), "pennylane", "simulate", "", False),
    "a QNode's merge_rotations drops rx": ("pennylane", "transforms.merge_rotations._tape_transform", _transform_drops("RX"), "pennylane", "simulate", "", False),
    "Qiskit binds half of each value": ("qiskit", "QuantumCircuit.assign_parameters", _wrapping(lambda real, circuit, values, **k: real(circuit, {name: value / 2 if isinstance(name, str) else value for name, value in values.items()} if isinstance(values, dict) else values, **k)), "qiskit", "build", "", False),
    "Qiskit binds a list in the order of text": ("qiskit", "QuantumCircuit.assign_parameters", _wrapping(lambda real, circuit, values, **k: real(circuit, values if isinstance(values, dict) else dict(zip(sorted(circuit.parameters, key=str), values, strict=True)), **k)), "qiskit", "build", "", False),
    "Cirq resolves to half of each value": ("cirq", "ParamResolver.value_of", _wrapping(lambda real, resolver, value, *a, **k: real(resolver, value, *a, **k) / (2 if hasattr(value, "free_symbols") else 1)), "cirq", "build", "", False),
    "Cirq's run negates each value": ("cirq", "Simulator._run", _wrapping(lambda real, simulator, circuit, param_resolver, repetitions: real(simulator, circuit, type(param_resolver)({name: -value for name, value in param_resolver.param_dict.items()}), repetitions)), "cirq", "simulate", "", False),
    "pyQuil substitutes half of each value": ("pyquil.quilatom", "substitute", _wrapping(lambda real, angle, values: real(angle, {name: value / 2 for name, value in values.items()})), "pyquil", "build", "", False),
    "Cirq's damping is squared": ("cirq", "AmplitudeDampingChannel._kraus_", _wrapping(lambda real, gate: real(type(gate)(gate.gamma**2))), "cirq", "simulate", "", False),
    "PhaseDamping is squared": ("pennylane", "PhaseDamping.compute_kraus_matrices", lambda real: staticmethod(lambda gamma: real(gamma**2)), "pennylane", "simulate", "", False),
    "RemoveBarriers drops channels": ("qiskit.transpiler.passes", "RemoveBarriers.run", _wrapping(lambda real, self, dag: dag.remove_all_ops_named("kraus") or real(self, dag)), "qiskit+RemoveBarriers", "compile", "", False),
    "Cirq's trajectories skip mixtures": ("cirq", "sim.state_vector_simulation_state._BufferedStateVector.apply_mixture", _wrapping(lambda real, *a, **k: 0), "cirq", "simulate", "", False),
}
# fmt: on
FAULTS = {name: Fault(*row) for name, row in _TABLE.items()}
