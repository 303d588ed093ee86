"""The references for wide circuits prove a pair equal, or give a witness."""

from dataclasses import replace

import pytest

from qdiff import qasm
from qdiff.results.status import Held
from qdiff_adapters.circuit import Gate
from tests.equiv.compiled import compiled
from tests.programs import answer_for, three, two
from tests.reference.wide import circuits


@pytest.mark.parametrize(("angle", "holds"), [(8e-6, False), (1e-8, True)])
def test_differences_within_the_tolerance_on_each_qubit_must_not_add_up(angle, holds):
    # On the worst input, the states are 40 * angle / 2 apart.
    answer = answer_for(three("ry(0.3) q;", 40), three(f"ry({0.3 + angle}) q;", 40))
    assert isinstance(answer.ending, Held) == holds


def test_equiv_gives_a_witness(qdiff):
    whole = circuits.surface_code(3)
    cut = replace(whole, body=whole.body[:1] + whole.body[2:])
    a, b = (qdiff.write(f"{n}.qasm", qasm.write(e)) for n, e in (("a", whole), ("b", cut)))
    assert qdiff.json("equiv", a, a)["verdict"] == "equivalent"
    (result,) = qdiff.json("equiv", a, b)["results"]
    assert (result["verdict"], bool(result["witness"])) == ("not equivalent", True)

    ghz = circuits.ghz(40)
    more = replace(ghz, body=(Gate("cx", (5, 9)), *ghz.body))
    a, b = (qdiff.write(f"{n}.qasm", qasm.write(e)) for n, e in (("a", ghz), ("b", more)))
    assert [qdiff("equiv", a, b, *e).returncode for e in ([], ["--inputs", "none"])] == [1, 0]


def qaoa(angle=0.8):
    edges = [(i, (i + 1) % 30) for i in [*range(0, 30, 2), *range(1, 30, 2)] if angle]
    cost = "".join(f"rzz({angle}) q[{a}], q[{b}];" for a, b in edges)
    return two(f"h q; {cost} rx(0.7) q; measure q -> c;", 30, 30)


def test_a_wide_qaoa_from_zeros_is_proved_equal_to_itself_and_its_compiled_form(shell):
    shell.write(a=qaoa(), twin=compiled(qaoa(), 2))
    for twin in ("a", "twin"):
        assert shell.json(f"equiv a {twin} --inputs none")["results"][0]["confidence"] == 1
        assert shell.status == 0


def test_a_wide_qaoa_from_zeros_differs_from_one_without_its_entangling_gates(shell):
    shell.write(a=qaoa(), b=qaoa(0))
    answer = shell.json("equiv a b --inputs none")["results"][0]
    assert (shell.status, answer["verdict"]) == (1, "not equivalent")
