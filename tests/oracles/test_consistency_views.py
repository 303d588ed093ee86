"""Each view of what an operation claims meets an operation that is broken on purpose."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from qdiff.checks import Case
from qdiff.inputs.corpus import witness_of
from qdiff.inputs.files import Input
from qdiff.inputs.specimens import specimens
from qdiff.load.cases import read_case
from qdiff.oracles.consistency import Consistency
from qdiff.run import Run
from qdiff.triage import triage
from qdiff.triage.causes import built_in_causes
from qdiff.workers import parse_route
from tests.running import program
from tests.triage.runs import broken_law, passes_without_the_fault

# Each row is a view, an operation, and the owner, name and value of an attribute that breaks it.
RX, CRX, CNOT = "qml.RX(0.5, 0)", "qml.CRX(0.5, [0, 1])", "qml.CNOT([0, 1])"
EMPTY_RULE = "lambda _: [qml.register_resources({qml.X: 1})(lambda *_, **__: None)]"
FORMS = ["its rules", *(f"the rules of its {e}" for e in ("adjoint", "power", "controlled form"))]
PENNYLANE = [
    *(
        (f"has_{method} and its method", op, f"type(op), 'has_{method}', {claim}")
        for method, op, claim in [
            ("matrix", RX, False),
            ("matrix", "qml.BasisState([1], [0])", True),
            ("sparse_matrix", RX, False),
            ("decomposition", CRX, False),
            ("adjoint", RX, False),
            ("generator", "qml.S(0)", True),
            ("diagonalizing_gates", RX, True),
        ]
    ),
    *(
        (f"its place in {name} and its matrix", op, f"attributes, '{name}', everything")
        for name, op in [
            ("self_inverses", RX),
            ("symmetric_over_all_wires", CNOT),
            ("symmetric_over_control_wires", "qml.CSWAP([0, 1, 2])"),
            ("diagonal_in_z_basis", RX),
            ("composable_rotations", "qml.PSWAP(0.5, [0, 1])"),
            ("has_unitary_generator", CRX),
        ]
    ),
    (
        "its place in supports_broadcasting and its matrix",
        RX,
        "qml.RX, 'compute_matrix', staticmethod(lambda t: qml.RY.compute_matrix(np.sort(t, None)))",
    ),
    *(
        (f"{rules} and {other}", RX, f"qml, 'list_decomps', {EMPTY_RULE}")
        for rules in FORMS
        for other in ("its matrix", "their resources")
    ),
    *(
        (view, RX, "qml.RX, '__reduce_ex__', lambda op, _: (qml.RX, (0.6, 0))")
        for view in ("its pickle and its matrix", "it and its pickle")
    ),
    ("its claim to be Hermitian and its matrix", RX, "qml.RX, 'is_verified_hermitian', True"),
    (
        "its diagonalizing gates and its matrix",
        "qml.X(0)",
        "qml.X, 'eigvals', lambda _: np.r_[-1, 1]",
    ),
    (
        "its generator's diagonalizing gates and matrix",
        RX,
        "qml.X, 'eigvals', lambda _: np.r_[-1, 1]",
    ),
    ("its basis and its matrix", CRX, "qml.CRX, 'basis', 'Z'"),
    ("its control wires and its matrix", RX, "qml.RX, 'control_wires', qml.wires.Wires(0)"),
    (
        "its rotation angles and its matrix",
        RX,
        "qml.RX, 'single_qubit_rot_angles', lambda _: [0, 0.5, 0]",
    ),
    ("its parameter frequencies and its matrix", CRX, "qml.CRX, 'parameter_frequencies', [(1,)]"),
    ("arithmetic on it and on its matrix", RX, "qml.RX, '__truediv__', lambda op, by: op * by"),
    (
        "the terms of arithmetic on it and its matrix",
        RX,
        "qml.ops.Sum, 'terms', lambda op: ([1], op.operands[:1])",
    ),
    ("simplified arithmetic on it and its matrix", RX, "qml.ops.Sum, 'simplify', lambda op: op[0]"),
    ("its equality and its matrix", RX, "qml, 'equal', lambda *_: True"),
]

ROOT_X, CX = "cirq.X(q[0]) ** 0.3", "cirq.CNOT(*q)"
CIRQ = [
    ("has_unitary and its unitary", "cirq.reset(q[0])", "cirq, 'has_unitary', lambda _: True"),
    ("has_kraus and its Kraus operators", ROOT_X, "cirq, 'has_kraus', lambda _: False"),
    ("has_kraus and its Kraus operators", "cirq.reset(q[0])", "cirq, 'kraus', lambda *_: ()"),
    ("has_mixture and its channel", "cirq.reset(q[0])", "cirq, 'has_mixture', lambda _: True"),
    ("has_mixture and its channel", ROOT_X, "cirq, 'has_mixture', lambda _: False"),
    ("its channel and its unitary", ROOT_X, "cirq, 'mixture', lambda *_: [(1, np.eye(2))]"),
    *(
        (
            "has_stabilizer_effect and its unitary",
            op,
            f"type(op.gate), '_has_stabilizer_effect_', lambda _: {claim}",
        )
        for op, claim in [("cirq.CZ(*q) ** 0.5", True), ("cirq.S(q[0])", False)]
    ),
    (
        "trace_distance_bound and its unitary",
        ROOT_X,
        "cirq.XPowGate, '_trace_distance_bound_', lambda _: 0.45",
    ),
    ("phase_by and its unitary", ROOT_X, "cirq.XPowGate, '_phase_by_', lambda gate, *_: gate"),
    *(
        (view, op, "cirq, 'equal_up_to_global_phase', lambda *_: True")
        for view, op in [
            ("its equality up to phase and its unitary", CX),
            ("equality up to phase and the unitaries", f"{CX}, {ROOT_X}"),
        ]
    ),
]

SUBCIRCUIT = (
    "cirq.CircuitOperation(cirq.FrozenCircuit(cirq.X(q[0]).with_classical_controls('a'),"
    " cirq.measure(q[0], key='a'), cirq.measure(q[0], key='b'),"
    " cirq.rx(sympy.Symbol('t'))(q[1]).with_classical_controls('b')))"
)
CIRQ += [
    (f"its {words} and those of its operations", SUBCIRCUIT, f"type(op), '{name}', {value}")
    for words, name, value in [
        ("control keys", "_control_keys_", "lambda _: set()"),
        ("control keys", "_control_keys_", "lambda _: set(map(cirq.MeasurementKey, 'ab'))"),
        ("measurement keys", "_measurement_key_objs_", "lambda _: {cirq.MeasurementKey('a')}"),
        ("parameter names", "_parameter_names_", "lambda _: set()"),
        ("qubits", "qubits", "q[:1]"),
    ]
]

SETTINGS = {
    "pennylane": """
