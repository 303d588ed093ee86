"""An angle that depends on an input knows its derivative."""

import pytest

from qdiff import qasm


@pytest.mark.parametrize(
    "angle",
    ["sin(a) * cos(a)", "tan(a) / a", "exp(-a) ** 2", "2 ** a", "log(a) + sqrt(a)", "1 - a % 0.25"]
    + [f"arc{name}(a)" for name in ("sin", "cos", "tan")],
)
def test_each_function_has_its_derivative(angle):
    def read(at):
        text = f"OPENQASM 3.0; input float a; qubit q; gphase({angle});"
        return qasm.read_text(text, params={"a": at, qasm.AS_SYMBOLS: 1}).circuit.body[0].params[0]

    slope = (float(read(0.3 + 1e-6)) - float(read(0.3 - 1e-6))) / 2e-6
    assert read(0.3).slopes["a"] == pytest.approx(slope, rel=1e-7)


def test_an_expression_that_doubles_in_a_loop_stays_small():
    text = """OPENQASM 3.0; input float a; qubit q; float x = a;
    for int i in [1:60] { x = (x + x) / 2; } gphase(x);"""
    (gate,) = qasm.read_text(text, params={"a": 0.3, qasm.AS_SYMBOLS: 1}).circuit.body
    assert (gate.params[0].slopes, gate.params[0].nodes < 300) == ({"a": 1.0}, True)
