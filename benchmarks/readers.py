"""Time both readers against the usual parsers, in one run.

python benchmarks/readers.py [OPENQASM_2_FILE ...]
"""

import random
import sys
import time
from pathlib import Path

import openqasm3
from qiskit import qasm2

from qdiff.qasm import read_text


def best_time(read, text, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        read(text)
        times.append(time.process_time() - start)
    return min(times)


def qiskit_loads(text):
    return qasm2.loads(text, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)


def random_gates(count):
    """Two lines in three have angles of their own, so they never repeat."""
    rng = random.Random(0)
    for _ in range(count):
        a, b = rng.sample(range(20), 2)
        angle = rng.uniform(-3, 3)
        yield rng.choice(
            [f"cx q[{a}], q[{b}];", f"rz({angle}) q[{a}];", f"u3({angle}, pi/2, 0) q[{b}];"]
        )


def control_flow(count):
    for index, gate in enumerate(random_gates(count)):
        a, b = index % 19, index % 7
        yield [
            f"if (c[{a}] && !c[{b}]) {{ {gate} }} else {{ c[{b}] = measure q[{a}]; }}",
            f"for int i in [0:{b}] {{ rx(i * {index}.5) q[i + 1]; }}",
            f"ctrl @ inv @ p({index} * pi / 7) q[{a}], q[{a} + 1];",
        ][index % 3]


def declarations(count):
    for index in range(count):
        yield f"const float a{index} = {index} * pi / 7; rx(a{index} / 2) q[{index % 20}];"


def gate_definitions(count):
    """The worst case: each is parsed in full, checked, and then run."""
    for index in range(count):
        yield f"gate g{index}(t) a, b {{ rz(t / {index + 1}) a; cx a, b; u3(0.1, t, pi) b; }}"
        yield f"g{index}(0.3) q[0], q[1];"


def compare(label, text, rival, rival_name, repeats):
    ours, theirs = best_time(read_text, text, repeats), best_time(rival, text, repeats)
    ratio = f"{theirs / ours:.1f}x as fast" if ours < theirs else f"{ours / theirs:.1f}x as long"
    lines = text.count("\n") + 1
    print(f"{label}, {lines:,} lines: qdiff {ours:.3f} s, {rival_name} {theirs:.3f} s: {ratio}")


def main(paths):
    two = ['OPENQASM 2.0; include "qelib1.inc"; qreg q[20];']
    three = ['OPENQASM 3.0; include "stdgates.inc"; qubit[20] q; bit[20] c;']
    for path in map(Path, paths):
        compare(path.name, path.read_text(), qiskit_loads, "Qiskit", 3)
    compare("2: random gates", "\n".join([*two, *random_gates(30_000)]), qiskit_loads, "Qiskit", 3)
    for lines in (random_gates(1000), control_flow(1000), declarations(500), gate_definitions(200)):
        label = f"3: {lines.__name__.replace('_', ' ')}"
        compare(label, "\n".join([*three, *lines]), openqasm3.parse, "openqasm3", 2)


if __name__ == "__main__":
    main(sys.argv[1:])
