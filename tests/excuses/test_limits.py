"""A limit excuses only a stage that has much to do."""

from types import SimpleNamespace

import pytest

from qdiff.checks import Answer, Case, Request
from qdiff.config.options import Options
from qdiff.excuses.limits import is_only_slow, is_past_a_limit
from qdiff.workers import Route, parse_route
from qdiff_adapters.protocol import Probabilities, Reply
from tests.running import program


def answer(qubits, layers, reply):
    case = Case.of_text(program("h q;" * layers, qubits))
    steps = [reply.stage] if reply.stage in ("import", "compile", "export") else []
    dense = SimpleNamespace(simulator=lambda _: SimpleNamespace(holds=""), stages=lambda _: steps)
    return Answer(Request(case, Route("toy"), Probabilities()), dense, reply, case.circuit)


@pytest.mark.parametrize(
    ("qubits", "layers", "stage", "size", "is_limit"),
    [
        (11, 1, "compile", "8.00 PiB", False),
        (30, 1, "compile", None, False),
        (2, 300, "compile", None, False),
        (2, 5000, "compile", None, True),
        (2, 5000, "compile", "8.00 PiB", False),
        (11, 1, "simulate", None, False),
        (13, 1, "simulate", "1.00 GiB", True),
        (13, 1, "simulate", "8.00 PiB", False),
        (16, 1, "simulate", None, False),
        (28, 1, "simulate", "4.00 GiB", True),
        (28, 1, "simulate", "8.00 PiB", False),
    ],
)
def test_memory_is_a_limit_where_the_stage_could_need_it(qubits, layers, stage, size, is_limit):
    message = f"MemoryError: Unable to allocate {size} for an array" if size else "out of memory"
    reply = Reply("limit", stage, message=message, is_out_of_memory=True)
    assert is_past_a_limit(answer(qubits, layers, reply)) == is_limit


@pytest.mark.parametrize(
    ("qubits", "layers", "stage", "is_slow"),
    [
        (30, 1, "compile", False),
        (30, 20, "compile", True),
        (17, 1, "simulate", False),
        (24, 1, "simulate", True),
        (2, 1000, "build", False),
        (2, 1000, "import", False),
        (2, 1000, "export", False),
        (2, 1000, "simulate", False),
        (2, 2000, "import", True),
        (2, 5000, "simulate", True),
    ],
)
def test_a_time_out_is_a_limit_where_the_stage_has_much_to_do(qubits, layers, stage, is_slow):
    assert is_only_slow(answer(qubits, layers, Reply("timeout", stage)), Options()) == is_slow


@pytest.mark.parametrize(("fault", "status"), [("hang_on_cz", "timeout"), ("slow_on_cz", "limit")])
def test_a_long_circuit_excuses_slowness_but_no_hang(toy, shell, fault, status):
    case = Case.of_text(program("h q[0]; t q[0];" * 400 + "cz q[0], q[1]; h q[1];" * 9))
    asker = toy(fault, timeout=1, mode="exact")
    assert asker.examine(case, parse_route("toy+optimise")).status == status


def test_endless_recursion_is_a_crash_on_a_small_circuit_alone(real):
    assert real("transpile never returns").status == "crash"
    assert real("transpile never returns", program("h q[0];" * 200)).status == "limit"


GREEDY_PASS = """
    import cirq, numpy
    cirq.merge_single_qubit_gates_to_phxz = lambda circuit, **_: numpy.zeros(1 << 50)
"""


def test_a_pass_may_not_run_out_of_memory_on_a_short_circuit(qdiff, python_with):
    path = qdiff.write("a.qasm", program("h q;", 11))
    route = f"cirq@{python_with(GREEDY_PASS)}+merge_single_qubit_gates_to_phxz"
    report = qdiff.json(path, "-b", route)
    assert [each["results"][0]["status"] for each in report["circuits"]] == ["crash"]
    assert [each["confirmed"] for each in report["findings"]] == [True]


def test_running_out_of_memory_on_a_large_circuit_is_a_limit_and_no_finding(qdiff):
    large = program("h q[0]; cx q[0], q[1];" * 5000)
    report = qdiff.json(qdiff.write("a.qasm", large), "-b", "toy", faults="greedy")
    assert report["circuits"][0]["results"][0]["status"] == "limit"
    assert (report["exit_status"], report["findings"]) == (2, [])
