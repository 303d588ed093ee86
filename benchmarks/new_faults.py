"""Plants faults in the real SDKs, one at a time. Each must come out of `regress` as a new finding.

`python new_faults.py [NAME...]`
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PLANTED = Path(__file__).resolve().parents[1] / "tests" / "planted" / "real"
sys.path.append(str(PLANTED))

from real_faults import FAULTS  # noqa: E402


def is_caught(name, folder):
    fault, circuit = FAULTS[name], Path(folder, "a.qasm")
    circuit.write_text(fault.text)
    path = os.pathsep.join(filter(None, [str(PLANTED), os.environ.get("PYTHONPATH")]))
    ran = subprocess.run(
        [
            sys.executable,
            "-m",
            "qdiff",
            "regress",
            circuit,
            "-b",
            fault.route,
            "--no-deep",
            "--json",
            "-",
        ],
        env={**os.environ, "REAL_FAULT": name, "PYTHONPATH": path, "QDIFF_CACHE": folder},
        stdout=subprocess.PIPE,
    )
    findings = json.loads(ran.stdout)["findings"]
    new = [each for each in findings if each["confirmed"] and not each["known"]]
    is_new = ran.returncode == 1 and any(each["stage"] == fault.stage for each in new)
    scripts = ([sys.executable, each["reproducer"]] for each in new)
    is_two_sided = all(subprocess.run(e, capture_output=True).returncode == 0 for e in scripts)
    is_new &= is_two_sided  # qdiff itself has seen each fail with the fault
    seen = ["a script fails without the fault"] * (not is_two_sided)
    seen += [f"{each['id']} in {each['part']}, {each['gates']} gates" for each in findings]
    print(f"{'new' if is_new else 'MISSED':<7}{name}: {'; '.join(seen)}", flush=True)
    return is_new


if __name__ == "__main__":
    names = sys.argv[1:] or [name for name, fault in FAULTS.items() if fault.text]
    with tempfile.TemporaryDirectory() as scratch:
        caught = [name for name in names if is_caught(name, scratch)]
    near = sum(FAULTS[name].has_known_issue for name in names)
    print(
        f"{len(caught)} of {len(names)} are new findings; {near} are in a part with a known issue"
    )
    sys.exit(len(caught) < len(names))
