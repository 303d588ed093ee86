"""The share of each SDK's Python statements that qdiff's cases run.

`python sdk_coverage.py SDK [SECONDS]`. Statements inside functions count, `raise` aside. The cases
are the fuzzer's: classes, library operations and generated programs, each on some of the routes.
"""

import ast
import contextlib
import importlib.util
import itertools
import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import coverage

from qdiff import generate, qasm, reference
from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.generate.library import library_circuit
from qdiff.inputs.specimens import specimens
from qdiff.load.cases import read_case
from qdiff.load.selection import deep_routes
from qdiff.plan import examine, examine_laws
from qdiff.workers import Route

FOLDERS = {
    "qiskit": ["transpiler/passes", "synthesis", "circuit/library"],
    "cirq": ["ops", "transformers", "sim"],
    "pennylane": ["ops", "transforms", "templates", "devices", "gradients"],
}
OPTIONS = Options(deep=True, shots=64, timeout=20).using(patience=0.1, second_chance=False)
ROUTES_A_CASE = 14

# For the workers, which are killed rather than ended, and so must save as they go.
MEASURE = """\
import coverage, os, threading, time
measuring = coverage.Coverage({data!r}, data_suffix=True, include={include!r}, config_file=False)
measuring.start()
def save():
    while True:
        time.sleep(2)
        measuring.save()
threading.Thread(target=save, daemon=True).start()
"""


def statements(path):
    """The lines of each."""
    functions = (n for n in ast.walk(ast.parse(path.read_bytes())) if type(n) is ast.FunctionDef)
    nodes = {n for function in functions for top in function.body for n in ast.walk(top)}
    for node in nodes:
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and not (is_text or isinstance(node, ast.Raise)):
            last = node.body[0].lineno - 1 if hasattr(node, "body") else node.end_lineno
            yield range(node.lineno, max(node.lineno, last) + 1)


def cases(engine, sdk, rng):
    kinds = sorted(engine.catalogue(Route(sdk)).accepts(Route(sdk)).library)
    for given, kind in zip(itertools.cycle(specimens(sdk)), itertools.cycle(kinds)):
        yield read_case(engine, OPTIONS, given)
        yield Case.of(library_circuit(rng, [kind]))
        if rng.random() < 0.5:
            yield Case.of_text(generate.generate(rng))


def run_cases(sdk, seconds):
    rng, count = Random(0), 0
    with Engine(1) as engine:
        catalogue, end = engine.catalogue(Route(sdk)), time.monotonic() + seconds
        for case in cases(engine, sdk, rng):
            count += 1
            routes = deep_routes(catalogue, case, OPTIONS)
            with contextlib.suppress(reference.EndlessLoop, qasm.NotExpressibleError):
                if case.circuit.num_qubits < 10:
                    for route in rng.sample(routes, ROUTES_A_CASE):
                        engine.run(examine(engine.task(case, route, OPTIONS)))
                    engine.run(examine_laws(engine.task(case, routes[0], OPTIONS)))
            if time.monotonic() > end:
                break
        time.sleep(3)  # for the last save
    return count


def main(sdk, seconds="120"):
    root = Path(importlib.util.find_spec(sdk).origin).parent
    with tempfile.TemporaryDirectory() as scratch:
        data, include = f"{scratch}/data", [f"{root}/{each}/*" for each in FOLDERS[sdk]]
        Path(scratch, "sitecustomize.py").write_text(MEASURE.format(data=data, include=include))
        os.environ["PYTHONPATH"] = os.pathsep.join([scratch, os.environ.get("PYTHONPATH", "")])
        count = run_cases(sdk, float(seconds))
        measured = coverage.Coverage(data, config_file=False)
        measured.combine()
        run, counts = measured.get_data(), {}
        for folder in FOLDERS[sdk]:
            paths = (root / folder).rglob("*.py")
            hits = [
                not lines.isdisjoint(each)
                for path in paths
                if not (path.name.endswith("_test.py") or "tests" in path.parts)
                for lines in [set(run.lines(str(path)) or ())]
                for each in statements(path)
            ]
            counts[folder] = sum(hits), len(hits)
    hit, total = map(sum, zip(*counts.values(), strict=True))
    parts = ", ".join(f"{folder} {a / b:.0%}" for folder, (a, b) in counts.items())
    print(f"{sdk}: {hit / total:.1%} of {total:,} statements, in {count} cases ({parts})")


if __name__ == "__main__":
    main(*sys.argv[1:])
