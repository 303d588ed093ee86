"""How many of the toy SDK's planted faults a campaign catches, by the source of its circuits.

QDiff's rewrites and MorphQ's relations need circuits to start from, and get the corpus's
algorithms of up to five qubits. A fault that those circuits show as they are is counted apart.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

PLANTED = str(Path(__file__).resolve().parents[1] / "tests" / "planted")
sys.path.append(PLANTED)
os.environ |= {"PYTHONPATH": PLANTED, "OPENBLAS_NUM_THREADS": "1"}

from toysdk.faults import FAULTS  # noqa: E402

from qdiff.campaign.cases import TECHNIQUES  # noqa: E402
from qdiff.campaign.scheduler import advance  # noqa: E402
from qdiff.campaign.setup import new_campaign  # noqa: E402
from qdiff.config.options import Options  # noqa: E402
from qdiff.engine import Engine  # noqa: E402
from qdiff.executors.choice import LocalExecutor  # noqa: E402
from qdiff.inputs.corpus import corpus_inputs  # noqa: E402
from qdiff.run import Run  # noqa: E402

CASES = 500
PROGRAMS = [each.read({}) for each in corpus_inputs(["algorithm"])]
SEEDS = [each.text for each in PROGRAMS if each.circuit.num_qubits <= 5]
SETUPS = {
    "all": (TECHNIQUES, [], 4 * CASES),
    "generation": (["generation"], [], CASES),
    "seeds as they are": ([], SEEDS, len(SEEDS)),
    "rewrites": (["rewrites"], SEEDS, CASES),
    "relations": (["relations"], SEEDS, CASES),
}


def first_finding(fault, techniques, seeds, count):
    os.environ["TOY_FAULTS"] = fault
    with Engine(jobs=1) as engine:
        run = Run(engine, Options(("toy",), seed=1, deep=True))
        campaign = new_campaign(
            run.options, run.selection, dict(enumerate(seeds)), (1, 1), count, None
        )
        for _ in advance(run, LocalExecutor(engine), run, techniques):
            if campaign.findings.ranked:
                return campaign.findings.ranked[0]
    return None


def passes_without_the_fault(finding):
    sound = {**os.environ, "TOY_FAULTS": ""}
    with tempfile.NamedTemporaryFile("w", suffix=".py") as script:
        print(finding.script, file=script, flush=True)
        command = [sys.executable, script.name]
        return subprocess.run(command, env=sound, capture_output=True).returncode == 0


if __name__ == "__main__":
    found = {name: {} for name in SETUPS}
    for name in sys.argv[1:] or SETUPS:
        setup = SETUPS[name]
        for fault in FAULTS:
            # Every campaign that has the seeds begins with them as they are.
            early = found["seeds as they are"].get(fault) if setup[1] else None
            if finding := early or first_finding(fault, *setup):
                found[name][fault] = finding
        caught = found[name]
        blamed = sum(each.stage == FAULTS[fault] for fault, each in caught.items())
        confirmed = sum(e.confirmed and passes_without_the_fault(e) for e in caught.values())
        print(
            f"{name}: {len(caught)} of {len(FAULTS)}; {blamed} blamed right, {confirmed} two-sided"
        )
        print("  missed:", *sorted(FAULTS.keys() - caught.keys()), flush=True)
