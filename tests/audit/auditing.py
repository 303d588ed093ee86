"""Runs a program under `qdiff audit`, and reads the report by the program's lines."""

import json
import os
import sys
import textwrap
from pathlib import Path

from tests.conftest import PLANTED


def with_fault(qdiff, code):
    """Returns the variables under which each Python, a worker's too, first runs this code."""
    usual = Path(PLANTED, "sitecustomize.py").read_text()
    qdiff.write("planted/sitecustomize.py", usual + textwrap.dedent(code))
    return {"PYTHONPATH": os.pathsep.join([str(qdiff.folder / "planted"), PLANTED])}


def audited(qdiff, text, *flags, fault="", python=sys.executable):
    """Returns the report, with `statuses`: those of the calls at each line that has a `# tag`."""
    lines = textwrap.dedent(text).splitlines()
    qdiff.write("app.py", "\n".join(lines))
    with qdiff.start(
        "audit", "--json", "report.json", *flags, "--", python, "app.py",
        env=with_fault(qdiff, fault),
    ) as process:  # fmt: skip
        out, err = process.communicate(timeout=600)
    report = json.loads((qdiff.folder / "report.json").read_text())
    assert report["exit_status"] == process.returncode
    statuses = {}
    for circuit in (each for each in report["circuits"] if each["name"].startswith("app.py:")):
        tag = lines[int(circuit["name"].split(":")[1]) - 1].partition("  # ")[2]
        statuses.setdefault(tag, set()).update(each["status"] for each in circuit["results"])
    return {**report, "statuses": statuses, "out": out, "err": err}


def tags_in(text):
    return {line.partition("  # ")[2] for line in text.splitlines()} - {""}


def only_in_the_program(fault):
    """Returns a fault that no worker has, since those cannot load the SDK. Nothing is reduced."""
    guard = """
        import os, sys
        if any(each.endswith("boot.py") for each in sys.orig_argv):
            sys.modules.update(qiskit=None, cirq=None)
        elif "QDIFF_RECORD" in os.environ:
    """
    return textwrap.dedent(guard) + textwrap.indent(textwrap.dedent(fault), "    ")
