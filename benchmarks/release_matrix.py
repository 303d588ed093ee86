"""Holds each fixed bug to its broken and its fixed release, in real environments.

`python release_matrix.py FOLDER`, where expected.json gives each file's SDK, stage and releases.
"""

import json
import sys
from pathlib import Path

import qdiff


def spec(sdk, packages):
    (_, version), *companions = packages.items()
    return f"{sdk}@{version}" + "".join(f",{name}={pinned}" for name, pinned in companions)


def failing_routes(path, backend, stage):
    (circuit,) = qdiff.diff(path, backends=backend, deep=True, timeout=20).circuits
    failures = (each for each in circuit.results if each.findings and each.stage == stage)
    return {each.backend.removeprefix(backend) for each in failures}


def main(folder):
    cases, missed = json.loads((folder / "expected.json").read_text()), 0
    for name, case in cases.items():
        if case["fixed_in"]:
            broken, fixed = (spec(case["sdk"], case[key]) for key in ("broken_in", "fixed_in"))
            before, after = (
                failing_routes(folder / name, b, case["stage"]) for b in (broken, fixed)
            )
            missed += not before - after
            print(
                f"{name}: {len(before)} routes fail on {broken}, {len(after)} on {fixed}",
                flush=True,
            )
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
