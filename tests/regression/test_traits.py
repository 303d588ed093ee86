import pytest

from qdiff.checks import Case
from qdiff.inputs.corpus import corpus_inputs
from qdiff.regression.traits import traits_of
from qdiff_adapters.circuit.gates import GATES
from tests.running import program


def traits(body):
    return traits_of(Case.of_text(program(body)))


def test_a_gate_shows_only_where_it_changes_an_outcome():
    hidden, seen = traits("h q[0]; t q[0];").built, traits("h q[0]; t q[0]; h q[0];").built
    assert "t" in hidden and "t shows" not in hidden and "t shows" in seen


@pytest.mark.parametrize(
    ("trait", "having", "lacking"),
    [
        ("s twice", "s q[0]; x q[1]; s q[0];", "s q[0]; x q[0]; s q[0];"),
        ("cx both ways", "cx q[0], q[1]; cx q[1], q[0];", "cx q[0], q[1]; cx q[0], q[1];"),
        ("cx downwards", "cx q[1], q[0];", "cx q[0], q[1];"),
        ("swap apart", "h q[1]; swap q[0], q[2];", "swap q[0], q[1];"),
        ("tiny angle on one qubit", "rx(1e-5) q[0];", "rx(0) q[0];"),
        ("full turn on several qubits", "crz(2*pi) q[0], q[1];", "rz(2*pi) q[0];"),
        ("turn, then control", "x q[0]; cx q[0], q[1];", "z q[0]; x q[1]; cx q[0], q[1];"),
        (
            "cz ends only some of its qubits",
            "cz q[0], q[1]; h q[1];",
            "cz q[0], q[1]; h q[0]; h q[1];",
        ),
        (
            "if below the qubit that was just measured for it",
            "measure q[1] -> c[0]; if (c == 1) x q[0];",
            "measure q[0] -> c[0]; if (c == 1) x q[1];",
        ),
    ],
)
def test_what_sets_off_a_pass_is_a_trait(trait, having, lacking):
    assert trait in traits(having).built and trait not in traits(lacking).built


def test_only_an_importer_is_owed_the_text():
    own = traits("rx(sin(1)) q[0];")
    assert own.imported - own.built == {"spelling", "text: function"}


def test_every_gate_shows_in_the_mixed_circuits():
    cases = (Case.of_program(each.read({})) for each in corpus_inputs(["mixed"]))
    found = set().union(*(traits_of(case).built for case in cases))
    assert {name for name in GATES if f"{name} shows" not in found} == {"id", "gphase"}
