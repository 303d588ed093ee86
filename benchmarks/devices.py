"""Verdicts on a fake IBM device, and what the filter saves. It needs the extra `ibm`."""

import contextlib
import json
import random
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from speed import QDIFF, as_qasm, draw

from qdiff import qasm, reference, stats

FACTORIES = '''
import json, pathlib
from qiskit_ibm_runtime.fake_provider import FakeKolkataV2

def sound():
    return FakeKolkataV2()

def miscompiling():
    """Runs a faulty form of each circuit, in the order of the files."""
    from qiskit import QuantumCircuit, transpile

    backend, faulty = sound(), iter(json.loads(pathlib.Path("faulty.json").read_text()))
    run, current = backend.run, []

    def run_another(circuit, shots, **options):
        if shots == 4096:  # and not the confirmation of the last
            wrong = QuantumCircuit.from_qasm_str(next(faulty))
            current[:] = [transpile(wrong, backend, optimization_level=2, seed_transpiler=1)]
        return run(current[0], shots=shots, **options)

    backend.run = run_another
    return backend
'''
CONFIG = "".join(
    f'[backends.{name}]\nsdk = "qiskit"\nfactory = "factories:{name}"\nlocal = true\n'
    for name in ("sound", "miscompiling")
)


def ideal(circuit):
    return reference.simulate(qasm.read_text(as_qasm(*circuit)).circuit).probabilities


def shallow(rng):
    return draw(rng, rng.randint(2, 4), rng.randint(4, 12))


def miscompiled(rng):
    """A circuit, and the same with a gate dropped, added or replaced, at least 0.3 away."""
    while True:
        width, gates = circuit = shallow(rng)
        place, (other,) = rng.randrange(len(gates)), draw(rng, width, 1)[1]
        middle = rng.choice([[], [other], [gates[place], other]])
        wrong = width, gates[:place] + middle + gates[place + 1 :]
        if stats.total_variation(ideal(circuit), ideal(wrong)) >= 0.3:
            return circuit, wrong


def run(folder, circuits, *options):
    Path(folder).mkdir(exist_ok=True)
    for index, circuit in enumerate(circuits):
        Path(folder, f"{index:03}.qasm").write_text(as_qasm(*circuit))
    began = time.perf_counter()
    command = [*QDIFF, folder, "--config", "qdiff.toml", "--json", "-", *options]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    statuses = Counter(r["status"] for each in report["circuits"] for r in each["results"])
    return dict(statuses), report["stats"]["shots_spent"], time.perf_counter() - began


def main():
    rng = random.Random(0)
    pairs = [miscompiled(rng) for _ in range(100)]
    Path("factories.py").write_text(FACTORIES)
    Path("qdiff.toml").write_text(CONFIG)
    Path("faulty.json").write_text(json.dumps([as_qasm(*wrong) for _, wrong in pairs]))
    print("200 sound circuits:", run("sound", [shallow(rng) for _ in range(200)], "-b", "sound")[0])
    statuses, *_ = run("faulty", [circuit for circuit, _ in pairs], "-b", "miscompiling")
    print("100 planted miscompilations:", statuses)
    # --tolerance switches the filter off, and at 0.99 nothing needs confirming.
    mixed = [draw(rng, 4, length) for length in range(20, 220, 20)]
    for title, more in (("with the filter", []), ("without", ["--tolerance", "0.99"])):
        statuses, shots, seconds = run("mixed", mixed, "-b", "sound", "--variants", "3", *more)
        print(f"20 to 200 gates, {title}: {statuses}, {shots:,} shots, {seconds:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main()
