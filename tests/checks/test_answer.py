from qdiff.checks import Case
from qdiff.checks.answer import seed_of
from qdiff.config.options import Options
from qdiff.workers import parse_route
from tests.running import program


def test_a_seed_rests_on_the_route_but_not_on_its_release():
    case = Case.of_text(program("h q[0];"))

    def seeds(*specs):
        return {seed_of(case, parse_route(spec), Options()) for spec in specs}

    assert len(seeds("cirq", "cirq@1.6.1", "cirq@/some/python")) == 1
    assert len(seeds("cirq", "cirq:density_matrix", "cirq+qasm2", "qiskit")) == 4
