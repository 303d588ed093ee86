"""Each cause has one entry and one circuit, and covers no other fault."""

import re

from qdiff.inputs.corpus import witness_of
from qdiff.triage import probes, triggers
from qdiff.triage.causes import built_in_causes
from qdiff.triage.features import STRUCTURES
from qdiff_adapters.circuit.gates import GATES
from tests.running import program
from tests.triage.bugs import BUGS

WRONG_AMPLITUDES = """
    from qiskit_aer.library.save_instructions.save_amplitudes import SaveAmplitudes
    real = SaveAmplitudes.__init__
    def init(self, width, indices, *more, **named):
        real(self, width, [int(each) ^ 1 for each in indices], *more, **named)
    SaveAmplitudes.__init__ = init
"""
CAUSES = built_in_causes()


def test_a_fault_on_one_qubit_is_not_the_known_one_of_64(qdiff, python_with):
    chain = "".join(f"ccx q[{i}], q[{i + 1}], q[{i + 2}];" for i in range(28))
    path = qdiff.write("a.qasm", program(f"ry(0.7) q[0]; x q[1]; {chain}", 30))
    report = qdiff.json(
        "regress", path, "-b", f"qiskit@{python_with(WRONG_AMPLITUDES)}", "--no-deep"
    )
    assert (report["exit_status"], [each["known"] for each in report["findings"]]) == (1, [None])


def test_each_cause_has_one_entry_and_a_witness_of_its_own():
    assert len({each.id for each in CAUSES}) == len(CAUSES)
    assert sorted(e.witness for e in CAUSES) == sorted(e.stem for e in BUGS.glob("[!_]*.*"))
    assert all(witness_of(each.witness)[1].startswith(each.sdk) for each in CAUSES)


def test_each_cause_names_only_what_exists():
    for cause in CAUSES:
        trigger = cause.trigger
        assert cause.messages or cause.wrong_results, cause.id
        assert probes.NAMES.issuperset(cause.breaks), cause.id
        named = {*trigger.features, *trigger.unless, *trigger.needs, *trigger.allows}
        assert named <= {*GATES, *STRUCTURES, triggers.LIBRARY}, cause.id
        assert trigger.change in ("", *triggers.CHANGES), cause.id
        assert re.compile(trigger.text) and re.compile(trigger.operation)
