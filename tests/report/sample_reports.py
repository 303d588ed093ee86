"""This module makes up reports for the tests of the HTML page."""

from dataclasses import replace

from qdiff.results.finding import Finding, KnownAs
from qdiff.results.model import (
    Boundary,
    Change,
    CircuitReport,
    InputError,
    Outcome,
    Report,
    Result,
    Stats,
    Value,
)
from qdiff.results.presentation import (
    Cell,
    Entry,
    Fact,
    Mark,
    Presentation,
    Section,
    SourceLine,
    Table,
)
from qdiff.results.scope import BaselineUse, Scope

SCOPE = Scope(deep=True, mode="both", reference=True, known_issues=True, stages={})
HEADER = 'OPENQASM 3.0;\ninclude "stdgates.inc";\n'
EVERY_SYMBOL = f"""{HEADER}gate pair(t) a, b {{ rx(t) a; cz a, b; }}
qubit[4] q;
bit[2] c;
h q[0];
ctrl @ negctrl @ x q[0], q[1], q[3];
inv @ pow(0.5) @ rz(3*pi/4) q[2];
cswap q[2], q[0], q[1];
ctrl @ pair(0.3) q[1], q[3], q[0];
pair(0.3) q[2], q[1];
gphase(pi/2);
ctrl @ gphase(0.25) q[0];
barrier q[0], q[2];
c[0] = measure q[0];
reset q[1];
if (c == 1) {{ cp(0.123456) q[0], q[2]; }} else {{
  while (c[0]) {{ h q[3]; c[0] = measure q[3]; }}
}}
c[1] = !c[0];
"""
HOSTILE = "</script></title></pre>'\"><img id=planted src=x onerror='window.planted=1'><!--{{7*7}}"


def finding(name="cirq-import-1", **changes):
    plain = Finding(
        id=name,
        sdk="cirq",
        backend="cirq+import",
        stage="import",
        part="import",
        status="differ",
        oracle="exact",
        message="the probabilities are off by 0.5",
        versions={"cirq-core": "1.7.0"},
        known=None,
        count=1,
        routes=("cirq+import",),
        origin="bell.qasm",
        qasm=f"{HEADER}qubit[2] q;\nh q[0];\ncx q[0], q[1];\n",
        gates=2,
        features=("cx", "h"),
        expected={"00": 0.5, "11": 0.5},
        observed={"00": 1.0, "11": 0.0},
        confirmed=True,
        script='import cirq\n\nif 1 < 2:\n\tprint("π & <b>")\n',
    )
    return replace(plain, **changes)


def result(backend, status="agree", **fields):
    sdk = backend.partition("+")[0].partition("@")[0]
    return Result(backend, sdk, "1.0", status, **fields)


def circuit(name, *results):
    is_wrong = any(each.status in ("differ", "crash") for each in results)
    return CircuitReport(name, "differ" if is_wrong else "agree", results=results)


def report(circuits=(), findings=(), command="diff", **changes):
    stats = Stats(len(circuits), 8, 3.1)
    plain = Report(command, 7, int(bool(findings)), circuits, findings, stats, scope=SCOPE)
    return replace(plain, **changes)


def large_report(circuits, routes):
    """Circuit 700 alone fails, on route 42 alone."""

    def cell(row, column):
        backend = f"{('cirq', 'qiskit')[column % 2]}+step{column:02}"
        if (row, column) == (700, 42):
            return result(backend, "differ", message="off by 0.5", findings=["cirq-import-1"])
        if (row + column) % 11 == 0:
            return result(backend, "unsupported", message=f"no gate number {row} here")
        return result(backend, distance=(row * routes + column) * 1e-20)

    rows = [
        circuit(f"circuits/c{row:04}.qasm", *(cell(row, column) for column in range(routes)))
        for row in range(circuits)
    ]
    return report(rows, [finding()])


def presentation_made_of(text):
    line, tones = SourceLine(text, 3, text), ("bad", "doubtful", "good", "plain")
    entries = [
        Entry(text, tone, text, [Fact(text, text)], [Mark(line, tone, text, [text])], [f"+{text}"])
        for tone in tones
    ]
    tables = [Table([text] * n, [[Cell(text, e, text)] * n for e in tones]) for n in (2, 7)]
    sections = [Section(text, [text], entries, table) for table in tables]
    return Presentation(text, [text], sections, source=[SourceLine(text, 1, text)])


def report_made_of(text):
    """Every section is there, and every free string in it is `text`."""
    strings = dict.fromkeys(["sdk", "backend", "part", "oracle", "message", "origin"], text)
    found = finding(
        text,
        **strings,
        versions={text: text},
        known=KnownAs(text, text, text),
        routes=(text, text),
        qasm=f"{EVERY_SYMBOL}// {text}\n",
        features=(text,),
        expected={text: 1.0},
        script=text,
        after=text,
        amplitudes={text: (1, 0, 0, 1)},
    )
    linked = replace(found, id="linked", qasm=text, known=KnownAs(text, text, f"https://{text}"))
    lists = {name: [text] for name in ("lowered", "notes", "findings")}
    failed = Result(text, text, text, "differ", "import", text, text, text, variant=text, **lists)
    results = [
        replace(failed, worst_outcomes=[Outcome(text, 1, 0)], values=[Value(text, 1, 0)]),
        replace(failed, status="unsupported"),
    ]
    circuits = [
        CircuitReport(text, "differ", results=results, notes=[text]),
        CircuitReport(text, "invalid", InputError(text, text, 1, 1, text)),
        CircuitReport(text, "inconclusive", notes=[text]),
    ]
    changes = [
        Change("regression", text, text, text, text, text, [text, text + "?"], True),
        Change("fix", text, text, None, text, text),
    ]
    return report(
        circuits,
        [found, linked, replace(found, id="unconfirmed", confirmed=False)],
        "releases",
        stats=Stats(3, 3, 9.0, {text: 1.0}, {text: {text: 1}}),
        versions={text: {text: text}, text + "2": {}},
        unavailable={text: text},
        changes=changes,
        boundaries=[Boundary(text, text, "first bad", text, text, [text])],
        noise=[text],
        presentation=presentation_made_of(text),
        scope=Scope(
            False, text, True, True, {text: ["import"]}, BaselineUse(text, 1, {text: text})
        ),
    )
