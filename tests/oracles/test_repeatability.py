"""A call that changes its input, or gives two results for one seed, is found and scripted."""

from dataclasses import replace

import pytest
from qiskit import QuantumCircuit

from qdiff.checks import Case
from qdiff.oracles.other_process import OtherProcess
from qdiff.oracles.repeatability import Repeatability
from qdiff.results.changes import change_of
from qdiff.results.model import Result
from qdiff.triage import triage
from qdiff.workers import parse_route
from qdiff_adapters.law_messages import RESULT, Listings, Repetition
from qdiff_adapters.qiskit.listing import listing
from tests.oracles.answers import TASK, answer
from tests.running import program
from tests.triage.runs import broken_law, passes_without_the_fault

FAULTS = """
    import random, qiskit
    from qiskit.quantum_info import Statevector
    transpile, evolve = qiskit.transpile, Statevector.evolve
    def fickle(circuit, **options):
        made = transpile(circuit, **options)
        if options["optimization_level"] == 0:
            angle = random.random()
            made.rz(angle, 0), made.rz(-angle, 0)
        else:
            circuit.barrier()
        return made
    def in_place(self, *arguments):
        made = evolve(self, *arguments)
        self._data = made.data
        return made
    qiskit.transpile, Statevector.evolve = fickle, in_place
"""


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("rz [0.30000000000000004] [0]", "rz [0.3] [0]", "agree"),
        ("rz [1e-17] [0]", "rz [-0.0] [0]", "agree"),
        ("rz [np.float64(0.3)] [0]", "rz [0.3] [0]", "agree"),
        ("rz [np.float64(0.3)] [0]", "rz [0.4] [0]", "differ"),
        ("rz [0.3] [0]", "rz [0.3000001] [0]", "differ"),
        ("rz [0.3] [0]", "rz [0.3] [1]", "differ"),
        ("rz [0.3] [0]", "rx [0.3] [0]", "differ"),
        ("h [] [0]", "h [] [0]\nh [] [0]", "differ"),
    ],
)
def test_only_rounding_may_differ(first, second, status):
    assert Repeatability().judge(TASK, [answer(Listings(RESULT, first, second))]).status == status


def test_the_order_of_independent_instructions_counts():
    listings = []
    for qubits in [0, 1], [1, 0]:
        circuit = QuantumCircuit(2)
        circuit.h(qubits)
        listings.append(listing(circuit))
    assert Repeatability().judge(TASK, [answer(Listings(RESULT, *listings))]).status == "differ"


def test_each_breach_gets_a_script_that_passes_once_it_is_mended(asker, python_with):
    faulty = f"qiskit@{python_with(FAULTS)}"
    breaches = {
        "+transpile,level=0,target=aer": "one seed gives two results",
        "+transpile,level=1": "it changes the circuit that it is given",
        ":quantum_info,start=given": "it changes the start that it is given",
    }
    for route, words in breaches.items():
        finding = broken_law(asker, "h q[0];", faulty + route)
        assert (finding.message.partition(":")[0], finding.confirmed) == (words, True)
        assert not finding.known
        assert passes_without_the_fault(finding)


@pytest.mark.parametrize(
    "spec", ["qiskit+qasm2", "cirq+CZGaugeTransformer", "pyquil+bind", "pennylane+cancel_inverses"]
)
def test_a_sound_step_keeps_it(asker, spec):
    case = Case.of_text(program("h q[0]; cz q[0], q[1]; rx(1) q[1];"))
    assert asker.examine_laws(case, parse_route(spec)).status == "agree"


def test_a_pass_that_is_known_to_change_its_input_excuses_no_other(asker, monkeypatch):
    def changing(request, options):
        given = send(request, options)
        if not (isinstance(request.query, Repetition) and request.route.steps):
            return given
        return replace(given, reply=given.reply._replace(result=Listings("tape", "X", "")))

    send = asker.engine.sender.send
    monkeypatch.setattr(asker.engine.sender, "send", changing)
    monkeypatch.setattr(triage, "with_reproduction", lambda finding, *_: finding)
    known = broken_law(asker, "x q[0]; h q[1];", "pennylane+merge_rotations")
    assert known.known and known.features == ("h", "x")  # which is not worth reducing
    for step in ("cancel_inverses", "commute_controlled"):  # which is known only to reorder
        assert not broken_law(asker, "x q[0];", f"pennylane+{step}").known


def test_a_known_failure_by_chance_is_no_change_and_a_new_one_is():
    failure = Repeatability().judge(TASK, [answer(Listings(RESULT, "h", "x"))])
    result = replace(
        Result.of("toy", failure.ending), findings=["a"], **failure.detail.result_fields()
    )
    changes = [change_of("bell", "toy", "agree", result, known) for known in ({"a"}, set())]
    assert [each.is_worse for each in changes] == [False, True]


def test_a_listing_shows_a_changed_condition():
    def listed(value):
        circuit = QuantumCircuit(1, 1)
        with circuit.if_test((0, value)):
            circuit.x(0)
        return listing(circuit)

    assert listed(0) == listed(0) != listed(1)


def test_a_circuit_that_was_read_with_physical_qubits_keeps_it(asker):
    case = Case.of_text('OPENQASM 3.0; include "stdgates.inc"; sx $0;')
    assert asker.examine_laws(case, parse_route("qiskit+import+qasm2")).status == "agree"


SORTS_BY_HASH = """
    import cirq
    def align_left(circuit):
        sizes = (len(name) for name in {"a", "bb", "ccc", "dddd", "eeeee"})
        return cirq.Circuit([cirq.Z(cirq.LineQubit(0)) ** (2 * each) for each in sizes], circuit)
    cirq.align_left = align_left
"""


def test_a_pass_that_goes_by_the_order_of_a_set_is_found_in_another_process(asker, python_with):
    asker, case = asker.using(repeats_elsewhere=True), Case.of_text(program("h q[0];"))
    sound = asker.examine(case, parse_route("cirq+align_left"), OtherProcess())
    assert (sound.status, sound.answer.elsewhere) == ("agree", sound.answer.reply.result.first)
    finding = broken_law(asker, "h q[0];", f"cirq@{python_with(SORTS_BY_HASH)}+align_left")
    assert (finding.oracle, finding.part, finding.confirmed) == (
        "other process",
        "align_left",
        True,
    )
