"""This toy oracle is added to the registry by a test, with no other change."""

from dataclasses import replace

from qdiff.checks import Law, draw, unitary_part
from qdiff.oracles.sampled import compare_shots
from qdiff.scripts.outcomes import wrong_outcomes


class Stutter(Law):
    """The circuit with each gate written twice must give the reference's outcomes."""

    name = "stutter"
    fault = "wrong result of a repeated gate"

    def applies(self, task):
        return task.catalogue.stages(task.route) == ["compile"]

    def requests(self, task):
        twice = [each for gate in unitary_part.gates_of(task.case) for each in (gate, gate)]
        case = unitary_part.measured(task.case.circuit.num_qubits, twice)
        return [draw(case, task.route, 500, task.options)] if twice else []

    def judge(self, task, answers):
        (answer,) = answers
        verdict = compare_shots(answer, answer.case.expected(task.options), task.options)
        return replace(verdict, oracle=self) if verdict.has_failed else verdict

    def scripts(self, task, failure):
        return wrong_outcomes(failure, task.options, None)
