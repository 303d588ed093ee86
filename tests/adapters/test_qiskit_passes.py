"""Qiskit's passes get their own options and something to do, and their layouts must be true."""

from random import Random

import pytest
from qiskit import QuantumCircuit, synthesis
from qiskit.circuit.library import MCXGate
from qiskit.quantum_info import Operator, Statevector
from qiskit.transpiler import Layout, TranspileLayout, passes

from qdiff.checks import Case
from qdiff.plan.route_relations import change_a_setting
from qdiff.workers import parse_route
from qdiff_adapters import signatures
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.qiskit import ADAPTER, pass_options, pass_steps, routes
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.qiskit.synthesis_methods import FAMILIES
from qdiff_adapters.script import Script
from tests.oracles.planting import finding_under
from tests.running import program

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

STEPS = {step.name: step for step in ADAPTER.steps}


def call(name, function, *programs, **options):
    defaults = {option: values[0] for option, values in STEPS[name].options.items()}
    return getattr(STEPS[name], function)(Script(), *programs, **defaults | options)


def native(circuit):
    return Program(circuit, range(circuit.num_clbits), list(range(circuit.num_qubits)))


def triangle():
    circuit = QuantumCircuit(3)
    circuit.h(0)
    for qubit in range(3):
        circuit.cx(qubit, (qubit + 1) % 3)
        circuit.ry(0.3 + qubit, qubit)
    return circuit


WRONG_UNDER_AN_OPTION = """
    from qiskit.transpiler.passes import Decompose
    def run(self, dag, real=Decompose.run):
        if self.apply_synthesis:
            dag.remove_op_node(dag.op_nodes()[0])
        return real(self, dag)
    Decompose.run = run
"""


def test_a_fault_under_an_option_that_no_table_lists_is_drawn_and_found(asker, python_with):
    assert "apply_synthesis" not in "".join(routes.ROUTES)
    plain = parse_route(f"qiskit@{python_with(WRONG_UNDER_AN_OPTION)}+Decompose")
    catalogue, case = asker.engine.catalogue(plain), Case.of_text(program("x q[0];"))
    drawn = {catalogue.resolve(change_a_setting(plain, catalogue, Random(n))) for n in range(8)}
    statuses = {
        e.steps[0].options: asker.using(mode="exact").examine(case, e).status for e in drawn
    }
    assert statuses == {(): "agree", (("apply_synthesis", "yes"),): "differ"}


