"""Plants seeded one-line mutants in the real SDKs, and counts those on which qdiff fails.

`python sdk_mutants.py [--count N] [--seed N] [--folder DIR] [SDK...]`

A mutant counts if a plain program, with no qdiff, runs under it and gives another result. qdiff
then gets that program's circuit, as OpenQASM and as the SDK's own object, on the route that makes
the same calls: with `+modifiers` too, if the program tests the SDK's own `control` and powers.
It has caught the mutant if `regress`, which known issues do not fail, exits with 1.
"""

import argparse
import json
import linecache
import os
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter
from functools import cache
from importlib.metadata import version
from itertools import islice
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "mutants"
sys.path.append(str(FOLDER))

from circuits import circuit_of, text_of  # noqa: E402

SDKS = {"qiskit": "qiskit", "cirq": "cirq-core", "pennylane": "pennylane", "pyquil": "pyquil"}
ONE_ROUTE = ["--no-deep", "-j", "1"]
# A process that has started threads cannot be forked safely.
ENVIRONMENT = os.environ | {
    "PYTHONPATH": str(FOLDER),
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "QISKIT_IN_PARALLEL": "TRUE",
}


def drawn(sdk, seed, count, folder):
    """Yields up to `count` mutants of an SDK that change a result, and keeps them in a folder."""
    kept = folder / f"{sdk}-{version(SDKS[sdk])}-{seed}-{count}.jsonl"
    if not kept.exists():
        command = [sys.executable, FOLDER / "search.py", sdk, str(seed)]
        with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as search:
            kept.write_bytes(b"".join(islice(search.stdout, count)))
            search.kill()
    for (path, *edit), part, trigger in map(json.loads, kept.read_text().splitlines()):
        # Another environment may have drawn it, and a path that nothing imports plants nothing.
        here = sysconfig.get_path("purelib") + path.partition("site-packages")[2]
        yield (here, *edit), part, trigger


@cache
def exit_status(sdk, route, kind, seed, flags, mutant=""):
    """Returns how `regress` ends on a circuit, with a mutant planted if its JSON is given."""
    with tempfile.TemporaryDirectory() as folder:
        ops = circuit_of(kind, seed)
        own = f"from circuits import Op\nfrom on_{sdk} import build\ncircuit = build({ops})\n"
        Path(folder, "text.qasm").write_text(text_of(ops))
        Path(folder, "own.py").write_text(own)
        files = ["text.qasm"] if route.endswith("+import") else ["text.qasm", "own.py:circuit"]
        return subprocess.run(
            [sys.executable, "-m", "qdiff", "regress", *files, "-b", route, *ONE_ROUTE, *flags],
            cwd=folder,
            env=ENVIRONMENT | {"SDK_MUTANT": mutant, "QDIFF_CACHE": folder},
            capture_output=True,
        ).returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sdks", nargs="*", default=list(SDKS))
    parser.add_argument("--count", type=int, default=60, help="mutants of each SDK")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, help="keeps the mutants, for a later run to reuse")
    options = parser.parse_args()
    folder = options.folder or Path(tempfile.mkdtemp())
    ends = Counter()
    for sdk in options.sdks:
        mutants = drawn(sdk, options.seed, options.count, folder)
        for mutant, part, (route, kind, seed, flags) in mutants:
            if (part, kind) == ("gate", "modified"):
                flags = [*flags, "-b", f"{route}+modifiers"]
            trigger = sdk, route, kind, seed, tuple(flags)
            if exit_status(*trigger):
                end = "not green without it"
            else:
                status = exit_status(*trigger, json.dumps(mutant))
                end = "caught" if status == 1 else f"survived with {status}"
            ends[end] += 1
            path, line, node, edit = mutant
            place = f"{path.partition('site-packages/')[2]}:{line}, node {node}"
            source = linecache.getline(path, line).strip()
            print(f"{end}: {part}, {route}, {kind} {seed}, {edit} at {place}: {source}", flush=True)
    print(f"Of {ends.total()} mutants:", ", ".join(f"{n} {end}" for end, n in ends.most_common()))


if __name__ == "__main__":
    main()
