"""Writes reports/bugs: each known bug of the installed releases, reduced, with its script.

`python bug_table.py [RUN...]`. Every bug is run anew, from its circuit in the corpus. The runs are
campaigns' folders, and say which of the bugs the fuzzer has met.
"""

import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from qdiff._text import counted
from qdiff.compare.comparison import Comparison
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.fuzz.store import read_run
from qdiff.inputs.corpus import corpus_inputs
from qdiff.report import wording
from qdiff.results.ledger import Ledger
from qdiff.triage.known import known_as, load_known_issues

OUT = Path(__file__).resolve().parents[1] / "reports" / "bugs"
INTRODUCTION = """\
# Bugs in the newest releases

{count} causes, each confirmed by a script that uses that SDK alone; {silent} of them give a wrong
result in silence. {minutes:.0f} minutes of fuzzing on {runs} seeds met {fuzzed} of them. The others
came from the corpus, or from reading an SDK's source while judging a finding. Which findings share
a cause is model-labelled. Nothing was filed upstream. `benchmarks/bug_table.py` writes this page.
"""


def known_findings():
    fixed = {each.example for each in load_known_issues() if re.search("<|==", each.versions)}

    def run(given):
        route = re.search(r"^// route: (\S+)", given.path.read_text(), re.M)
        if not route or given.path.stem in fixed:
            return []
        found = Comparison(engine, Options((route[1],))).run_whole([given]).findings
        if not any(each.known and each.confirmed for each in found):
            print(f"{given.name} shows no known, confirmed bug on {route[1]}", file=sys.stderr)
        return found

    ledger = Ledger()
    with Engine() as engine, ThreadPoolExecutor(engine.pool.jobs + 1) as threads:
        findings = [f for found in threads.map(run, corpus_inputs(["bug"])) for f in found]
    # Of a cause's symptoms, a wrong result tells the most.
    for finding in sorted(findings, key=lambda each: (not is_silent(each), each.gates)):
        if finding.known and finding.confirmed and finding.id not in ledger.described:
            ledger.describe(finding)
    return sorted(ledger.described.values(), key=lambda each: each.id)


def is_silent(finding):
    return finding.status == "differ" and finding.oracle != "syntax"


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


def main(folders):
    runs, issues = [read_run(Path(each)) for each in folders], load_known_issues()
    labels = (known_as(finding, issues) for run in runs for finding in run.ledger.findings)
    findings = known_findings()
    fuzzed = {known.id for known in labels if known} & {each.id for each in findings}
    shutil.rmtree(OUT, ignore_errors=True)
    minutes = sum(run.progress.seconds for run in runs) / 60
    figures = {"count": len(findings), "silent": sum(map(is_silent, findings))}
    lines = [INTRODUCTION.format(**figures, minutes=minutes, runs=len(runs), fuzzed=len(fuzzed))]
    for versions in dict.fromkeys(wording.versions(each.versions) for each in findings):
        lines += [
            f"## {versions}\n",
            "| Bug | Stage | Kind | Circuit | Script | Fuzzed | Upstream |",
        ]
        lines.append("|---" * 7 + "|")
        lines += [row(f, fuzzed) for f in findings if wording.versions(f.versions) == versions]
        lines.append("")
    for finding in findings:
        (OUT / finding.id).mkdir(parents=True)
        (OUT / finding.id / "circuit.qasm").write_text(finding.qasm)
        (OUT / finding.id / "reproduce.py").write_text(finding.script)
    (OUT / "README.md").write_text("\n".join(lines))


if __name__ == "__main__":
    main(sys.argv[1:])
