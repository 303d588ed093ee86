from qdiff.assertions.reader import read_assertions
from qdiff.config.options import Options
from qdiff.inputs.circuits import chosen_inputs
from qdiff.inputs.listing import Listing
from qdiff.suites.assertion_checker import Checker, starts_for

HEADING = 'OPENQASM 3.0;\ninclude "stdgates.inc";\nqubit[2] q;\nqubit r;\nbit[2] c;\n'
BELL = "h q[0]; cx q[0], q[1];"

# A claim, a circuit of which it is true, and one of which it is false.
CLAIMS = [
    ("zero q", "h r;", "ry(0.6) q[1];"),
    ("q == 2", "x q[1];", "x q[0];"),
    ("q in {0, 3}", BELL, "h q;"),
    ("q < 3", "h q[0]; ch q[0], q[1]; cx q[1], q[0];", "h q;"),
    ("r == (q[0] & q[1])", "h q; ccx q[0], q[1], r;", "h q; cx q[0], r;"),
    ("state q = |00> + |11>", BELL, BELL + " z q[0];"),
    ("state q = |r->", "h q; z q[0]; s q[1];", "h q; z q[1]; s q[0];"),
    (
        "state q = 0.6|01> - 0.8im|10>",
        "ry(2*arccos(0.6)) q[1]; sdg q[1]; x q[0]; cx q[1], q[0];",
        "x q[0];",
    ),
    (
        "state q in {|+0>, 0.6|01> + 0.8im|11>}",
        "ry(2*arccos(0.6)) q[1]; s q[1]; x q[0];",
        "x q;h q[1];",
    ),
    ("state q in {|00>, |01>, |1+>}", "h q;", "h q; z q[0];"),
    ("uniform q", "h q; t q[0]; cx q[0], r;", "h q[0]; ry(1.2) q[1];"),
    ("classical q", "h r; x q[0];", "ry(0.6) q[0];"),
    ("probability q == 3 between 0.2 and 0.3", "h q;", BELL),
    ("entangled q[0], q[1]", "h q; cz q[0], q[1];", "h q; t q[0];"),
    ("entangled q, r", BELL + " cx q[0], r;", BELL + " h r;"),
    (
        "separable q[0], q[1]",
        "h q[0]; c[0] = measure q[0]; if (c[0]) x q[1];",
        "h q; cz q[0], q[1];",
    ),
    ("c[0] == q[1]", BELL + " c[0] = measure q[0];", "h q; c[0] = measure q[0];"),
]


def text_of(body):
    return HEADING + body.replace("@", "\n// qdiff: assert ") + "\n"


def checker_for(body, inputs=None, options=None):
    listing = Listing.of_text(text_of(body), "a.qasm")
    starts = starts_for(listing.circuit, chosen_inputs(listing.circuit, inputs) or (), 0)
    return Checker(read_assertions(listing), starts, options or Options())


def statuses(body, inputs=None):
    return [each.result.status for each in checker_for(body, inputs).on_reference()]
