"""Writes reports/converters: what each converter keeps, refuses, or changes in silence.

`python converter_matrix.py` measures, and then writes the pages. Each pair of SDKs gets a cached
environment on the first run. With `--kept` it writes them from the last measurement, matrix.json.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from qdiff.config.options import Options
from qdiff.inputs.files import Input
from qdiff.inputs.specimens import specimens
from qdiff.load.selection import for_run
from qdiff.report import markdown_text as md
from qdiff.report.html import presentation_page
from qdiff.report.wording import one_line
from qdiff.results.presentation import Cell, Presentation, Section, Table
from qdiff.run import Run, Select
from qdiff.workers.needs import built_in_converters
from qdiff_adapters.circuit.gates import GATES

OUT = Path(__file__).resolve().parents[1] / "reports" / "converters"
TITLE = "What each converter does with each gate and feature"
POINTERS = """\
Find your SDK, then the column of your converter. [index.html](index.html) has the same tables, with
the reason behind each cell. To ask about a circuit of your own, and for the conventions, see
[Converters](../../docs/passes.md). The
[known bugs](../../adapters/qdiff_adapters/converters/known_issues.toml) give the causes.
`./run python benchmarks/converter_matrix.py` writes these pages again."""
CAVEATS = """\
Each cell is one small circuit, so "kept" does not cover every angle or neighbour. pytket joins two
other SDKs by two of its columns, one after the other. qBraid wraps any error of its own in a
refusal."""
WORDS = {
    "agree": "kept",
    "convention": "kept*",
    "unsupported": "refused",
    "crash": "crash",
    "differ": "changed",
}
# Each word's tone, and what it says of the converter.
MEANINGS = {
    "changed": ("bad", "gives a circuit that does something else, and no error"),
    "crash": ("doubtful", "raises an error that is no refusal"),
    "?": ("doubtful", "gives a circuit that qdiff cannot read or judge"),
    "refused": ("plain", "says that it cannot"),
    "kept*": ("plain", "gives a circuit that does the same, under a documented convention"),
    "kept": ("plain", "gives a circuit that does the same, on any input"),
}
NOT_ASKED = "is not asked, since that SDK lacks this, or qdiff builds it of other gates there"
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
    """Yields each column, as matrix.json keeps it."""
    for name, converter in built_in_converters().items():
        for source in converter.reads:
            for target in converter.writes:
                is_direct = name == "qbraid" or name in (source, target)
                if source != target and is_direct:
                    print(f"{name}: {source} to {target}", file=sys.stderr)
                    results, versions = column(source, target, name)
                    yield {
                        "source": NAMES[source],
                        "heading": f"To {NAMES[target]}, by {NAMES[name]}",
                        "versions": ", ".join(map(" ".join, versions.items())),
                        "cells": {row: cell(each) for row, each in results.items()},
                    }


def cell(result):
    """Returns the word for a result, and its reason."""
    if result.lowered:
        return "", ""
    word = WORDS.get(result.status, "?")
    return word, "" if word == "kept" else one_line(result.message, 300)


def split_rows(columns):
    """Returns the rows to show, with the gravest first, and the names of those kept everywhere."""
    names = dict.fromkeys(name for each in columns for name in each["cells"])
    rows = {name: [each["cells"].get(name, ("", "")) for each in columns] for name in names}
    words = {name: {word for word, _ in cells} - {""} for name, cells in rows.items()}
    shown = [name for name in names if words[name] - {"kept"}]
    shown.sort(key=lambda name: min(map(list(MEANINGS).index, words[name])))
    kept = [name for name in names if words[name] == {"kept"}]
    return {name: rows[name] for name in shown}, kept


def kept_sentences(kept):
    return [f"Kept by each converter that is asked: {', '.join(kept)}."] if kept else []


def markdown_parts(by_source):
    def marked(word):
        return f"**{word}**" if word == "changed" else word

    legend = [[marked(word), meaning] for word, (_, meaning) in MEANINGS.items()]
    yield from (f"# {TITLE}", POINTERS)
    yield md.table(["Cell", "The converter"], [*legend, ["(empty)", NOT_ASKED]])
    yield CAVEATS
    for source, columns in by_source.items():
        shown, kept = split_rows(columns)
        rows = [[name, *(marked(word) for word, _ in cells)] for name, cells in shown.items()]
        yield f"## From {source}"
        yield md.table(["Gate or feature", *(each["heading"] for each in columns)], rows)
        yield from kept_sentences(kept)
        yield md.table(["Column", "Versions"], [[e["heading"], e["versions"]] for e in columns])


def presentation(by_source):
    def shown_cell(word, why=""):
        return Cell(word, MEANINGS[word][0], why) if word else Cell("")

    legend = [[shown_cell(word), Cell(meaning)] for word, (_, meaning) in MEANINGS.items()]
    legend.append([Cell("(empty)"), Cell(NOT_ASKED)])
    sections = [Section("Key", [CAVEATS], table=Table(["Cell", "The converter"], legend))]
    totals, versions = [], []
    for source, columns in by_source.items():
        shown, kept = split_rows(columns)
        rows = [
            [Cell(name.replace("`", "")), *(shown_cell(*each) for each in cells)]
            for name, cells in shown.items()
        ]
        table = Table(["Gate or feature", *(each["heading"] for each in columns)], rows)
        sentences = [each.replace("`", "") for each in kept_sentences(kept)]
        sections.append(Section(f"From {source}", sentences, table=table))
        for each in columns:
            name = Cell(f"{source} {each['heading'].replace('To', 'to', 1)}")
            counts = Counter(word for word, _ in each["cells"].values())
            tones = {word: MEANINGS[word][0] if counts[word] else "plain" for word in MEANINGS}
            totals.append([name, *(Cell(str(counts[e]), tone) for e, tone in tones.items())])
            versions.append([name, Cell(each["versions"])])
    sections.insert(1, Section("Totals", table=Table(["Conversion", *MEANINGS], totals)))
    sections.append(Section("Versions", table=Table(["Conversion", "Packages"], versions)))
    advice = "Find your SDK, then your converter. Open a cell for the error or the difference."
    return Presentation(TITLE, [advice], sections)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kept", action="store_true", help="measure nothing")
    if not parser.parse_args().kept:
        OUT.mkdir(exist_ok=True)
        lines = ",\n".join(map(json.dumps, measure()))
        (OUT / "matrix.json").write_text(f"[\n{lines}\n]\n")
    by_source = defaultdict(list)
    for each in json.loads((OUT / "matrix.json").read_text()):
        by_source[each["source"]].append(each)
    (OUT / "README.md").write_text("\n\n".join(markdown_parts(by_source)) + "\n", encoding="utf-8")
    page = presentation_page("converters", presentation(by_source))
    (OUT / "index.html").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
