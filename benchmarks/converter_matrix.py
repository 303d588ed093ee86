"""Writes reports/converters: what each converter keeps, refuses, or changes in silence.

`python converter_matrix.py`. Each pair of SDKs gets a cached environment on the first run.
"""

import sys
from collections import defaultdict
from pathlib import Path

from qdiff.config.options import Options
from qdiff.inputs.files import Input
from qdiff.inputs.specimens import specimens
from qdiff.load.selection import for_run
from qdiff.report.markdown_text import table
from qdiff.run import Run, Select
from qdiff.workers.needs import built_in_converters
from qdiff_adapters.circuit.gates import GATES

OUT = Path(__file__).resolve().parents[1] / "reports" / "converters" / "README.md"
INTRODUCTION = """\
# What each converter does with each gate and feature

Find your SDK, then the column of your converter. To ask about a circuit of your own, see
[Converters](../../docs/converters.md). `./run python benchmarks/converter_matrix.py` writes this
page again.

| Cell | The converter |
|---|---|
| kept | gives a circuit that does the same, on any input |
| kept* | does so under a [documented convention](../../docs/converters.md#what-must-be-kept) |
| refused | says that it cannot |
| crash | raises some other error |
| **changed** | gives a circuit that does something else, and no error |
| ? | gives a circuit that qdiff cannot read |
| (empty) | is not asked, since that SDK lacks this, or qdiff builds it of other gates there |

Each cell is one small circuit, so "kept" does not cover every angle or neighbour. A row that is
kept or empty in every column is named under its table. pytket joins two other SDKs by two of its
columns, one after the other. qBraid wraps any error of its own in a refusal. The
[known bugs](../../adapters/qdiff_adapters/converters/known_issues.toml) give the causes.
"""
WORDS = {"agree": "kept", "convention": "kept*", "unsupported": "refused", "crash": "crash"}
WORDS |= {"differ": "**changed**"}
NAMES = {
    each.lower(): each for each in ("Qiskit", "Cirq", "pyQuil", "PennyLane", "pytket", "qBraid")
}
HEADER = 'OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; bit[2] c;'
MEASURED = "h q[0]; ry(0.7) q[1]; c[0] = measure q[0];"
FEATURES = {
    "`ctrl @`": "ctrl @ ry(0.7) q[0], q[1];",
    "`negctrl @`": "negctrl @ ry(0.7) q[1], q[0];",
    "`inv @`": "inv @ rx(0.7) q[0]; inv @ cp(0.4) q[0], q[1];",
    "`pow(3) @`": "pow(3) @ t q[0];",
    "user gate": "gate g a, b { h a; cx a, b; t b; } g q[1], q[0];",
    "barrier": "h q[0]; barrier q; cx q[0], q[1];",
    "idle qubit": "h q[2]; cx q[2], q[0];",
    "two registers": "qubit[2] a; h a[0]; cx a[0], q[0]; ry(0.7) a[1]; t q[1]; s q[2];",
    "measurement": f"{MEASURED} c[1] = measure q[1];",
    "bits out of order": "h q[0]; ry(0.7) q[1]; c[1] = measure q[0]; c[0] = measure q[1];",
    "measurements out of order": "h q[0]; t q[0]; c[0] = measure q[0]; c[1] = measure q[1];",
    "mid-circuit measurement": f"{MEASURED} h q[0]; c[1] = measure q[0];",
    "overwritten bit": f"{MEASURED} c[0] = measure q[1];",
    "reset": "h q[0]; cx q[0], q[1]; reset q[0]; c[0] = measure q[0]; c[1] = measure q[1];",
    "`if` on a bit": f"{MEASURED} if (c[0]) x q[1]; c[1] = measure q[1];",
    "`if` on a register": f"{MEASURED} c[1] = measure q[1]; if (c == 2) x q[2];",
    "`else`": f"{MEASURED} if (c[0]) x q[1]; else h q[1]; c[1] = measure q[1];",
    "`while`": f"{MEASURED} while (c[0]) {{ h q[0]; c[0] = measure q[0]; }}",
}
PARAMETERS = "unbound parameters"


