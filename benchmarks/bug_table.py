"""Writes reports/bugs: each known bug of the installed releases, reduced, with its script.

`python bug_table.py`, in an environment with the newest releases and a fresh QDIFF_CACHE. Every bug
is run anew, from its witness.
"""

import shutil
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.corpus import witness_of
from qdiff.report import markdown_text as md
from qdiff.report.markdown import finding_report
from qdiff.results.finding import is_silent, rank
from qdiff.run import Run
from qdiff.triage.causes import built_in_causes
from qdiff.triage.evidence import failure_of
from qdiff.workers import parse_route

OUT = Path(__file__).resolve().parents[1] / "reports" / "bugs"
CAUSES = {each.id: each for each in built_in_causes()}
SILENT = "silent"
LONG_SCRIPT = 25  # lines

# The bugs to file first, in order, each with who meets it.
FIRST = {
    "pennylane-merge-integer-angle": "`qml.compile`, with a whole number as an angle",
    "qiskit-qasm2-if-body-bits": "Transpiling and exporting a circuit with a condition",
    "qiskit-import-parameter-order": "Importing a gate with parameters such as `(theta, phi)`",
    "cirq-sampled-shared-term": "Sampling two observables that share a term",
    "pennylane-sum-eigenvector-cache": "Measuring one sum twice, with its terms in another order",
    "cirq-import-cu3-angle": "Importing a `cu3` with a negative angle",
    "pennylane-metric-tensor-wire-order": "The default metric tensor of a CRY",
    "pennylane-shift-variance-of-sum": "The parameter-shift gradient of a sum's variance",
    "pennylane-qasm3-range": "Importing any `for` loop over a range",
    "pyquil-dagger-ignored": "Simulating any gate with `DAGGER`",
    "pennylane-clifford-t-phase": "Compiling a phase of 3π/4 to Clifford and T gates",
    "pennylane-adjoint-fixed-u3": "An adjoint gradient beside a fixed `Rot` or `U3`",
    "pytket-qiskit-evolution": "Converting any `PauliEvolutionGate`",
    "pennylane-qiskit-open-control": "Converting `cx(ctrl_state=0)`",
    "pennylane-lightning-adjoint-diagonal": "The default gradient after a `DiagonalQubitUnitary`",
    "pennylane-qiskit-initialize-order": "Converting `initialize()` on several qubits",
    "cirq-unroll-greedy-earliest": "Unrolling a subcircuit of H and CX gates",
    "qiskit-import-slice-end": "Importing a slice such as `q[0:-1]`",
    "pennylane-clifford-probs": "`default.clifford`, on one X and one H",
    "pytket-import-mixed-broadcast": "Importing `cx a, b[0];`",
}

INTRODUCTION = """\
# Bugs in the newest releases

{count} distinct defects, each confirmed by a script. {silent} of them are *silent*: they give a
wrong answer, and no error. Each has a report in its project's issue template, ready to paste.
Of all {scripts} scripts, {long} are past {limit} lines, blanks and comments included.

Which findings share a cause, their kinds and their order are model-labelled. "None found" means
that a stored copy of the project's tracker showed no report, so search again before you file.
Nothing was filed upstream. `benchmarks/bug_table.py` writes this page.

| Kind | Means |
|---|---|
| silent | A wrong answer, and no error |
| noticeable | A wrong answer that a NaN, a warning or a later error gives away |
| invalid output | A text or circuit that the next reader, or the device, refuses |
| wrong type, broken law | The outcomes are right, but a call breaks another promise |
| not repeatable | A seed is ignored or misused, or one call gives several results |
| global phase | Only that is wrong, which shows once the circuit is controlled |
| crash, timeout | Valid input raises an error, ends the process, or hangs |

## File these first

They are silent, need no unusual setting or circuit, and have no report that we know of.
"""


def known_findings():
    """Returns the finding of each cause that the installed releases have."""

    def run(cause):
        failure = failure_of(cause, engine, parse_route(witness_of(cause.witness)[1]).installation)
        found = Run(engine, Options()).explain(cause.witness, [failure]) if failure else {}
        own = [each for same in found.values() for each in same if each.id == cause.id]
        if failure and not any(each.confirmed for each in own):
            print(f"{cause.id} has no confirmed finding", file=sys.stderr)
        elif not (failure or cause.versions):
            print(f"{cause.id} is not in these releases", file=sys.stderr)
        return [each for each in own if each.confirmed][:1]

    with Engine() as engine, ThreadPoolExecutor(engine.pool.jobs + 1) as threads:
        return [each for found in threads.map(run, CAUSES.values()) for each in found]


def kind_of(finding):
    if finding.status != "differ":
        return finding.status
    return CAUSES[finding.id].kind or (SILENT if is_silent(finding) else "invalid output")


def by_harm(finding):
    """Returns a sort key that puts first the silent, then default settings and plain gates."""
    return kind_of(finding) != SILENT, rank(finding)


def upstream(finding):
    cause = CAUSES[finding.id]
    if cause.link:
        return f"[reported]({cause.link})"
    return "none found" if cause.searched else "not searched"


def files_of(finding):
    return f"[report]({finding.id}/report.md), [script]({finding.id}/reproduce.py)"


def first_rows(bugs):
    by_id = {each.id: each for each in bugs}
    for place, (name, who) in enumerate(FIRST.items(), 1):
        bug = by_id[name]
        assert kind_of(bug) == SILENT and not CAUSES[name].link, f"{name} is no longer urgent"
        yield [str(place), bug.owner, bug.known.title, who, files_of(bug)]


def section(heading, findings):
    rows = [
        [each.known.title, each.stage, kind_of(each), files_of(each), upstream(each)]
        for each in sorted(findings, key=by_harm)
    ]
    yield f"\n## {heading}\n"
    yield md.table(["Bug", "Stage", "Kind", "To paste", "Upstream"], rows)


def page(findings):
    twins = [each for each in findings if CAUSES[each.id].twin_of]
    gaps = [each for each in findings if CAUSES[each.id].documented and each not in twins]
    bugs = [each for each in findings if each not in twins and each not in gaps]
    yield INTRODUCTION.format(
        count=len(bugs),
        silent=sum(kind_of(each) == SILENT for each in bugs),
        scripts=len(findings),
        long=sum(each.script.count("\n") > LONG_SCRIPT for each in findings),
        limit=LONG_SCRIPT,
    )
    yield md.table(["", "Project", "Bug", "Who meets it", "To paste"], list(first_rows(bugs)))
    by_owner = defaultdict(list)
    for each in bugs:
        by_owner[each.owner].append(each)
    for owner, own in sorted(by_owner.items()):
        seen_on = sorted({f"{name} {e.versions[name]}" for e in own for name in e.versions})
        yield from section(f"{owner}\n\nSeen with {', '.join(seen_on)}.", own)
    yield from section("Not counted: other symptoms of a defect above", twins)
    yield from section("Not counted: gaps that the SDK documents", gaps)


def main():
    findings = known_findings()
    shutil.rmtree(OUT, ignore_errors=True)
    for finding in findings:
        (OUT / finding.id).mkdir(parents=True)
        (OUT / finding.id / "report.md").write_text(finding_report(finding))
        (OUT / finding.id / "reproduce.py").write_text(finding.script)
    (OUT / "README.md").write_text("\n".join(page(findings)) + "\n")


if __name__ == "__main__":
    main()