def test_a_constructor_may_refuse_an_option_and_nothing_else(monkeypatch):
    def picky(self, gates_to_decompose=None, apply_synthesis=False):
        if apply_synthesis:
            raise ValueError("no")

    monkeypatch.setattr(passes.Decompose, "__init__", picky)
    with pytest.raises(Unsupported, match="rejects apply_synthesis"):
        call("Decompose", "run", native(triangle()), apply_synthesis="yes")
    monkeypatch.setattr(passes.Decompose, "__init__", lambda self, apply_synthesis=False: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        call("Decompose", "run", native(triangle()), apply_synthesis="yes")


def test_the_documentation_alone_would_keep_out_the_options_that_drop_gates(monkeypatch):
    monkeypatch.setattr(pass_options, "LEFT_OUT", {})
    for name, keyword in [
        ("BasicSwap", "fake_run"),
        ("SabreLayout", "skip_routing"),
        ("LitinskiTransformation", "fix_clifford"),
    ]:
        assert keyword in signatures.choices_of(getattr(passes, name))
        assert keyword not in pass_options.choices_of(name, getattr(passes, name))


def test_the_routes_of_deep_resolve_on_a_release_without_their_passes():
    for name, settings in routes.SETTINGS.items():
        offered = {**pass_steps.PASSES[name].options, **pass_options.choices_of(name, None)}
        for setting in filter(None, "".join(settings).split(",")):
            option, value = setting.split("=")
            assert value in offered[option]


@pytest.mark.parametrize(
    "name",
    [
        *("OptimizeAnnotated", "TemplateOptimization", "OptimizeCliffords", "WrapAngles"),
        *("LinearFunctionsToPermutations", "ElidePermutations", "OptimizeSwapBeforeMeasure"),
        *("RemoveFinalReset", "RemoveResetInZeroState", "MergeAdjacentBarriers", "RemoveBarriers"),
    ],
)
def test_a_pass_acts_on_a_plain_circuit_and_keeps_its_meaning(asker, name):
    stages = list(call(name, "split", native(triangle())))
    place = [each for each, _ in stages].index(name)
    assert stages[place - 1][1].circuit != stages[place][1].circuit
    case = Case.of_text(program("h q[0]; crx(1) q[0], q[2]; cx q[2], q[1]; t q[1];"))
    assert asker.using(mode="exact").examine(case, parse_route(f"qiskit+{name}")).status == "agree"


LIES = {
    "routing_permutation": lambda self: [0, 1, 2],
    "final_virtual_layout": lambda self: self.initial_layout,
    "initial_virtual_layout": lambda self: self.final_virtual_layout(),
}


@pytest.mark.parametrize("method", [None, "from_circuit", *LIES])
def test_each_reading_of_a_layout_is_held_to_the_others(monkeypatch, method):
    before = native(triangle())
    after = call("BasicSwap", "run", before)
    if method == "from_circuit":
        monkeypatch.setattr(Operator, method, Operator)
    elif method:
        monkeypatch.setattr(TranspileLayout, method, LIES[method])
    found = call("BasicSwap", "misfit", before, after)
    assert method in found if method else found is None


def test_starts_that_agree_with_every_reading_are_still_held_to_the_gates():
    before = native(triangle())
    after = call("BasicSwap", "run", before)
    layout, qubits = after.circuit.layout, after.circuit.qubits
    ends = layout.final_index_layout()
    layout.initial_layout.swap(0, 1)
    starts = layout.initial_index_layout()
    layout.final_layout = Layout({qubits[s]: end for s, end in zip(starts, ends, strict=True)})
    assert layout.final_index_layout() == ends
    assert "start on [0, 1, 2]" in call("BasicSwap", "misfit", before, after)


def test_a_false_layout_is_a_finding_with_a_script(qdiff):
    plant = (
        "from qiskit.transpiler import TranspileLayout",
        "TranspileLayout.routing_permutation = lambda self: sorted(self.initial_index_layout())",
    )
    text = program("h q[1]; cx q[0], q[2];")
    finding = finding_under(qdiff, "qiskit+BasicSwap", text, *plant)
    assert (finding["oracle"], finding["part"]) == ("fit", "BasicSwap")


@pytest.mark.parametrize("name", [name for family in FAMILIES.values() for name in family])
def test_each_method_of_synthesis_is_called_and_keeps_the_meaning(name):
    circuit = QuantumCircuit(3)
    circuit.x(0)
    circuit.cx(0, 1)
    circuit.p(0.4, 2)
    given = native(circuit)
    stages = list(call("resynthesise", "split", given, by=name))
    assert {each for each, _ in stages} == {name}
    assert Statevector(stages[-1][1].circuit).equiv(Statevector(circuit))


@pytest.mark.parametrize("controls", [0, 4])
def test_a_wrong_edge_case_of_synthesis_shows(monkeypatch, controls):
    circuit = QuantumCircuit(7)
    circuit.x(0) if not controls else circuit.append(MCXGate(controls), range(5))
    step = "resynthesise", "run", native(circuit)
    assert Operator(call(*step, by="synth_mcx_n_dirty_i15").circuit).equiv(circuit)
    monkeypatch.setattr(synthesis, "synth_mcx_n_dirty_i15", lambda count: QuantumCircuit(count + 1))
    assert not Operator(call(*step, by="synth_mcx_n_dirty_i15").circuit).equiv(circuit)


def test_the_small_error_of_xx_synthesis_excuses_no_large_one(qdiff):
    plant = (
        "from qiskit.synthesis import XXDecomposer as kind",
        "kind.__call__ = lambda self, u, real=kind.__call__, **more: real(self, u.T, **more)",
    )
    text = program("ry(1) q[0]; swap q[0], q[1];", 2)
    assert finding_under(qdiff, "qiskit+resynthesise,by=xx_whole", text, *plant)


@pytest.mark.parametrize("modifier", ["ctrl", "pow(2)"])
def test_aer_is_given_what_conjugate_reduction_makes(asker, modifier):
    qubits = "q[2], q[0], q[1]" if modifier == "ctrl" else "q[0], q[1]"
    text = 'OPENQASM 3.0; include "stdgates.inc"; gate g a, b { h b; cx a, b; h b; } qubit[3] q;'
    text += f"h q; {modifier} @ g {qubits};"
    route = parse_route("qiskit+modifiers+annotated+OptimizeAnnotated")
    assert asker.using(mode="exact").examine(Case.of_text(text), route).status == "agree"


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("+PadDelay", program("gate delay a { h a; } delay q[0];")),
        (
            "+ApplyLayout",
            'OPENQASM 3.0; include "stdgates.inc"; qubit[4] q;'
            "gate g a, b, c, d { ccx b, c, d; } pow(-1) @ g q[0], q[1], q[3], q[2];",
        ),
    ],
    ids=["a gate named delay", "a matrix that is synthesised on the way"],
)
def test_a_sound_pass_is_not_blamed(asker, route, body):
    verdict = asker.examine(Case.of_text(body), parse_route(f"qiskit+modifiers{route}"))
    assert verdict.status in ("agree", "unsupported"), verdict.message