class Unexplained(Select):
    def __call__(self, name, verdicts):
        return []


def gate_inputs():
    for name, kind in GATES.items():
        angles = ", ".join(map(str, (0.7, -0.4, 2.1, 0.3)[: kind.num_params]))
        qubits = ", ".join(f"q[{each}]" for each in range(kind.num_qubits))
        text = f'OPENQASM 2.0; include "qelib1.inc"; qreg q[{kind.num_qubits}];'
        if qubits:
            yield Input(f"`{name}`", text=f"{text} {name}({angles}) {qubits};")


def results_on(spec, inputs):
    """Returns each input's result, and the versions."""
    with Run.opened(for_run(Options((spec,))), lambda text: print(text, file=sys.stderr)) as run:
        circuits = list(run.compare(inputs, Unexplained()))
        (versions,) = run.selection.versions.values()
    own = {e.name.rpartition("/")[2]: e.results[0] for e in circuits if e.results}
    return {name: each for name, each in own.items() if each.stage != "build"}, versions


def column(source, target, converter):
    step = f"+convert,to={target},by={converter}"
    features = [Input(name, text=f"{HEADER} {body}") for name, body in FEATURES.items()]
    own, versions = results_on(f"{source}+modifiers{step}", [*gate_inputs(), *features])
    angles = [Input(PARAMETERS, text=f"{HEADER} rx(0.7) q[0]; rz(0.4) q[0];")]
    # The others have no form with symbols, and PennyLane's templates take qBraid minutes to read.
    if source not in ("qiskit", "cirq"):
        return own, versions
    own |= results_on(f"{source}{step},form=symbols", angles)[0]
    classes = results_on(source + step, specimens(source))[0]
    return own | {f"`{name}`": each for name, each in classes.items()}, versions


def measure():
    """Returns the columns of each source SDK, by converter and target."""
    by_source = defaultdict(dict)
    for name, converter in built_in_converters().items():
        for source in converter.reads:
            for target in converter.writes:
                is_direct = name == "qbraid" or name in (source, target)
                if source != target and is_direct:
                    print(f"{name}: {source} to {target}", file=sys.stderr)
                    by_source[source][name, target] = column(source, target, name)
    return by_source


def section(source, columns):
    yield f"## From {NAMES[source]}"
    names = dict.fromkeys(name for own, _ in columns.values() for name in own)
    rows = [[name, *(own.get(name, "") for own, _ in columns.values())] for name in names]
    harmful = [row for row in rows if {"**changed**", "crash", "?"} & {*row[1:]}]
    others = [row for row in rows if row not in harmful and {*row[1:]} - {"", "kept"}]
    kept = [row[0] for row in rows if {*row[1:]} - {""} == {"kept"}]
    heads = [f"To {NAMES[target]}, by {NAMES[converter]}" for converter, target in columns]
    yield table(["Gate or feature", *heads], harmful + others)
    if kept:
        yield f"Kept by each converter that is asked: {', '.join(kept)}."
    versions = (", ".join(map(" ".join, each.items())) for _, each in columns.values())
    yield table(["Column", "Versions"], list(map(list, zip(heads, versions, strict=True))))


def main():
    by_source = defaultdict(dict)
    for name, converter in built_in_converters().items():
        for source in converter.reads:
            for target in converter.writes:
                is_direct = name == "qbraid" or name in (source, target)
                if source != target and is_direct:
                    print(f"{name}: {source} to {target}", file=sys.stderr)
                    by_source[source][name, target] = column(source, target, name)
    parts = [part for pair in by_source.items() for part in section(*pair)]
    OUT.parent.mkdir(exist_ok=True)
    OUT.write_text("\n\n".join([INTRODUCTION.rstrip(), *parts]) + "\n")


if __name__ == "__main__":
    main()