import pennylane as qml
from pennylane.ops.qubit import attributes
from unittest.mock import MagicMock
everything = MagicMock(**{"__contains__.return_value": True})
""",
    "cirq": "import cirq, sympy\nq = cirq.LineQubit.range(2)",
}

# This prints, for each row, the view's distance without the fault and with it.
DISTANCES = """
import json, sys
from unittest.mock import patch
import numpy as np
from qdiff_adapters.{sdk}.views import VIEWS
from qdiff_adapters.script import Script
from qdiff_adapters.views import sides_of
{setting}
def distance(name, operations):
    views = {{**VIEWS.of_one, **VIEWS.of_two, **VIEWS.of_any}}
    views.update(VIEWS.containers.views if VIEWS.containers else {{}})
    sides = sides_of(Script(), views[name], operations)
    return 0 if sides is None else float(np.abs(np.subtract(*sides)).max())
for name, text, fault in json.load(sys.stdin):
    op, *others = eval(f"[{{text}}]")
    sound = distance(name, [op, *others])
    with patch.object(*eval(fault), create=True):
        print(json.dumps([sound, distance(name, [op, *others])]))
"""


@pytest.mark.parametrize(("sdk", "rows"), [("pennylane", PENNYLANE), ("cirq", CIRQ)])
def test_each_view_tells_a_broken_operation_from_a_sound_one(sdk, rows):
    code = DISTANCES.format(sdk=sdk, setting=SETTINGS[sdk])
    lines = subprocess.check_output([sys.executable, "-c", code], input=json.dumps(rows), text=True)
    distances = zip(rows, map(json.loads, lines.splitlines()), strict=True)
    assert [row for row, (sound, broken) in distances if not sound < 1e-7 < 1e-3 < broken] == []


FAULTS = """
    import pennylane as qml
    qml.ops.qubit.attributes.self_inverses.add("RY")
    qml.RZ.has_sparse_matrix = False
    qml.RX.has_diagonalizing_gates = True
    qml.RX.diagonalizing_gates = lambda op: []
    qml.list_decomps(qml.S)[0].set_resources({qml.X: 1})
