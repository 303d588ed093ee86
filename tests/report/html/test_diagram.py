from itertools import combinations

import pytest

from qdiff.qasm import read_text
from qdiff.report.html.diagram import diagrams
from tests.circuits import random_circuit
from tests.report.sample_reports import EVERY_SYMBOL, HEADER


def draw(body):
    return diagrams(read_text(HEADER + body).circuit)


def placed(shapes, x=0.0):
    """Each shape, with how far its groups move it."""
    for shape in shapes:
        if shape.tag == "g":
            yield from placed(shape.children, x + float(shape.attributes["transform"][10:-1]))
        else:
            yield shape, x


def texts(diagram):
    return {
        shape.text: (x + shape.attributes["x"], shape.attributes["y"])
        for shape, x in placed(diagram.shapes)
        if shape.text
    }


def circles(diagram):
    """The kind of circle on each wire."""
    wires = {y - 4: name for name, (_, y) in texts(diagram).items() if name.startswith("q[")}
    found = (shape for shape, _ in placed(diagram.shapes) if shape.tag == "circle")
    return {wires[shape.attributes["cy"]]: shape.kind for shape in found}


def boxes(diagram, *kinds):
    for shape, x in placed(diagram.shapes):
        if shape.kind in kinds:
            left, top = x + shape.attributes["x"], shape.attributes["y"]
            yield left, top, left + shape.attributes["width"], top + shape.attributes["height"]


@pytest.mark.parametrize(
    ("gate", "expected"),
    [
        ("cx q[2], q[0]", {"q[2]": "control", "q[0]": "target"}),
        (
            "negctrl @ cx q[1], q[2], q[0]",
            {"q[1]": "open-control", "q[2]": "control", "q[0]": "target"},
        ),
        ("cswap q[1], q[0], q[2]", {"q[1]": "control"}),
        ("ctrl @ pow(0.5) @ x q[0], q[1]", {"q[0]": "control"}),
        ("sdg q[0]", {}),
    ],
)
def test_controls_and_targets_lie_on_their_wires(gate, expected):
    assert circles(draw(f"qubit[3] q; {gate};")[0]) == expected


def test_every_kind_of_operation_is_labelled():
    whole, definition = diagrams(read_text(EVERY_SYMBOL).circuit)
    labels = {"(RZ^0.5)†", "3π/4", "0.1235", "pair", "GPHASE(π/2)", "→c[0]", "|0⟩"}
    assert labels | {"if c == 1", "else", "while c[0]", "c[1] = !c[0]"} <= set(texts(whole))
    assert definition.caption == "gate pair" and {"RX", "0.3", "Z"} <= set(texts(definition))


def test_a_frame_holds_its_own_gates_and_no_others():
    (diagram,) = draw("qubit[2] q; bit c; c = measure q[0]; if (c) s q[1]; else t q[1]; h q[0];")
    places = texts(diagram)
    held = [
        [name for name in "STH" if left < places[name][0] < right]
        for left, _, right, _ in boxes(diagram, "frame")
    ]
    assert held == [["S"], ["T"]]


def test_two_writes_to_one_bit_keep_their_order():
    (diagram,) = draw("qubit[2] q; bit c; h q[0]; c = measure q[0]; c = measure q[1];")
    first, second = boxes(diagram, "measure")
    assert first[1] < second[1] and first[2] < second[0]


def test_idle_wires_of_a_wide_circuit_are_counted_and_not_drawn():
    (diagram,) = draw("qubit[500] q; cx q[3], q[400];")
    assert circles(diagram) == {"q[3]": "control", "q[400]": "target"}
    assert "498 idle qubits" in diagram.caption


@pytest.mark.parametrize("seed", range(30))
def test_boxes_stay_inside_the_diagram_and_clear_of_each_other(seed):
    for diagram in diagrams(random_circuit(seed, 5, 20, modifiers=True, dynamic="loops")):
        solid = list(boxes(diagram, "gate", "measure", "reset"))
        for left, top, right, bottom in [*solid, *boxes(diagram, "frame")]:
            assert 0 <= left < right <= diagram.width and 0 <= top < bottom <= diagram.height
        for a, b in combinations(solid, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
