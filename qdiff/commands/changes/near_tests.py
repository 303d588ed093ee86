"""This module runs the tests nearest to a change, and makes leads of their calls."""

from __future__ import annotations

import contextlib
import os
import shutil
import site
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from qdiff._files import read_text
from qdiff.audit.program import recording_variables
from qdiff.audit.records import Records
from qdiff.audit.seeds import save_seed
from qdiff.campaign.choices import Focus
from qdiff.campaign.lane import Lead
from qdiff.commands.changes.checkout import Sides
from qdiff.commands.changes.difference import Difference, is_test
from qdiff.envs.installer import isolated_variables
from qdiff.inputs.corpus import stated_routes
from qdiff.inputs.files import Input
from qdiff.workers import parse_route

_MOST_FILES = 4
_MOST_LEADS = 100
# A build has no pytest, so it borrows what it lacks from qdiff's environment.
_PYTEST = """\
import os, sys
sys.path += sys.argv[1].split(os.pathsep)
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
import pytest
pytest.main(["--continue-on-collection-errors", *sys.argv[2:]])
"""


def nearest_tests(sides: Sides, difference: Difference) -> list[Path]:
    """Returns the tests that the change touches, and those that are named after a changed file."""
    stems = dict.fromkeys(each.file.stem for each in difference.watched)
    names = [name for stem in stems for name in (f"test_{stem}.py", f"{stem}_test.py")]
    named = (path for path in sorted(sides.new.rglob("*test*.py")) if path.name in names)
    touched = (sides.new / each for each in difference.files if is_test(sides.new / each))
    found = dict.fromkeys(e for e in (*touched, *named) if e.is_file() and e.name != "conftest.py")
    return list(found)[:_MOST_FILES]


def leads_from_tests(tests: list[Path], sdk: str, python: str, seconds: float) -> list[Lead]:
    """Runs copies of the tests for at most so long, whatever their outcomes."""
    with tempfile.TemporaryDirectory(prefix="qdiff-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        # Apart from the checkout, they import the build.
        copies = [shutil.copy(each, folder / f"test_{at}.py") for at, each in enumerate(tests)]
        variables = isolated_variables() | recording_variables(folder, {})
        command = [python, "-c", _PYTEST, os.pathsep.join(site.getsitepackages()), *copies]
        with contextlib.suppress(subprocess.TimeoutExpired):
            quiet = subprocess.DEVNULL
            subprocess.run(
                command,
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                cwd=folder,
                env=variables,
                timeout=seconds,
                check=False,
            )
        for _, call in Records(folder):
            if call.site.sdk == sdk:
                save_seed(call, folder)
        return list(_leads(sorted(folder.glob("*.qasm"))[:_MOST_LEADS]))


def _leads(seeds: list[Path]) -> Iterator[Lead]:
    for text in map(read_text, seeds):
        routes = list(map(parse_route, stated_routes(text)))
        yield Lead(Input("a call in a test", text=text), Focus(routes, varied=0))
