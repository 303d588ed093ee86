"""Runs the conformance suite and the plain corpus on each supported minor release.

`python supported_releases.py [SDK[@VERSION]...]` builds an environment for each, and removes those
that it built. It prints what fails. Each finding has a script, which tells whose fault it is.
It exits with 1 if an adapter does not fit a release; a finding alone does not fail it.
"""

import json
import subprocess
import sys
import tempfile

from packaging.version import Version

from qdiff.envs import list_environments, list_releases
from qdiff.workers.sdks import default_sdks

# One small circuit of each kind goes to every route too, which tries each of the adapter's calls.
EVERY_ROUTE = """OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; bit[1] a; bit[2] b;
h q[0]; t q[0]; cx q[0], q[2]; rx(0.7) q[1]; {} b = measure q[1:2];"""
MIDDLES = ["", "a[0] = measure q[0]; if (a == 1) { x q[1]; }"]


def qdiff(*arguments):
    ran = subprocess.run(
        [sys.executable, "-m", "qdiff", *arguments, "--json", "-"], capture_output=True, text=True
    )
    if not ran.stdout:
        raise RuntimeError(ran.stderr.strip().rpartition("\n")[2])
    return json.loads(ran.stdout)


def minor_releases(sdk):
    latest = {Version(each).release[:2]: each for each in list_releases(sdk)}
    return [f"{sdk}@{each}" for each in latest.values()]


def problems_of(spec, folder):
    """Yields each problem, and whether it shows that the adapter does not fit."""
    for check in qdiff("backends", "--check", spec)["checks"]:
        if check["outcome"] == "fail":
            yield f"conformance, {check['name']}: {check['message']}", True
    for number, middle in enumerate(MIDDLES):
        with open(f"{folder}/{number}.qasm", "w") as stream:
            stream.write(EVERY_ROUTE.format(middle))
    common = "-b", spec, "--mode", "exact", "--timeout", "20"
    for report in qdiff("regress", "--no-deep", *common), qdiff("diff", folder, "--deep", *common):
        results = (result for circuit in report["circuits"] for result in circuit["results"])
        yield from {
            (f"{each['backend']}: {each['message']}", True)
            for each in results
            if each.get("reason") == "adapter fault"
        }
        for each in report["findings"]:
            if not each["known"]:
                state = each["reproducer"] if each["confirmed"] else "unconfirmed"
                yield f"{each['backend']}: {each['message']} ({state})", False


if __name__ == "__main__":
    cached = {each.spec for each in list_environments()}
    named = sys.argv[1:] or default_sdks()
    status = 0
    for spec in (
        each for name in named for each in ([name] if "@" in name else minor_releases(name))
    ):
        try:
            with tempfile.TemporaryDirectory() as scratch:
                problems = list(problems_of(spec, scratch))
            if spec not in cached:
                qdiff("envs", "--remove", spec)
        except RuntimeError as error:
            problems = [(str(error), True)]
        lines = (" ".join(each.split())[:400] for each, _ in problems)
        print(f"{spec}: {len(problems)} to look at", *lines, sep="\n  ", flush=True)
        status |= any(is_ours for _, is_ours in problems)
    sys.exit(status)
