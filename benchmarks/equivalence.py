"""Hold `qdiff equiv` to Qiskit: it must accept transpiled forms, and match Operator on mutants.

python benchmarks/equivalence.py OPENQASM_2_FILE ...

Dynamic and invalid files, and those of more than 10 qubits, are passed over.
"""

import contextlib
import io
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from qiskit import qasm2, transpile
from qiskit.circuit import CircuitInstruction, library
from qiskit.quantum_info import Operator
from qiskit.transpiler import CouplingMap

from qdiff import qasm
from qdiff.cli.main import run
from qdiff.ir.compact import is_static

BASIS = {"basis_gates": ["rz", "sx", "x", "cx"], "seed_transpiler": 1}
GATES = {
    1: [library.XGate(), library.ZGate(), library.HGate(), library.TGate(), library.IGate()],
    2: [library.CXGate(), library.CZGate(), library.SwapGate(), library.CPhaseGate(0.01)],
    3: [library.CCXGate(), library.CSwapGate()],
}


def equiv(folder, first, second, *options):
    """The command's exit status."""
    paths = []
    for name, circuit in (("a.qasm", first), ("b.qasm", second)):
        paths.append(circuit if isinstance(circuit, Path) else folder / name)
        if not isinstance(circuit, Path):
            paths[-1].write_text(qasm2.dumps(circuit))
    with contextlib.redirect_stdout(io.StringIO()):
        return run(["equiv", *map(str, paths), *options])


def mutant(circuit, rng):
    """With one gate replaced, deleted or inserted."""
    changed, place = circuit.copy(), rng.randrange(len(circuit.data))
    old, kind = circuit.data[place], rng.choice(["replace", "delete", "insert"])
    qubits = old.qubits[:3]
    if kind != "insert":
        del changed.data[place]
    if kind != "delete":
        changed.data.insert(place, CircuitInstruction(rng.choice(GATES[len(qubits)]), qubits))
    return changed


def check_file(path, folder, mutants=10):
    try:
        read = qasm.read_file(path).circuit
    except qasm.QasmError:
        return None
    if read.num_qubits > 10 or not is_static(read):
        return None
    circuit = qasm2.load(path, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
    statuses = [
        equiv(folder, path, transpile(circuit, optimization_level=level, **BASIS))
        for level in range(4)
    ]
    bare = circuit.copy_empty_like()
    for instruction in circuit.data:
        if instruction.name not in ("measure", "barrier"):
            bare.append(instruction)
    line = CouplingMap.from_line(bare.num_qubits + 1)
    routed = transpile(bare, optimization_level=3, coupling_map=line, **BASIS)
    ends = routed.layout.initial_index_layout(True), routed.layout.final_index_layout()
    layout = ":".join(",".join(map(str, places)) for places in ends)
    statuses.append(equiv(folder, bare, routed, "--layout", layout))
    counts = Counter(transpiled=len(statuses), accepted=statuses.count(0))
    rng, operator = random.Random(path.name), Operator(bare)
    for _ in range(mutants):
        changed = mutant(bare, rng)
        same = operator.equiv(Operator(changed))
        matched = equiv(folder, bare, changed) == (0 if same else 1)
        counts.update(mutants=1, equivalent=int(same), matched=int(matched))
    return counts


def main():
    total = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for path in map(Path, sys.argv[1:]):
            if counts := check_file(path, Path(folder)):
                print(f"{path.name}: {dict(counts)}", flush=True)
                total.update(counts, files=1)
    print(f"all: {dict(total)}")
    return total["accepted"] < total["transpiled"] or total["matched"] < total["mutants"]


if __name__ == "__main__":
    sys.exit(main())
