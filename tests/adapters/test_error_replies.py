"""An error in qdiff's own code is never the SDK's, and these inputs once raised one."""

from dataclasses import dataclass

import numpy as np
import pytest

from qdiff.checks import Case
from qdiff.oracles.estimation import Estimation
from qdiff.workers import parse_route
from qdiff_adapters import pyquil
from qdiff_adapters.error_replies import reply_to_error
from qdiff_adapters.protocol import Reply
from tests.running import ROOT


def test_generated_code_belongs_to_its_caller():
    @dataclass
    class Holder:
        value: object

    caller = compile("a == b", pyquil.__file__, "eval")
    with pytest.raises(ValueError, match="ambiguous") as raised:
        eval(caller, {"a": Holder(np.ones(2)), "b": Holder(np.ones(2))})
    assert reply_to_error(raised.value, Reply("ok"), pyquil.ADAPTER).status == "fault"


@pytest.mark.parametrize(
    ("name", "route"),
    [
        ("qiskit-hoare-array-parameter", "qiskit+import+UnrollForLoops"),
        ("pl-evolution-pow", "qiskit+modifiers+Commuting2qGateRouter"),
    ],
)
def test_a_gate_named_like_qiskits_and_an_evolution_of_no_pair_are_judged(asker, name, route):
    case = Case.of_text((ROOT / "corpus" / "bugs" / f"{name}.qasm").read_text())
    assert asker.examine(case, parse_route(route)).status == "agree"


def test_a_nested_expression_is_broadcast(asker):
    text = """OPENQASM 3.0; include "stdgates.inc"; input float b; qubit q; ry(sin(b) + 0.5) q;
// qdiff: observable Z0
// qdiff: gradient at b=0.3
"""
    oracle = Estimation("broadcasting", "broadcast values")
    assert asker.examine(Case.of_text(text), parse_route("pennylane"), oracle).status == "agree"


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("wraps_a_refusal", "unsupported"),
        ("feigns_a_refusal", "crash"),
        ("wraps_an_error", "crash"),
    ],
)
def test_a_users_pass_may_hand_on_the_sdks_own_refusal(asker, name, status):
    text = """OPENQASM 3.0; include "stdgates.inc"; qubit q; bit c; h q; c = measure q;
        while (c) { h q; c = measure q; }"""
    route = parse_route(f"qiskit+pass,name=form_passes.qiskit_{name}")
    assert asker.examine(Case.of_text(text), route).status == status
