"""Time the scoring of 1,000 mutants against a bare Aer loop, or score the corpus's algorithms.

python benchmarks/mutation.py
python benchmarks/mutation.py corpus
"""

import contextlib
import io
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from qdiff import qasm
from qdiff.cli.main import run
from qdiff.commands.mutate.mutants import mutants_of
from qdiff.inputs.corpus import corpus_inputs
from qdiff.inputs.listing import Listing
from qdiff.suites.suite_file import read_suite
from qdiff_adapters.circuit import Circuit

MUTANTS = 1000
SHOTS = 100


def qdiff(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        status = run([*map(str, arguments), "--json", "-"])
    assert status == 0, arguments
    return json.loads(printed.getvalue())


def five_qubit_circuit():
    """A Fourier transform between two layers of QAOA, so that it has enough mutants."""
    ring = [f"rzz(0.6) q[{i}], q[{(i + 1) % 5}];" for i in range(5)]
    layer = [*ring, *(f"rx(0.7) q[{i}];" for i in range(5))]
    fourier = [
        f"h q[{j}];" if k == j else f"cp(pi/{2 ** (j - k)}) q[{k}], q[{j}];"
        for j in reversed(range(5))
        for k in reversed(range(j + 1))
    ]
    head = ["OPENQASM 2.0;", 'include "qelib1.inc";', "qreg q[5];", "creg c[5];", "h q;"]
    return "\n".join([*head, *layer, *fourier, *layer, "measure q -> c;", ""])


def aer_seconds(listing, suite):
    """Only `run` is timed: reading the mutants, joining the inputs and judging are free."""
    from qiskit import qasm2
    from qiskit_aer import AerSimulator

    def load(text):
        return qasm2.loads(text, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)

    simulator = AerSimulator(max_parallel_threads=1)
    preparations = (case.state.preparation(suite.inputs) for case in suite.tests)
    starts = [load(qasm.write(Circuit.of(5, 5, gates), 2)) for gates in preparations]
    seconds = 0
    for mutant in mutants_of(listing, MUTANTS, 0)[0]:
        circuit = load(mutant.text(listing)).decompose("ch")  # which Aer lacks
        circuits = [start.compose(circuit) for start in starts]
        began = time.process_time()
        assert simulator.run(circuits, shots=SHOTS).result().success
        seconds += time.process_time() - began
    return seconds


def against_aer(folder):
    circuit, path = folder / "circuit.qasm", folder / "suite.toml"
    circuit.write_text(five_qubit_circuit())
    qdiff("test", circuit, path, "--generate")
    began = time.process_time()
    total = qdiff("mutate", circuit, path, "--max-mutants", MUTANTS)["total"]
    ours = time.process_time() - began
    assert total["mutants"] == MUTANTS
    listing = Listing.of_file(str(circuit))
    suite = read_suite(path, listing.circuit)
    theirs = aer_seconds(listing, suite)
    print(f"{MUTANTS:,} mutants, {len(suite.tests)} inputs: {total}")
    print(
        f"qdiff mutate {ours:.1f} s, Aer {theirs:.1f} s of CPU: {theirs / ours:.1f} times as long"
    )


def on_corpus(folder):
    totals = {"entangled": Counter(), "basis": Counter()}
    for given in corpus_inputs(["algorithm"]):
        if given.read({}).circuit.num_qubits > 6:
            continue
        scores = []
        for states, total in totals.items():
            suite = folder / "suite.toml"
            qdiff("test", given.path, suite, "--generate", "--force", "--states", states)
            found = qdiff("mutate", given.path, suite)["total"]
            scores.append(f"{states} {found.pop('score'):.1%}")
            total.update(found, circuits=1)
        print(f"{given.name}: {', '.join(scores)}", flush=True)
    for states, total in totals.items():
        score = total["killed"] / (total["mutants"] - total["equivalent"])
        print(f"--states {states}: {score:.2%} of {dict(total)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (on_corpus if sys.argv[1:] == ["corpus"] else against_aer)(Path(scratch))
