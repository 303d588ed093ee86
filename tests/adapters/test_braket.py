import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from qdiff.checks import Case
from qdiff.commands.backends.conformance import conformance
from qdiff.workers import parse_route
from qdiff_adapters.circuit import CTRL, INV, NEGCTRL, Barrier, Circuit, Gate, Measure, Modifier
from tests.asking import counts_of
from tests.circuits import random_circuit

pytestmark = pytest.mark.skipif(
    find_spec("braket") is None, reason="Amazon Braket is not installed: it is the extra `braket`"
)

TILTS = [Gate("ry", (qubit,), (0.9 + 0.4 * qubit,)) for qubit in range(3)]
ROOT, CUBE = Modifier("pow", 0.3), Modifier("pow", 3)

# The hook raises before a connection is made or a file is opened.
GUARDED_RUN = """
import os, sys

def guard(event, arguments):
    is_secret = event == "open" and str(arguments[0]).startswith(os.environ["HOME"] + "/.aws")
    if is_secret or event in ("socket.connect", "socket.getaddrinfo"):
        print(event)
        raise PermissionError(event)

sys.addaudithook(guard)
from qdiff_adapters.braket import ADAPTER
from qdiff_adapters.circuit import Circuit, Gate, Measure, Register
from qdiff_adapters.script import Script

one = [Register("r", 0, 1)]
native = ADAPTER.build(Script(), Circuit(one, one, 1, (Gate("x", (0,)), Measure(0, 0))))
for simulator in ADAPTER.simulators:
    exact, shots = simulator.exact(Script(), native), simulator.sample(Script(), native, 5, 1)
    print(exact.kind, shots.values.sum())
"""


def examine(asker, circuit, spec="braket"):
    return asker.using(shots=64).examine(Case.of(circuit), parse_route(spec))


def assert_agrees(asker, circuit, spec="braket"):
    verdict = examine(asker, circuit, spec)
    assert (verdict.status, verdict.message) == ("agree", "")
    assert verdict.detail.distance < 1e-10
    assert counts_of(verdict)
    return verdict


def test_the_conformance_suite_passes_but_for_dynamic_circuits(asker):
    checks = conformance(*asker, parse_route("braket"))
    assert {name: each.status for name, each in checks if each.status != "agree"} == dict.fromkeys(
        ["mid-circuit measurement", "reset", "conditions", "loops"], "unsupported"
    )


@pytest.mark.parametrize("spec", ["braket", "braket:density_matrix"])
def test_random_circuits_agree_exactly_and_in_shots(asker, spec):
    for seed in range(3):
        assert_agrees(asker, random_circuit(seed, length=8, modifiers=True), spec)


@pytest.mark.parametrize(
    "gate",
    [
        Gate("u", (2, 0, 1), (0.3, -1.1, 2.0), (NEGCTRL, INV, CTRL)),
        Gate("cy", (1, 2, 0), (), (NEGCTRL,)),
        Gate("sx", (2, 1), (), (CUBE, CTRL, INV, ROOT)),
        Gate("gphase", (2, 0), (0.8,), (CTRL, CUBE, NEGCTRL)),
    ],
    ids=lambda gate: gate.name,
)
def test_modifiers_reach_braket_unlowered(asker, gate):
    circuit = Circuit.of(3, 0, [*TILTS, gate])
    assert not assert_agrees(asker, circuit, "braket+modifiers").answer.lowered


def test_a_root_of_a_power_is_not_passed_off_as_one_exponent(asker):
    circuit = Circuit.of(1, 0, [Gate("rx", (0,), (2.5,), (ROOT, CUBE))])
    assert examine(asker, circuit, "braket+modifiers").status == "unsupported"


def test_idle_qubits_and_repeated_and_overwritten_measurements_are_kept(asker):
    start = [Barrier((0, 1)), Measure(1, 2), Gate("x", (2,))]
    body = [*start, Measure(2, 0), Measure(2, 1), Measure(2, 3), Measure(0, 0)]
    verdict = assert_agrees(asker, Circuit.of(3, 4, body))
    assert counts_of(verdict).keys.tolist() == [0b1010]


def test_brakets_own_adjoint_undoes_a_circuit(asker):
    case = Case.of(random_circuit(0))
    assert asker.examine_laws(case, parse_route("braket")).status == "agree"


def test_it_opens_no_connection_and_reads_no_credentials(tmp_path):
    (tmp_path / ".aws").mkdir()
    (tmp_path / ".aws" / "credentials").write_text("[default]\n")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    ran = subprocess.run(
        [sys.executable, "-c", GUARDED_RUN],
        env={**inherited, "HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert ran.stdout.splitlines() == ["state 5", "density 5"], ran.stderr
