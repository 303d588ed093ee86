"""Every adapter must pass this suite. `qdiff backends --check` runs it, and so do our tests."""

from __future__ import annotations

import subprocess
from collections.abc import Callable, Iterator

from qdiff.checks import Answer, Case, Request
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.plan import examine
from qdiff.results.model import Result
from qdiff.results.status import Ending, Failed, Held
from qdiff.triage.probes import on_a_generic_input
from qdiff.workers import Route
from qdiff_adapters.circuit import CTRL, Circuit, Gate, Measure
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.protocol import Expressions, Probabilities, Shots

_HEADER = 'OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; bit[3] c; ry(0.9) q[0]; ry(2) q[1];'
_PROGRAMS = {
    "modifiers": "negctrl @ pow(0.3) @ sx q[1], q[2]; ctrl @ inv @ t q[2], q[0]; h q[0];",
    "user gates": "gate g(t) a, b { crx(t) b, a; s a; } g(1) q[2], q[0]; inv @ g(2) q[1], q[2];",
    "barriers": "barrier q; cx q[1], q[2];",
    "mid-circuit measurement": "c[2] = measure q[0]; h q[0]; c[0] = measure q[0];",
    "an overwritten bit": "c[0] = measure q[0]; c[0] = measure q[1];",
    "reset": "cx q[0], q[2]; reset q[0]; c = measure q;",
    "conditions": "c[0:1] = measure q[0:1]; if (c == 2) x q[2]; else h q[2]; c[2] = measure q[2];",
    "loops": "c[0] = measure q[0]; while (c[0]) { ry(0.4) q[1]; h q[0]; c[0] = measure q[0]; }"
    "c[1] = measure q[1];",
}
_SHOTS = 256


def conformance(engine: Engine, options: Options, route: Route) -> Iterator[tuple[str, Result]]:
    """Yields the name and the result of each of the suite's requirements."""
    exact, both = options.using(mode="exact"), options.using(mode="both", shots=_SHOTS)

    def judged(case: Case, options: Options, may_be_unsupported: bool) -> Result:
        verdict = engine.run(examine(engine.task(case, route, options)))
        if verdict.status == "agree":
            return Result.of(str(route), verdict.ending)
        is_excused = may_be_unsupported and verdict.status == "unsupported"
        return Result.of(
            str(route), verdict.ending if is_excused else Failed.WRONG, verdict.message
        )

    for name in GATES:
        for label, modifiers in ((name, ()), (f"controlled {name}", (CTRL,))):
            # What an adapter lacks is lowered for it, so it has no excuse for a gate.
            yield label, judged(on_a_generic_input(name, modifiers), exact, False)
    for name, body in _PROGRAMS.items():
        yield name, judged(Case.of_text(_HEADER + body), both, True)
    flips = Gate("x", (0,)), Gate("x", (3,))
    wide = Case.of(Circuit.of(4, 72, [*flips, Measure(0, 70), Measure(1, 1), Measure(3, 2)]))
    yield "bits land where they were sent", judged(wide, both, False)
    plain = Case.of_text(_HEADER + "h q[2];")
    sampled = judged(plain, options.using(mode="sampled", shots=_SHOTS), True)
    has_shots = sampled.status != "unsupported"
    seeding = _checked(route, _seeding(engine, both, plain, route)) if has_shots else sampled
    yield "a seed fixes the shots", seeding
    recording = _recorded_shots if has_shots else _recorded_exact_result
    yield "a recorded script runs alone", _checked(route, recording(engine, both, plain, route))


def _checked(route: Route, problem: str | None) -> Result:
    ending: Ending = Held.AGREED if problem is None else Failed.WRONG
    return Result.of(str(route), ending, problem or "")


def _seeding(engine: Engine, options: Options, case: Case, route: Route) -> str | None:
    draws = []
    for seed in (1, 1, 2**30):
        answer = engine.sender.send(
            Request(case, route, Shots(_SHOTS, seed, options.shot_seconds)), options
        )
        if answer.reply.status != "ok":
            return answer.reply.message
        draws.append(answer.distribution.likeliest(8))
    if draws[0] != draws[1]:
        return "one seed gave two different sets of shots"
    return "two seeds gave the same shots" if draws[1] == draws[2] else None


def _recorded_shots(engine: Engine, options: Options, case: Case, route: Route) -> str | None:
    def counts(result: Expressions) -> str:
        values = result.values
        if result.kind != "counts":
            values = f"__import__('collections').Counter(map(str, {values}))"
        return f"sorted(map(int, {values}.values()))"

    request = Request(case, route, Shots(_SHOTS, 1, options.shot_seconds), "script")
    answer = engine.sender.send(request, options)
    return _replayed(engine, answer, counts, lambda: sorted(map(int, answer.weights)))


def _recorded_exact_result(
    engine: Engine, options: Options, case: Case, route: Route
) -> str | None:
    """Checks the script of a simulator that draws no shots, by its largest probability."""

    def largest(result: Expressions) -> str:
        power = 2 if result.kind == "state" else 1
        return f"round(float(abs(__import__('numpy').array({result.values})).max()) ** {power}, 4)"

    answer = engine.sender.send(Request(case, route, Probabilities(), "script"), options)
    return _replayed(engine, answer, largest, lambda: round(float(answer.weights.max()), 4))


def _replayed(
    engine: Engine,
    answer: Answer,
    summary: Callable[[Expressions], str],
    expected: Callable[[], object],
) -> str | None:
    """Runs the answer's script, and says how it fails or how the summary of its result differs."""
    if not (answer.reply.script and answer.reply.expressions):
        return answer.reply.message
    if "qdiff" in answer.reply.script:
        return "the script needs qdiff"
    script = f"{answer.reply.script}\nprint({summary(answer.reply.expressions)})"
    command = [engine.pool.interpreter(answer.route.installation), "-"]  # imports from its folder
    ran = subprocess.run(command, input=script, capture_output=True, text=True, cwd="/")
    if ran.returncode:
        return f"the script fails: {ran.stderr.strip().splitlines()[-1:]}"
    is_same = ran.stdout.splitlines()[-1] == str(expected())
    return None if is_same else "the script gives another result than the adapter did"
