"""Last lines never take rounding for the fault."""

from qdiff.checks import Case
from qdiff.scripts import last_lines
from qdiff.workers import parse_route
from qdiff_adapters.protocol import Probabilities
from tests.running import program
from tests.triage.bugs import status


def test_a_run_in_which_the_fault_did_not_strike_gives_no_script_that_fails(asker):
    case = Case.of_text(program("h q[0]; ry(0.3) q[0]; t q[0]; h q[0];", 1))
    route = parse_route("pytket")
    answer, right = asker.send(case, route, Probabilities(True), "script"), case.simulated()
    assert last_lines.state(answer, right) is None and last_lines.overlap(answer, right) is None
    assert status(f"{answer.reply.script}\n{last_lines.probabilities(answer, right)}") == 0
