"""Proves silent bugs of ../shared/fixed-bugs.json on releases that had them.

`python fixed_bugs.py FILE [ID...]`. A proof is a circuit that fails on the broken
release, and not on the installed one unless the fix is unreleased. That a circuit shows the very
bug of its entry, and that the others listed here are within reach, is model-labelled.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

from qdiff import qasm
from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.specimens import specimens
from qdiff.ir.library import operation_of
from qdiff.ir.library.dense import Matrix
from qdiff.ir.matrices import unitary
from qdiff.load.cases import read_case
from qdiff.oracles.consistency import Consistency
from qdiff.plan import examine
from qdiff.triage.triage import Triage
from qdiff.workers import Installation, parse_route
from qdiff_adapters.circuit import INV, Circuit, Gate, qubits_in

OPTIONS = Options(mode="exact")
HEADER = 'OPENQASM 3.0; include "stdgates.inc"; qubit[4] q; bit[2] c; '


def library(kind, *modifiers, **payload):
    operation = operation_of(kind, payload)
    qubits = tuple(range(operation.num_qubits + len(modifiers)))
    return [replace(operation.on(), qubits=qubits, modifiers=modifiers)]


def undone(kind, **payload):
    (gate,) = library(kind, **payload)
    return [gate, replace(gate, modifiers=(INV,))]


def specimen(name):
    return lambda sdk, _: next(each for each in specimens(sdk) if each.name.endswith(f"/{name}"))


def shared(folder, words):
    return lambda _, root: next((root / "qasm" / folder).glob(f"*{words}*.qasm"))


# By the entry's id: the broken release, the route's steps, and the circuit.
PROOFS = {
    "#7482": ("cirq@1.5.0", "", specimen("MatrixGate")),
    "#7538": (
        "cirq@1.6.1",
        "+eject_phased_paulis",
        shared("sdk-bugs", "eject-paulis"),
    ),
    "#8423": ("pennylane@0.43.0", "", library("adder", a=2, b=3, work=3)),
    "#9378": ("pennylane@0.44.0", "", specimen("Reflection")),
    "#9461": (
        "pennylane@0.45.1",
        "+rule,number=2",
        library("select", controls=4, targets=1, cases=[["x", [0]], ["h", [0]]], work=3),
    ),
    "#7619": ("pennylane@0.41.1", "+single_qubit_fusion", "h q[0]; s q[0];"),
    "#7872": ("pennylane@0.42.0", "+import", shared("misjudged", "conditional-end")),
    "#8556": (
        "pennylane@0.43.0",
        "+qasm2",
        "h q[0]; c[0] = measure q[0]; h q[0]; c[1] = measure q[0];",
    ),
    "fix-16271-basicswap-global-phase-2afecfbb1c8fa20d.yaml": (
        "qiskit@2.4.1",
        "+modifiers+dag_layers",
        "gphase(0.5); h q[0]; t q[0];",
    ),
    "fix-16166-dag-global-phase.yaml": (
        "qiskit@2.4.1",
        "+modifiers+dag_dependency",
        "gphase(0.5); h q[0];",
    ),
    "fix-elide-permutation-gates-e4d2a718e1d50afa.yaml": (
        "qiskit@2.0.0",
        "+ElidePermutations",
        [Gate("swap", (0, 1)), operation_of("permutation", {"sources": [1, 2, 0]}).on(2, 0, 3)],
    ),
    "stateprep-inverse-preserve-int-width-3e184153a463f3dd.yaml": (
        "qiskit@2.5.0",
        "+modifiers",
        undone("basis_state", bits=[0, 0, 1]),
    ),
    "fix-commuting-router-global-phase-16205.yaml": (
        "qiskit@2.4.1",
        "+modifiers+Commuting2qGateRouter",
        [Gate("gphase", (), (0.5,)), Gate("rzz", (0, 2), (1.0,))],
    ),
    "fix-unroll-forloops-global-phase-d11047a5dce3ea03.yaml": (
        "qiskit@2.4.1",
        "+for_loop+UnrollForLoops",
        "t q[0]; t q[0];",
    ),
    "fix-commutative-cancellation-p-u1-2pi-phase-f4d993f969fdc873.yaml": (
        "qiskit@2.4.1",
        "+CommutativeCancellation",
        "h q[0]; p(pi) q[0]; p(pi) q[0];",
    ),
    "fix-addsub-symbol-opt-1bc79d0b13d6788e.yaml": ("qiskit@2.5.0", "+expressions", "ry(1) q[0];"),
    "fix-1q-decomp-non-param-gates-99624b82227e5608.yaml": (
        "qiskit@2.2.1",
        "+Optimize1qGatesDecomposition,target=fixed_angles",
        "rx(1) q[0]; ry(2) q[0];",
    ),
    "fix-controlled-mcx-gates-6972270a555fe418.yaml": (
        "qiskit@2.0.0",
        "+modifiers",
        shared("misjudged", "mcx-control-open"),
    ),
    "fix-commutative-cancellation-sxdg-12c52787870c18fb.yaml": (
        "qiskit@2.5.0",
        "+transpile",
        shared("sdk-bugs", "negative-rx"),
    ),
    "#7822": (
        "cirq@1.6.1",
        "+insertion_sort_transformer",
        "x q[1]; c[0] = measure q[1]; c[0] = measure q[0];",
    ),
    "#7717": (
        "cirq@1.6.1",
        "+import",
        'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; h q[0]; cu3(1, 2, 0.5) q[0], q[1];',
    ),
    "fix-xxplusyy-in-comm-opt-7a3bc47797ac2990.yaml": (
        "qiskit@2.4.1",
        "+CommutativeOptimization",
        [
            operation_of("xx_plus_yy", {"angles": [1, 0.5]}).on(0, 1),
            operation_of("xx_plus_yy", {"angles": [-1, 0.5]}).on(1, 0),
        ],
    ),
    "fix-template-optimization-global-phase-14537.yaml": (
        "qiskit@2.4.1,sympy=1.13.3",
        "+modifiers+TemplateOptimization",
        "gphase(0.5); h q[0]; cx q[0], q[1]; cx q[0], q[1];",
    ),
    "fix-circuit-to-dagdependency-global-phase-14537.yaml": (
        "qiskit@2.4.1",
        "+modifiers+dag_dependency",
        "gphase(1); x q[0];",
    ),
    "fix_qasm3_export_for_loop-23429092276a53fa.yaml": (
        "qiskit@2.3.0",
        "+for_loop+qasm3",
        "t q[0]; t q[0];",
    ),
    "#7244": (
        "pennylane@0.41.1",
        "",
        [Matrix.of(1j * unitary([Gate("rxx", (0, 1), (1.0,)), Gate("t", (0,))], 2)).on()],
    ),
}
WITHIN_REACH_UNPROVEN = [
    "fix-hls-qubit-tracking-da08dc2864a9eb8c.yaml",
    "fix-timing-constraints-03f3ed4e2c7704cd.yaml",
    "fix-ppm-serialization-33203db9d45fa662.yaml",
    "fix-consolidate-blocks-reuse-a18828999cef56ee.yaml",
    "fix-final-layout-8b027fb01e831ef9.yaml",
    "fix-sk-decomposition-23da3ee4b6a10d62.yaml#2",
    "fix-controlled-rotations-commutationchecker-73b6e758be26b5dc.yaml",
    "#9270",
    "#9001",
    "#9759",
    "fix_controlled_gate_compile-c94fb7c41fa961db.yaml",
    "#7823",
    "#7043",
    "#7057",
    "#7474",
    "#7340",
    "#8780",
    "fix-hls-clbits-6ddf1f8d1542eed2.yaml",
    "fix-paulievo-matrix-5fdcad75c8f568ec.yaml",
    "fix-rustiq-on-sparse-observable-5aac72f014ac2b6d.yaml",
    "fix-global-phase-in-basis-translator-d08d665198589828.yaml",
    "fix-parameter-expression-simplifications-c8bbde42c5013ce0.yaml",
]


def case_of(engine, circuit, route, root):
    if isinstance(circuit, str):
        return Case.of_text(circuit if "OPENQASM" in circuit else HEADER + circuit)
    if isinstance(circuit, list):  # on a generic input, but for the qubits that must be 0
        zeros = {
            g.qubits[len(g.modifiers) + at]
            for g in circuit[:1]
            if g.library
            for at in g.library.zeroed
        }
        width = 1 + max(qubits_in(circuit))
        turns = [Gate("ry", (q,), (0.7 + 0.3 * q,)) for q in range(width) if q not in zeros]
        return Case.of(Circuit.of(width, 0, turns + circuit))
    given = circuit(route.sdk, root)
    if isinstance(given, Path):
        return Case.of_program(qasm.read_file(given))
    return read_case(engine, OPTIONS, given, [route.installation])


def fails(engine, circuit, route, root):
    case = case_of(engine, circuit, route, root)
    verdict = engine.run(examine(engine.task(case, route, OPTIONS)))
    if not (verdict.has_failed or route.steps):
        verdict = engine.run(examine(engine.task(case, route, OPTIONS), Consistency()))
    return verdict.has_failed and verdict, f"{verdict.status} {verdict.message[:90]}"


def has_two_sided_scripts(engine, failure):
    """Each fails on the broken release, and passes on the installed one."""
    installed = Installation(failure.route.sdk)
    triage = Triage(engine, OPTIONS, contrast=installed)
    triage.explain([failure], "")
    return all(
        each.confirmed and engine.pool.run_script(installed, each.script, False).status == 0
        for each in triage.findings.ranked
    )


def main(path, *only):
    entries = [e for e in json.loads(path.read_text())["entries"] if e["symptom"] == "silent"]
    by_id, proven = {each["id"]: each for each in entries}, 0
    two_sided = []
    for release in sorted({PROOFS[name][0] for name in only or PROOFS}):
        with Engine() as engine:
            for name in (each for each in only or PROOFS if PROOFS[each][0] == release):
                (_, steps, circuit), entry = PROOFS[name], by_id[name]
                route = parse_route(release + steps)
                before, why = fails(engine, circuit, route, path.parent)
                after, why_not = fails(engine, circuit, replace(route, release=None), path.parent)
                is_proven = bool(before) and (not after or entry["release"] == "unreleased")
                proven += is_proven
                word = "proven" if is_proven else f"MISSED {name} (now {why_not})"
                if is_proven and not after:
                    two_sided.append(has_two_sided_scripts(engine, before))
                    word += "" if two_sided[-1] else ", but its SCRIPT is one-sided"
                print(f"{word}: {entry['summary']}; {release}: {why}", flush=True)
    reach = len({*PROOFS, *WITHIN_REACH_UNPROVEN} & by_id.keys())
    print(f"{proven} proven; {reach} of {len(entries)} silent entries are within reach")
    print(f"{sum(two_sided)} of the {len(two_sided)} that are fixed here have two-sided scripts")
    return not all(two_sided) or proven < len(only or PROOFS)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
