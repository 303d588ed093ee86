"""How often `qdiff changes` fails on a wrong change, and passes a harmless one.

`python changes.py SDK CHECKOUT [--mutants N] [--harmless COMMIT...] [--reverted COMMIT...]`

CHECKOUT is a clone to spare, since its files are overwritten. For mutants, it must stand at the
installed release. They are those of sdk_mutants.py, but qdiff is told no circuit and no route.
A fix is reverted at its own commit, without its tests.
"""

import argparse
import ast
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from sdk_mutants import drawn

from qdiff.workers.sdks import find_sdk

from edits import Mutant, tree_of  # isort: skip (sdk_mutants puts it on the path)


def git(checkout, *arguments):
    return subprocess.check_output(["git", "-C", checkout, *arguments], text=True)


def outcome(options, base):
    """Returns the report, and how many lines were printed."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "qdiff", "changes", options.checkout, "--base", base]
        command += ["--time", options.time, "--seed", str(options.seed), "--json", f"{folder}/r"]
        ran = subprocess.run(command, capture_output=True, text=True)
        if not Path(folder, "r").exists():
            return {"exit_status": 2, "findings": [], "summary": [ran.stderr[-300:]]}, 0
        return json.loads(Path(folder, "r").read_text()), len(ran.stdout.splitlines())


def mutants(options):
    sdk, folder = find_sdk(options.sdk), options.folder or Path(tempfile.mkdtemp())
    for mutant, *_ in drawn(sdk.name, options.seed, options.mutants, folder):
        name = Path(sdk.subproject, mutant[0].partition("site-packages/")[2])
        file = options.checkout / name
        sound = file.read_bytes()
        assert sound == Path(mutant[0]).read_bytes(), f"{file} is not of the installed release"
        try:
            file.write_text(ast.unparse(tree_of(Mutant(*mutant))))
            yield f"{mutant[3]} at {name}:{mutant[1]}", *outcome(options, "HEAD")
        finally:
            file.write_bytes(sound)


def harmless(options):
    for commit in options.harmless:
        git(options.checkout, "checkout", "--quiet", "--force", commit)
        yield commit, *outcome(options, "HEAD^")


def reverted(options):
    for commit in options.reverted:
        git(options.checkout, "checkout", "--quiet", "--force", commit)
        git(options.checkout, "restore", "--source", f"{commit}^", ".")
        yield commit, *outcome(options, "HEAD")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sdk")
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--mutants", type=int, default=0)
    parser.add_argument("--harmless", nargs="*", default=[])
    parser.add_argument("--reverted", nargs="*", default=[])
    parser.add_argument("--time", default="3m")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, help="keeps the mutants, for a later run to reuse")
    options = parser.parse_args()
    for kind in (each for each in (mutants, harmless, reverted) if getattr(options, each.__name__)):
        statuses, firsts = [], []
        for name, report, lines in kind(options):
            statuses.append(status := report["exit_status"])
            found = report["stats"]["found_seconds"].values() if report["findings"] else ()
            firsts += sorted(found)[:1]
            figures = f"{len(report['findings'])} findings, first at {min(found, default='-')} s"
            print(
                f"exit {status}, {lines} lines, {figures}: {name}",
                *report["summary"][:1],
                flush=True,
            )
        median = f"; median {statistics.median(firsts):.0f} s to the first" if firsts else ""
        print(f"{kind.__name__}: {statuses.count(1)} of {len(statuses)} fail{median}")


if __name__ == "__main__":
    main()
