"""Writes reports/bugs: each known bug of the installed releases, reduced, with its script.

`python bug_table.py [RUN...]`. Every bug is run anew, from its witness. The runs are campaigns'
folders, which say which of the bugs the fuzzer has met.
"""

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
from qdiff.inputs.corpus import witness_of
from qdiff.report import wording
from qdiff.results.finding import is_silent, rank
from qdiff.run import Run
from qdiff.triage.causes import built_in_causes
from qdiff.triage.evidence import failure_of
from qdiff.workers import parse_route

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


def known_findings():
    """Returns the finding of each cause that the installed releases have."""

    def run(cause):
        failure = failure_of(cause, engine, parse_route(witness_of(cause.witness)[1]).installation)
        found = Run(engine, Options()).explain(cause.witness, [failure]) if failure else {}
        own = [each for same in found.values() for each in same if each.id == cause.id]
        if not (cause.versions or (own and own[0].confirmed)):
            print(f"{cause.id} has no confirmed finding", file=sys.stderr)
        return [each for each in own if each.confirmed]

    with Engine() as engine, ThreadPoolExecutor(engine.pool.jobs + 1) as threads:
        findings = [each for found in threads.map(run, built_in_causes()) for each in found]
    return sorted(findings, key=lambda each: each.id)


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
    runs, causes = [read_run(Path(each)) for each in folders], built_in_causes()
    fuzzed = {name for run in runs for name in run.findings.known}
    findings = known_findings()
    gaps, twins = {e.id for e in causes if e.documented}, {e.id for e in causes if e.twin_of}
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
