"""This module plants a fault in a real SDK, and returns the finding that it causes."""

import os

PLANT = """
import sys
if any("qdiff_adapters.{sdk}" in each or "reproduce.py" in each for each in sys.orig_argv):
{lines}
"""


def finding_under(qdiff, spec, text, *lines):
    sdk = spec.partition("+")[0]
    qdiff.write(
        "site/sitecustomize.py", PLANT.format(sdk=sdk, lines="\n".join(f"    {e}" for e in lines))
    )
    path = os.pathsep.join([str(qdiff.folder / "site"), os.environ["PYTHONPATH"]])
    arguments = qdiff.write("a.qasm", text), "-b", spec, "--mode", "exact"
    findings = qdiff.json(*arguments, env={"PYTHONPATH": path})["findings"]
    (finding,) = (each for each in findings if not each["known"])
    assert finding["confirmed"]
    assert qdiff.script_status(finding) == 0
    return finding