"""


def test_a_false_claim_is_a_new_finding_beside_the_known_ones(asker, python_with, monkeypatch):
    spec = f"pennylane@{python_with(FAULTS)}"
    finding = broken_law(asker, "ry(1) q[0];", spec)
    assert "of RY, its place in self_inverses and its matrix" in finding.message
    assert finding.confirmed and not finding.known and passes_without_the_fault(finding)
    monkeypatch.setattr(triage, "with_reproduction", lambda finding, *_: finding)
    # Known issues show in each of these views, on other operations.
    for gate, views in [
        ("rz(1)", "has_sparse_matrix and its method"),
        ("rx(1)", "its diagonalizing gates and its matrix"),
        ("s", "its rules and their resources"),
    ]:
        finding = broken_law(asker, f"{gate} q[0];", spec)
        assert views in finding.message and not finding.known


def test_only_a_tagged_measurement_excuses_a_subcircuits_keys(asker, python_with, tmp_path):
    fault = "import cirq; cirq.CircuitOperation._with_rescoped_keys_ = lambda op, *_: op"
    witness, _ = witness_of("cirq-tagged-subcircuit-keys")
    untagged = tmp_path / "untagged.py"
    untagged.write_text(Path(witness.original.path).read_text().replace('.with_tags("tag")', ""))
    route, findings = parse_route(f"cirq@{python_with(fault)}"), []
    for given in witness, Input.named(f"{untagged}:circuit"):
        case = read_case(asker.engine, asker.options, given, [route.installation])
        failure = asker.examine(case, route, Consistency())
        findings += Run(*asker, built_in_causes()).explain("a", [failure])[id(failure)]
    known, new = findings
    assert known.known and new.confirmed and not new.known


def test_an_angle_that_misses_a_clifford_by_a_rounding_is_no_finding(asker):
    case = Case.of_text(program("rz(1.5707963267948963) q[0];"))
    assert asker.examine(case, parse_route("cirq"), Consistency()).status == "agree"


@pytest.mark.parametrize(("name", "status"), [("unclean", "unsupported"), ("wide", "agree")])
def test_the_rule_of_a_qrom_is_judged_only_if_that_is_clean(asker, name, status):
    (given,) = (each for each in specimens("pennylane") if each.name.endswith(f"/QROM_{name}"))
    options = asker.options.using(backends=("pennylane+rule",), mode="exact")
    (circuit,) = Run(asker.engine, options).compare_all([given]).circuits
    assert circuit.results[0].status == status


def test_a_specimen_has_companions_under_another_seed(asker):
    alone, joined = (
        read_case(asker.engine, asker.options, each)
        for seed in (0, 2)
        for each in specimens("pennylane", seed)
        if each.name.endswith("/RX")
    )
    assert alone.native.lifted.length == 3
    assert joined.native.lifted.length > 10
