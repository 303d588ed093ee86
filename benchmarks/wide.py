"""Compiles wide circuits for a heavy-hex device, and judges each whole and with a gate deleted.

`python wide.py [NAME...]`. A verdict's time is all that it takes but the compilation.
"""

import json
import resource
import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.oracles.compiled import COMPILED
from qdiff.plan import examine
from qdiff.workers import parse_route
from tests.reference.wide import circuits

CIRCUITS = {
    "ghz": lambda: circuits.ghz(127),
    "clifford": lambda: circuits.random_clifford(100, 40),
    "surface-3": lambda: circuits.surface_code(3),
    "surface-5": lambda: circuits.surface_code(5),
    "adder": lambda: circuits.adder(64),
    "ising": lambda: circuits.ising(127),
}


def with_a_gate_deleted(answer, rng):
    placed = answer.reply.result
    fields = json.loads(placed.payload)
    pairs = [i for i, row in enumerate(fields["body"]) if row[0] == "gate" and len(row[2]) == 2]
    del fields["body"][rng.choice(pairs)]
    placed = placed._replace(payload=json.dumps(fields).encode())
    return replace(answer, reply=answer.reply._replace(result=placed))


def main(names):
    options = Options(timeout=300).using(measures_quality=True)
    with Engine(1) as engine:
        engine.run(
            examine(
                engine.task(
                    Case.of(circuits.ghz(2)),
                    parse_route("qiskit+transpile,target=FakeKingston"),
                    options,
                )
            )
        )
        for name, level in ((name, level) for name in names or CIRCUITS for level in range(4)):
            case = Case.of(CIRCUITS[name]())
            target = "FakeSherbrooke" if case.circuit.num_qubits <= 127 else "FakeKingston"
            route = parse_route(f"qiskit+transpile,level={level},target={target}")
            began = time.perf_counter()
            whole = engine.run(examine(engine.task(case, route, options)))
            compiled = whole.answer.reply.quality.seconds
            seconds = time.perf_counter() - began - compiled
            task = engine.task(case, route, options)
            answer = engine.sender.send(COMPILED.requests(task)[0], options)
            rng, harmless = Random(level), -1
            while True:  # a gate on a qubit that is surely 0 can go, and change nothing
                began, harmless = time.perf_counter(), harmless + 1
                broken = COMPILED.judge(task, [with_a_gate_deleted(answer, rng)])
                if (broken.status, broken.detail.method) != ("agree", "stabilizers"):
                    break
            seconds = max(seconds, time.perf_counter() - began)
            print(
                f"{name} {level}: {whole.status} by {whole.detail.method},"
                f" {broken.status} by {broken.detail.method} ({harmless} proved harmless first);"
                f" {seconds:.1f} s, {seconds / (5 * compiled + 10):.2f} of the time allowed",
                flush=True,
            )
    peaks = (
        resource.getrusage(e).ru_maxrss for e in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(f"{sum(peaks) / 2**20:.2f} GiB, the host and its worker together")


if __name__ == "__main__":
    main(sys.argv[1:])
