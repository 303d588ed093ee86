"""Writes reports/bugs: each known bug of the installed releases, reduced, with its script.

`python bug_table.py [RUN...]`. Every bug is run anew, from its circuit in the corpus. The runs are
campaigns' folders. They say which of the bugs the fuzzer has met, and supply those that have no
circuit. The newest Cirq needs Python 3.12.
"""

import re
import shutil
import statistics
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from qdiff._text import counted
from qdiff.campaign.store import read_run
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.corpus import corpus_inputs
from qdiff.report import wording
from qdiff.results.finding import is_silent, rank
from qdiff.results.finding_index import FindingIndex
from qdiff.run import Run
from qdiff.triage.description import labelled
from qdiff.triage.known import load_known_issues

OUT = Path(__file__).resolve().parents[1] / "reports" / "bugs"
INTRODUCTION = """\
# Bugs in the newest releases

{count} distinct defects, each confirmed by a script; {silent} of them give a wrong result in
silence. A wrong result's script has a median of {lines:g} lines, blanks and comments included.
{minutes:.0f} minutes of fuzzing on {runs} seeds met {fuzzed} of the defects. The others came from
other campaigns, from the corpus, or from reading an SDK's source while judging a finding. Which
findings share a cause, and which gaps are documented, is model-labelled. Nothing was filed
upstream. `benchmarks/bug_table.py` writes this page.
"""


def known_findings(met=()):
    """`met` are campaigns' findings, for the bugs that only an SDK's own object shows."""
    fixed = {each.example for each in load_known_issues() if re.search("<|==", each.versions)}

    def run(given):
        route = re.search(r"^// route: (\S+)", given.path.read_text(), re.M)
        if not route or given.path.stem in fixed:
            return []
        found = Run(engine, Options((route[1],))).compare_all([given]).findings
        if not any(each.known and each.confirmed for each in found):
            print(f"{given.name} shows no known, confirmed bug on {route[1]}", file=sys.stderr)
        return found

    ledger = FindingIndex()
    with Engine() as engine, ThreadPoolExecutor(engine.pool.jobs + 1) as threads:
        findings = [f for found in threads.map(run, corpus_inputs(["bug"])) for f in found]
    findings += [each for each in met if all(each.id != own.id for own in findings)]
    # Of a cause's symptoms, a wrong result tells the most.
    for finding in sorted(findings, key=lambda each: (not is_silent(each), each.gates)):
        if finding.known and finding.confirmed and finding.id not in ledger.described:
            ledger.describe(finding)
    return sorted(ledger.described.values(), key=lambda each: each.id)


def row(finding, fuzzed):
    kind = "wrong result" if is_silent(finding) else "invalid output"
    name, link = finding.id, finding.known.link
    cells = [
        finding.known.title.replace("|", "\\|"),
        finding.stage,
        kind if finding.status == "differ" else finding.status,
        f"[{counted(finding.gates, 'gate')}]({name}/circuit.qasm)",
        f"[script]({name}/reproduce.py)",
        "yes" if name in fuzzed else "",
        f"[report]({link})" if link else "no report found",
    ]
    return f"| {' | '.join(cells)} |"


def every(runs):
    return (finding for run in runs for finding in run.findings.ranked)


def main(folders):
    runs, issues = [read_run(Path(each)) for each in folders], load_known_issues()
    met = [labelled(f, next((e for e in issues if e.matches(f)), None), None) for f in every(runs)]
    fuzzed = {each.id for each in met if each.known}
    without_circuit = {e.id for e in issues} - {e.id for e in issues if e.example}
    findings = known_findings([each for each in met if each.id in without_circuit])
    gaps, twins = {e.id for e in issues if e.documented}, {e.id for e in issues if e.cause}
    bugs = [each for each in findings if each.id not in gaps | twins]
    silent = list(filter(is_silent, bugs))
    lines = [
        INTRODUCTION.format(
            count=len(bugs),
            silent=len(silent),
            lines=statistics.median(each.script.count("\n") for each in silent),
            minutes=sum(run.progress.seconds for run in runs) / 60,
            runs=len(runs),
            fuzzed=sum(each.id in fuzzed for each in bugs),
        )
    ]
    groups = defaultdict(list)
    for each in bugs:
        groups[wording.versions(each.versions)].append(each)
    groups["Not counted: other symptoms of a defect above"] = [f for f in findings if f.id in twins]
    groups["Not counted: gaps that the SDK documents"] = [f for f in findings if f.id in gaps]
    for heading, group in groups.items():
        lines += [
            f"## {heading}\n",
            "| Bug | Stage | Kind | Circuit | Script | Fuzzed | Upstream |",
        ]
        lines += ["|---" * 7 + "|", *(row(each, fuzzed) for each in sorted(group, key=rank)), ""]
    shutil.rmtree(OUT, ignore_errors=True)
    for finding in findings:
        (OUT / finding.id).mkdir(parents=True)
        (OUT / finding.id / "circuit.qasm").write_text(finding.qasm)
        (OUT / finding.id / "reproduce.py").write_text(finding.script)
    (OUT / "README.md").write_text("\n".join(lines))


if __name__ == "__main__":
    main(sys.argv[1:])
