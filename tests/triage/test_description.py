from tests.running import program

PASSES = """
from pyquil import Program

def drops_a_phase(program):
    return Program([each for each in program if not str(each).startswith("T ")])

def drops_a_flip(program):
    return Program([each for each in program if not str(each).startswith("X ")])
"""


def test_a_pass_that_keeps_only_the_outcomes_is_told_how_to_say_so(qdiff):
    qdiff.write("mine.py", PASSES)
    path = qdiff.write("a.qasm", program("h q[0]; t q[0]; x q[1]; measure q -> c;", 2))

    def advice(step):
        findings = qdiff.json(path, "-b", f"pyquil+pass,name=mine.{step}")["findings"]
        return ["keeps=outcomes" in each["message"] for each in findings]

    assert advice("drops_a_phase") == [True]
    assert advice("drops_a_phase,keeps=outcomes") == []
    assert advice("drops_a_flip") == advice("drops_a_flip,keeps=outcomes") == [False]
