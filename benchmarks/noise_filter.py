"""Verdicts with a calibration and without, on algorithms that calibration never saw.

Each device runs sound circuits, and circuits with one gate dropped, added or replaced, which are
0.3 or more away in total variation. A fault that is not called `differ` counts as missed.
It needs the extra `ibm`.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from random import Random

from speed import as_qasm, draw

from qdiff import qasm, reference, stats
from qdiff.checks import Case
from qdiff.config.file import configured
from qdiff.devices.calibration import read_calibration
from qdiff.ir.compact import is_static
from qdiff.load.selection import for_run
from qdiff.plan.devices import examine_on_device
from qdiff.run import Run
from qdiff_adapters.circuit import Gate

FAKES = [f"{each}V2" for each in ("Manila", "Lima", "Belem", "Jakarta", "Nairobi", "Kolkata")]
FAKES += ["QuitoV2", "Oslo", "Perth"]
FACTORIES = "import cirq\nfrom qiskit_ibm_runtime import fake_provider\n" + "".join(
    f"{name} = fake_provider.Fake{name}\n" for name in FAKES
)
FACTORIES += "Cirq = lambda: cirq.DensityMatrixSimulator(noise=cirq.depolarize(0.002), seed=1)\n"
ALGORITHMS = Path(__file__).resolve().parents[1] / "corpus/algorithms"


def ideal(circuit):
    return reference.simulate(circuit).probabilities


def faulty(circuit, rng):
    body = circuit.body
    for _ in range(200):
        place = rng.choice([i for i, op in enumerate(body) if isinstance(op, Gate)])
        other = Gate(rng.choice("xyzh"), (rng.randrange(circuit.num_qubits),))
        middle = rng.choice([(), (other,), (body[place], other)])
        wrong = replace(circuit, body=body[:place] + middle + body[place + 1 :])
        if stats.total_variation(ideal(circuit), ideal(wrong)) >= 0.3:
            return wrong
    return None


def examined(comparison, options, meant, run):
    """The device runs `run`, and is judged by what `meant` should give."""
    case = Case.of(run)
    case.expected = lambda _: Case.of(meant).expected(options)
    return examine_on_device(comparison.engine, options, case, *comparison.selection.devices)[0]


def measure(name, pairs, totals):
    command = [sys.executable, "-m", "qdiff", "calibrate", "-b", name, "--out", "c.json"]
    command += ["--config", "qdiff.toml"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    calibration = read_calibration(Path("c.json"))
    plain = for_run(
        configured(Path("qdiff.toml"), backends=(name,)), len(pairs), takes_devices=True
    )
    with Run.opened(plain, print) as comparison:
        for meant, run in pairs:
            kind = "sound" if meant is run else "faulty"
            before = examined(comparison, plain, meant, run)
            after = examined(comparison, plain.using(calibrations=(calibration,)), meant, run)
            totals["plain", kind, before.status] += 1
            totals["filtered", kind, after.status] += 1
            if before.message.startswith("skipped"):
                totals["skipped"] += 1
                totals["skipped, now right"] += (
                    after.status == ("agree", "differ")[meant is not run]
                )
            if after.filtering and meant is run:
                totals["raw distance"] += after.filtering.raw_distance
                totals["filtered distance"] += after.filtering.filtered_distance
    totals["calibration shots"] += calibration.shots


def summary(totals):
    for judge in ("plain", "filtered"):
        found, false = (totals[judge, kind, "differ"] for kind in ("faulty", "sound"))
        faults = sum(n for key, n in totals.items() if key[:2] == (judge, "faulty"))
        figures = (
            found / max(1, found + false),
            found / max(1, faults),
            2 * found / (found + false + faults),
        )
        yield "{}: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(judge, *figures)
    left = totals["filtered distance"] / totals["raw distance"]
    yield f"Hellinger distance removed: {1 - left:.0%}"
    yield json.dumps({str(key): round(value, 2) for key, value in sorted(totals.items(), key=str)})


def main(names):
    rng = Random(0)
    circuits = [
        Case.of(qasm.read_file(e).circuit).circuit for e in sorted(ALGORITHMS.glob("*.qasm"))
    ]
    circuits = [each for each in circuits if each.num_qubits <= 5 and is_static(each)]
    # As in devices.py, where the plain bound skips most of them.
    deep = [qasm.read_text(as_qasm(*draw(rng, 4, count))).circuit for count in range(20, 220, 20)]
    Path("factories.py").write_text(FACTORIES)
    sdks = {**dict.fromkeys(FAKES, "qiskit"), "Cirq": "cirq"}
    tables = (f'[backends.{k}]\nsdk = "{v}"\nfactory = "factories:{k}"\n' for k, v in sdks.items())
    Path("qdiff.toml").write_text("".join(tables))
    everything = Counter()
    for name in names or sdks:
        own, totals = circuits + deep * (name == "KolkataV2"), Counter()
        wrong = [(each, fault) for each in own if (fault := faulty(each, rng))]
        measure(name, [(each, each) for each in own] + wrong, totals)
        print(name, *summary(totals), sep="\n  ", flush=True)
        everything += totals
    print("all", *summary(everything), sep="\n  ")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        main(sys.argv[1:])
