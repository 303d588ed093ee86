"""This module holds `check_pass`, which fuzzes a pass in a test suite."""

from __future__ import annotations

import logging
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal

from qdiff._api.arguments import as_options
from qdiff._api.shared_engine import shared_engine
from qdiff._errors import UsageError
from qdiff.campaign import setup
from qdiff.campaign.scheduler import advance
from qdiff.executors.choice import LocalExecutor
from qdiff.inputs.native import pickled, sdk_of_object
from qdiff.load.selection import for_run
from qdiff.report import terminal, wording
from qdiff.report.folders import Folders
from qdiff.results.model import Report
from qdiff.run import Run
from qdiff_adapters.protocol import USER_PASS

_log = logging.getLogger("qdiff")


def check_pass(
    the_pass: Any,
    *,
    sdk: str | None = None,
    count: int = 200,
    seed: int = 0,
    keeps: Literal["state", "outcomes"] = "state",
    inputs: Literal["any", "zeros"] = "any",
    error: float | None = None,
    static: bool = False,
    takes: Iterable[str] = (),
    gives: Iterable[str] = (),
) -> Report:
    """Fuzzes a pass, and raises AssertionError if it breaks a circuit, or changes none.

    A bug of the SDK itself is logged and is in the report, and does not fail the check.
    """
    __tracebackhide__ = True
    if not (sdk := sdk or sdk_of_object(the_pass)):
        raise UsageError('say which SDK the pass is for, as in sdk="qiskit"')
    if not isinstance(count, int) or count < 1:
        raise UsageError(f"count is a whole number from 1 up, not {count!r}")
    name, objects = _named(the_pass)
    said = {
        "name": name,
        "keeps": keeps,
        "inputs": inputs,
        "error": "" if error is None else format(error, ".3e").replace("e+", "e"),
        "circuits": "static" if static else "",
        "takes": _joined(takes),
        "gives": _joined(gives),
    }
    spec = f"{sdk}+{USER_PASS}" + "".join(f",{key}={text}" for key, text in said.items() if text)
    options = as_options(spec, None, defaults=setup.defaults(), seed=seed, deep=False)
    options = for_run(options.using(objects=objects, reference=True, outlasts_missing_sdk=False))
    run = Run(shared_engine(), options)
    campaign = setup.new_campaign(options, run.selection, {}, (1, 1), count, None)
    for _ in advance(run, LocalExecutor(run.engine), campaign):
        pass
    campaign.note_what_ran(run)
    folders, report = Folders(None, _log.warning), campaign.report()
    report = replace(report, findings=[folders.save(each) for each in report.findings])
    own = [each for each in report.findings if each.part == name]
    for other in report.findings:
        if other.confirmed and not (other.known or other in own):
            _log.warning(
                "not the pass's fault: %s; see %s", wording.headline(other), other.reproducer
            )
    if own or report.unjudged:
        raise AssertionError("\n" + terminal.findings_as_text(own, report))
    return report


def _joined(gates: Iterable[str]) -> str:
    return gates if isinstance(gates, str) else ".".join(gates)


def _named(the_pass: Any) -> tuple[str, Mapping[str, bytes]]:
    """Returns an importable name for the pass, or else a made-up name and the pickled pass."""
    module = getattr(the_pass, "__module__", None) or ""
    name = getattr(the_pass, "__name__", type(the_pass).__name__)
    is_there = module != "__main__" and getattr(sys.modules.get(module), name, None) is the_pass
    if is_there and (dotted := f"{module}.{name}").isascii():
        return dotted, {}
    name = re.sub(r"\W", "", name, flags=re.ASCII) or "the_pass"
    return name, {name: pickled(the_pass)}
