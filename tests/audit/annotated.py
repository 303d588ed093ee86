"""Audits a program whose comments say what must come of each line's calls."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from tests.running import Qdiff

PROGRAMS = Path(__file__).with_name("programs")


class Audited(NamedTuple):
    lines: list
    report: dict
    alone: str  # what it writes to both its streams
    under_audit: str

    def results(self):
        by_line = defaultdict(list)
        for site in self.report["circuits"]:
            by_line[int(re.search(r"\.py:(\d+):", site["name"])[1])] += site["results"]
        return by_line

    def surprises(self):
        """Returns the lines whose calls did not end as their comment says. No comment is right."""
        results, found = self.results(), []
        for number, line in enumerate(self.lines, 1):
            due = line.partition("  # ")[2]
            ends = {_ending(each) for each in results[number]}
            # A derivative's QNodes are judged at the same line, and may be right.
            rest = ends - {"right"}
            if due in ("", "right"):
                is_met = not rest and (ends or not due)
            else:
                is_met = rest and all(due in each for each in rest)
            if not is_met:
                found.append((number, line.strip(), ends))
        return found

    def findings_at(self, text):
        (number,) = (n for n, line in enumerate(self.lines, 1) if text in line)
        names = {name for each in self.results()[number] for name in each["findings"]}
        return [each for each in self.report["findings"] if each["id"] in names]


def _ending(result):
    return {"agree": "right", "differ": "wrong"}.get(result["status"], result["message"])


def audited(name, folder):
    program = PROGRAMS / name
    command = ["sh", "-c", 'exec "$0" "$1" > "$2" 2>&1', sys.executable, program]
    with subprocess.Popen([*command, folder / "alone"]) as alone:
        ran = Qdiff(folder)("audit", "--json", "-", "--", *command, folder / "audited")
    outputs = [(folder / each).read_text() for each in ("alone", "audited")]
    assert alone.returncode == 0, outputs[0]
    return Audited(program.read_text().splitlines(), json.loads(ran.stdout), *outputs)
