"""Each known issue has its circuit, and covers no other fault."""

from qdiff.inputs.corpus import bug_example, corpus_inputs
from qdiff.triage import probes
from qdiff.triage.known import load_known_issues
from tests.running import program

WRONG_AMPLITUDES = """
    from qiskit_aer.library.save_instructions.save_amplitudes import SaveAmplitudes
    real = SaveAmplitudes.__init__
    def init(self, width, indices, *more, **named):
        real(self, width, [int(each) ^ 1 for each in indices], *more, **named)
    SaveAmplitudes.__init__ = init
"""
ISSUES = load_known_issues()


def test_a_fault_on_one_qubit_is_not_the_known_one_of_64(qdiff, python_with):
    chain = "".join(f"ccx q[{i}], q[{i + 1}], q[{i + 2}];" for i in range(28))
    path = qdiff.write("a.qasm", program(f"ry(0.7) q[0]; x q[1]; {chain}", 30))
    report = qdiff.json(
        "regress", path, "-b", f"qiskit@{python_with(WRONG_AMPLITUDES)}", "--no-deep"
    )
    assert (report["exit_status"], [each["known"] for each in report["findings"]]) == (1, [None])


def test_every_issue_has_its_circuit_and_names_real_probes():
    named = {f"corpus/bugs/{each.example}.qasm" for each in ISSUES if each.example}
    assert named == {each.name for each in corpus_inputs(["bug"])}
    assert all(bug_example(each.example)[1].startswith(each.sdk) for each in ISSUES if each.example)
    assert all(each.example or each.versions for each in ISSUES)
    assert all(probes.NAMES.issuperset(each.breaks) for each in ISSUES)
