"""The share of an SDK's Python statements that `qdiff fuzz` runs.

`python sdk_coverage.py SDK [DURATION [SEED [FOLDER]]]`. Statements inside functions count, `raise`
aside. The files with the most statements that did not run are listed too. The folder holds circuits
to start from, such as `qdiff audit --save` keeps.
"""

import ast
import importlib.util
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import coverage

FOLDERS = {
    "qiskit": ["transpiler/passes", "synthesis", "circuit/library"],
    "cirq": ["ops", "transformers", "sim"],
    "pennylane": ["ops", "transforms", "templates", "devices", "gradients"],
}
LISTED = 25

# For the workers, which are killed rather than ended, and so must save as they go.
MEASURE = """\
import coverage, sys, threading, time
def save():
    while True:
        time.sleep(2)
        measure.save()
if any(each.endswith("boot.py") for each in sys.orig_argv):
    measure = coverage.Coverage({data!r}, data_suffix=True, include={include!r}, config_file=False)
    measure.start()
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


def fuzzed(sdk, root, duration, seed, folders):
    """Returns the coverage data of a campaign's workers."""
    with tempfile.TemporaryDirectory() as scratch:
        data, include = f"{scratch}/data", [f"{root}/{each}/*" for each in FOLDERS[sdk]]
        Path(scratch, "sitecustomize.py").write_text(MEASURE.format(data=data, include=include))
        fuzz = ["fuzz", "-b", sdk, "--deep", "--time", duration, "--seed", seed, *folders]
        environment = os.environ | {"PYTHONPATH": scratch}
        command = [sys.executable, "-m", "qdiff", *fuzz]
        subprocess.run(command, cwd=scratch, env=environment, check=False)
        measured = coverage.Coverage(data, config_file=False)
        measured.combine()
        run = measured.get_data()
        return {Path(name): set(run.lines(name)) for name in run.measured_files()}


def main(sdk, duration="6m", seed="0", *folders):
    root = Path(importlib.util.find_spec(sdk).origin).parent
    lines = fuzzed(sdk, root, duration, seed, [*map(os.path.abspath, folders)])
    hit, total, missed = Counter(), Counter(), Counter()
    for folder in FOLDERS[sdk]:
        for path in (root / folder).rglob("*.py"):
            if not (path.name.endswith("_test.py") or "tests" in path.parts):
                ran = [not lines.get(path, set()).isdisjoint(each) for each in statements(path)]
                hit[folder] += sum(ran)
                total[folder] += len(ran)
                missed[path.relative_to(root)] = len(ran) - sum(ran)
    for path, count in missed.most_common(LISTED):
        print(f"{count:6} {path}")
    parts = ", ".join(f"{folder} {hit[folder] / total[folder]:.0%}" for folder in total)
    print(f"{sdk}: {hit.total() / total.total():.1%} of {total.total():,} statements ({parts})")


if __name__ == "__main__":
    main(*sys.argv[1:])
