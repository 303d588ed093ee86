"""A file of Cirq's JSON runs no code, and an ordinary one still opens."""

import json
import math

import cirq
import pytest
import sympy

pytestmark = pytest.mark.own_process

A, B = cirq.LineQubit.range(2)
TOUCH = "__import__('pathlib').Path('ran').touch() or 0"
# The same with no quotation mark, attribute or underscore.
SPELLED = "exec(" + "+".join(f"chr({ord(letter)})" for letter in TOUCH) + ") or 0"


def typed(kind, **fields):
    return {"cirq_type": kind, **fields}


def holding(gate):
    operation = typed("GateOperation", gate=gate, qubits=[typed("LineQubit", x=0)])
    return typed("Circuit", moments=[typed("Moment", operations=[operation])])


def turned_by(exponent):
    return holding(typed("XPowGate", exponent=exponent, global_shift=0.0))


def indexed(index):
    return turned_by(typed("sympy.Indexed", args=["a", index]))


def test_text_that_could_be_evaluated_is_refused(qdiff):
    named = typed("NamedQubit", name=TOUCH)
    files = {
        "index": indexed(TOUCH),
        "spelled": indexed(SPELLED),
        "nested": indexed([[TOUCH]]),
        "key_of_a_dict": indexed({TOUCH: 1}),
        "reference": [typed("VAL", key=0, val=TOUCH), indexed(typed("REF", key=0))],
        "name_made_text": indexed(typed("_NamedConstantXmonDevice", constant=named)),
        "name_of_a_sweep": indexed(
            typed("Points", key=typed("sympy.Symbol", name=TOUCH), points=[1])
        ),
        "resolver": turned_by(typed("ParamResolver", param_dict=[["a", TOUCH]])),
        "boolean": holding(
            typed("BooleanHamiltonianGate", parameter_names=["a"], boolean_strs=[TOUCH], theta=1)
        ),
    }
    names = [qdiff.write(f"{name}.json", json.dumps(each)) for name, each in files.items()]
    # JSON lets a field stand twice, and both values are built.
    twice = f'{{"cirq_type": "Circuit", "moments": {json.dumps(indexed(TOUCH))}, "moments": []}}'
    report = qdiff.json(*names, qdiff.write("twice.json", twice), "-b", "cirq", "-j", 1)
    assert not (qdiff.folder / "ran").exists()
    assert report["exit_status"] == 2
    for circuit in report["circuits"]:
        assert "could run its text" in circuit["error"]["message"], circuit["name"]
        assert "FILE.py:NAME" in circuit["error"]["message"]


def test_odd_names_open_and_are_never_evaluated(qdiff):
    theta, key = sympy.Symbol("\\theta_{1}'"), "alice's m(0)"
    odd = cirq.NamedQubit("lab.left[a]")
    key_with_code = f"m') if {SPELLED} else dict(a='"
    circuits = {
        "expressions": cirq.Circuit(
            cirq.rx(2 * sympy.Symbol("t") + sympy.pi / 3).on(A),
            cirq.measure(A),
            cirq.X(B).with_classical_controls(sympy.Symbol("q(0)") > 0),
            cirq.measure(B),
        ),
        "names": cirq.Circuit(
            (cirq.X(odd) ** theta).with_tags("step (v1.x)"), cirq.measure(odd, key=key)
        ),
        "key": cirq.Circuit(cirq.X(A), cirq.measure(A, key=key_with_code)),
        "symbol": cirq.Circuit(cirq.X(A).with_tags(sympy.Symbol(TOUCH))),
    }
    names = [qdiff.write(f"{name}.json", cirq.to_json(each)) for name, each in circuits.items()]
    values = "--param", "t=0.25", "--param", f"{theta}=0.5", "--param", "random"
    report = qdiff.json(*names, *values, "-bcirq", "-bcirq+repr", "-bcirq+json", "-j", 1)
    assert not (qdiff.folder / "ran").exists()
    one = math.sin(0.25 + math.pi / 6) ** 2
    assert [each["reference"]["probabilities"] for each in report["circuits"]] == [
        pytest.approx(each)
        for each in ({"0 0": 1 - one, "1 1": one}, {"0": 0.5, "1": 0.5}, {"1": 1}, {"1": 1})
    ]
    statuses = [[each["status"] for each in circuit["results"]] for circuit in report["circuits"]]
    everywhere, but_repr = ["agree"] * 3, ["agree", "unsupported", "agree"]
    assert statuses == [everywhere, but_repr, but_repr, everywhere]  # a bound symbol has no name
