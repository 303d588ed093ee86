"""To give a circuit's own parameters their values beside it is no call that qdiff made up."""

import pytest

from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.plan.made_up_calls import fails_only_as_made_up
from qdiff.workers import parse_route

HEAD = 'OPENQASM 3.0; include "stdgates.inc"; input float t; qubit[2] q; h q[0];'
OWN = """
from qiskit.circuit import Parameter, QuantumCircuit
circuit = QuantumCircuit(2)
circuit.h(0), circuit.crx(Parameter("t"), 0, 1)
"""


@pytest.mark.parametrize(
    ("name", "text", "is_made_up"),
    [
        ("a.py", OWN, False),
        ("a.qasm", f"{HEAD} crx(t) q[0], q[1]; cry(0.3) q[1], q[0];", False),
        ("a.qasm", f"{HEAD} ry(t) q[1]; crx(0.3) q[0], q[1];", True),
    ],
    ids=["object", "input", "fixed angle"],
)
def test_aers_lost_binding_is_the_users_only_on_their_parameter(
    asker, tmp_path, name, text, is_made_up
):
    (tmp_path / name).write_text(text)
    engine, options = own = asker.using(params={"t": 1.1}, deep=True)
    case = read_case(*own, Input.named(f"{tmp_path / name}{':circuit' * (text is OWN)}"))
    route = parse_route("qiskit:statevector,values=rows")
    assert own.examine(case, route).has_failed
    assert engine.run(fails_only_as_made_up(engine.task(case, route, options))) is is_made_up
