import pytest

from qdiff.config.trust import code_in_spec
from qdiff.workers import SpecError, parse_route

PINNED = "cirq@1.7.0,qbraid=0.11.0+convert,to=pyquil,by=qbraid"


def packages(route):
    return {each.name for each in route.installation.manifest.requirements}


def test_a_route_needs_its_converters_and_their_other_sdks():
    spec = f"{PINNED}+convert,to=qiskit,by=pytket+transpile"
    route = parse_route(spec)
    assert str(route) == spec
    assert packages(route) >= {"cirq-core", "qbraid", "pyquil", "pytket-pyquil", "pytket-qiskit"}
    assert str(route.onward.onward) == "qiskit+transpile"
    assert route.onward.at("1.6.0").within.release == "1.6.0"


def test_a_shorter_route_keeps_its_packages_and_a_plain_one_needs_none():
    assert "qbraid" in packages(parse_route(PINNED).with_steps(()))
    assert packages(parse_route("cirq+eject_z")) == {"cirq-core", "ply"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("to=cirq", "say where to and by what"),
        ("to=cirk,by=qbraid", "cirq"),
        ("to=cirq,by=qbrade", "MODULE.NAME"),
        ("to=pennylane,by=qbraid", "not to pennylane"),
        ("to=qiskit,by=pytket", "not to qiskit"),
    ],
)
def test_a_converter_that_cannot_be_is_refused_before_anything_is_built(options, words):
    with pytest.raises(SpecError, match=words):
        parse_route(f"qiskit+convert,{options}")


def test_a_file_may_name_a_built_in_converter_and_no_other():
    assert code_in_spec(PINNED) is None
    assert code_in_spec("cirq+convert,to=qiskit,by=mine.f") == "the converter 'mine.f'"
    assert code_in_spec(f"{PINNED}+pass,name=mine.g") == "the pass 'mine.g'"
