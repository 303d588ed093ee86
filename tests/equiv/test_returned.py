"""QNodes with equivalent gates are equivalent only if they return the same."""

import pytest

import qdiff

SOURCE = """
import pennylane as qml
from pennylane import X, Z, expval, probs

def qnode(returns):
    @qml.qnode(qml.device("default.qubit"))
    def circuit():
        qml.RX(0.8, 0), qml.RY(2.1, 1), qml.CNOT([0, 1])
        return returns()
    return circuit

a, b = qnode(lambda: {}), qnode(lambda: {})
"""


def compare(folder, first, second):
    path = folder / "app.py"
    path.write_text(SOURCE.format(first, second))
    qdiff.assert_equivalent(f"{path}:a", f"{path}:b")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("expval(Z(0))", "expval(X(1))"),
        ("expval(Z(0))", "expval(2 * Z(0))"),
        ("expval(Z(0))", "qml.var(Z(0))"),
        ("expval(Z(0))", "(expval(Z(0)), expval(Z(1)))"),
        ("qml.purity(0)", "qml.purity([0, 1])"),
        ("(probs(0), probs([0, 1]))", "(probs(0), probs([1, 0]))"),
        ("expval(qml.measure(0))", "expval(1 - qml.measure(0))"),
        ("(probs(0), expval(X(1)))", "(qml.S(1), probs(0), expval(X(1)))[1:]"),
    ],
)
def test_other_values_are_not_equivalent(tmp_path, first, second):
    with pytest.raises(AssertionError, match="inconclusive: no difference was found between"):
        compare(tmp_path, first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("expval(Z(0) @ X(1) + Z(1))", "expval(Z(1) + X(1) @ Z(0))"),
        ("qml.state()", "qml.state()"),
        ("probs([0, 1])", "(qml.SWAP([0, 1]), probs([1, 0]))[1]"),
        ("(probs([0, 1]), expval(X(1)))",) * 2,
        ("expval(1 - qml.measure(0))", "expval(~qml.measure(0))"),
        ("(qml.cond(qml.measure(0), X)(1), expval(X(1)))[1]",) * 2,
    ],
)
def test_the_same_values_are_equivalent(tmp_path, first, second):
    compare(tmp_path, first, second)


def test_the_command_compares_the_circuits_alone_only_if_asked(shell):
    shell.write(**{"app.py": SOURCE.format("expval(Z(0))", "expval(X(1))")})
    assert shell("equiv app.py:a app.py:b") == 2
    assert shell("equiv app.py:a app.py:b --compare states") == 0
    assert "What app.py:b returns was not compared." in shell.out
