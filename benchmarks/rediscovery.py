"""What campaigns found, by cause. `python rediscovery.py BUGS RUN...`

The known issues say which cause each finding of a run has, and BUGS/expected.json which bugs
there were to find again.
"""

import json
import statistics
import sys
from collections import Counter
from pathlib import Path

import qdiff
from qdiff.inputs.corpus import corpus_inputs, stated_routes
from qdiff.report.json_report import read_report


def live_bugs(folder):
    """Each as the known issue that its copy in the corpus shows on its route."""
    cases = json.loads((folder / "expected.json").read_text())
    for each in corpus_inputs(["bug"]):
        case = cases.get(each.path.name)
        if case and not case["fixed_in"]:
            route = stated_routes(each.path.read_text())[0]
            findings = qdiff.diff(each.path, backends=route).findings
            yield next(f.known.id for f in findings if f.known and f.stage == case["stage"])


def main(bugs, *runs):
    wanted = set(live_bugs(Path(bugs)))
    for run in runs:
        report = read_report(Path(run, "report.json"))
        confirmed = [each for each in report.findings if each.confirmed]
        labels = {each.id: each.known for each in confirmed}
        causes = Counter(known.id if known else name for name, known in labels.items())
        print(
            f"seed {report.seed}: {len(wanted & causes.keys())} of {len(wanted)} found again; "
            f"{len(confirmed)} findings of {len(causes)} causes; "
            f"{len(report.findings) - len(confirmed)} unconfirmed; "
            f"median {statistics.median(each.gates for each in confirmed)} gates; "
            f"{report.stats.executions:,} executions"
        )
        print("  missed:", *sorted(wanted - causes.keys()))
        print("  of no known cause:", *(name for name, known in labels.items() if not known))


if __name__ == "__main__":
    main(*sys.argv[1:])
