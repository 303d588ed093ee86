"""This module writes a script that shows a failure with the SDK alone, and runs it to be sure."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from qdiff._errors import Unavailable
from qdiff.checks import Request, Task, Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.ir.compact import is_static
from qdiff.results.sdk_style import Idiom, style_of
from qdiff.results.status import Failed
from qdiff.scripts.inlining import without_helpers
from qdiff.scripts.last_lines import showing_what_is_wrong
from qdiff.scripts.read_back import READER_SDK
from qdiff.scripts.tidy import tidied, with_imports_first
from qdiff.scripts.users_file import with_code_of
from qdiff.workers import SpecError
from qdiff.workers.user_pass import users_code_in
from qdiff_adapters.protocol import Shots

_IN_NEW_PROCESSES = """\
import os, subprocess, sys
if sys.argv[1:] != ["once"]:  # the fault rests on the order of a set, which varies between runs
    envs = ({{**os.environ, "PYTHONHASHSEED": str(seed)}} for seed in range({runs}))
    sys.exit(any(subprocess.call([sys.executable, __file__, "once"], env=env) for env in envs))
"""
_RUNS_FOR_AN_ORDER = 20
_LONGEST_OUTPUT = 6_000
_LONGEST_TO_SHORTEN = 200  # lines
_FOR_EVERY_SDK = (
    Idiom(((r"^ *@qdiff .*\n", ""),)),  # in a text, where the gate has its body anyway
    Idiom(((r"^// qdiff: .*\n", ""),)),
)

_Edit = Callable[[str], str]


class Reproduction(NamedTuple):
    """These are the fields of a `Finding` that come of its script."""

    script: str | None = None
    confirmed: bool = False
    output: str = ""


def reproduce(engine: Engine, options: Options, failure: Verdict) -> Reproduction:
    assert failure.oracle
    options, route, scripts = options.using(patience=1.0), failure.route, list[str]()
    versions = ", ".join(map(" ".join, engine.catalogue(route).packages.items()))
    header = f"# Fails on {' '.join(versions.split())}; passes once mended.\n"
    if device := route.device:
        folder = device.factory.folder
        header += f"import sys\n\nsys.path.insert(0, {folder!r})  # where the factory is\n\n"

    def shown(opening: str, script: str) -> str | None:
        return _output_if_shown(engine, header + opening + script, failure)

    task = Task(failure.case, route, options, engine.catalogue(route))
    for requests, write in failure.oracle.scripts(task, failure):
        try:
            script = write([engine.sender.send(_resolved(engine, e), options) for e in requests])
        except (Unavailable, SpecError):  # there is no such reader for an export
            continue
        if not script:
            continue
        scripts.append(script)
        shots = sum(each.query.shots for each in requests if isinstance(each.query, Shots))
        if device and not device.budget.spend(shots):
            continue
        needs_luck = any(name in script for name in style_of(route.sdk).hash_dependent)
        opening = _IN_NEW_PROCESSES.format(runs=_RUNS_FOR_AN_ORDER) if needs_luck else ""
        if found := _plainest(script, failure, bool(shots), partial(shown, opening)):
            return Reproduction(header + opening + found[0], True, found[1])
    # Scripts run under another hash seed than workers do.
    opening = _IN_NEW_PROCESSES.format(runs=1)
    if scripts and not (device or failure.died) and (output := shown(opening, scripts[0])):
        return Reproduction(header + opening + scripts[0], True, output)
    return Reproduction(header + scripts[-1] if scripts else None)


def _resolved(engine: Engine, request: Request) -> Request:
    route = request.route
    return (
        request if route.device else request._replace(route=engine.catalogue(route).resolve(route))
    )


def _plainest(
    script: str, failure: Verdict, has_shots: bool, shown: Callable[[str], str | None]
) -> tuple[str, str] | None:
    """Returns the plainest form of a script that shows the failure, and what that prints."""
    can_edit = not failure.route.device and script.count("\n") <= _LONGEST_TO_SHORTEN
    edits = _edits_for(failure, has_shots)
    if can_edit and failure.ending is Failed.HUNG:  # each try takes the whole time-out
        plain = _edited(script, edits)
        if plain and (output := shown(plain)):
            return plain, output
        can_edit = False
    if not (output := shown(script)):
        return None
    return _shortened(script, output, edits, shown) if can_edit else (script, output)


def _edits_for(failure: Verdict, has_shots: bool) -> list[_Edit]:
    route, stage = failure.route, failure.place.stage
    keeps_measurements = has_shots or not is_static(failure.ran.circuit)
    sdks = [route.sdk]
    if stage == "export":
        sdks.append(READER_SDK)
    if route.conversion:
        sdks.append(dict(route.conversion.options)["to"])
    idioms = [each for sdk in dict.fromkeys(sdks) for each in style_of(sdk).idiom]
    edits: list[_Edit] = [
        each.applied
        for each in (*_FOR_EVERY_SDK, *idioms)
        if not (each.drops_measurements and keeps_measurements)
        if not each.stages or stage in each.stages
    ]
    original = failure.ran.original_for(route)
    if original and original.path and not users_code_in(route):
        edits.insert(0, partial(with_code_of, original.path, original.name))
    return [*edits, without_helpers]


def _edited(script: str, edits: Sequence[_Edit]) -> str | None:
    """Returns the tidy script after these edits, or None if they leave no valid Python."""
    try:
        script = with_imports_first(script)
        for edit in edits:
            script = edit(script)
        return tidied(script)
    except (SyntaxError, RecursionError):
        return None


def _shortened(
    script: str, output: str, edits: Sequence[_Edit], shown: Callable[[str], str | None]
) -> tuple[str, str]:
    """Shortens the script by all the edits if it prints the same, or else by each that does."""
    best, refused = (script, output), set[str]()

    def holds(chosen: Sequence[_Edit]) -> bool:
        nonlocal best
        draft = _edited(script, chosen)
        if draft is None or draft in refused:
            return False
        again = best[1] if draft == best[0] else shown(draft)
        if again is None or _gist(again) != _gist(output):
            refused.add(draft)
            return False
        best = draft, again
        return True

    if not holds(edits) and holds([]):
        kept = list[_Edit]()
        for edit in edits:
            if holds([*kept, edit]):
                kept.append(edit)
    plain = showing_what_is_wrong(best[0])
    again = plain != best[0] and shown(plain)
    return (plain, again) if again else best


def _gist(output: str) -> str:
    """Returns the output without addresses or a traceback's frames, which quote the script."""
    return re.sub(r"^  .*\n|0x[0-9a-f]{6,}|[0-9a-f-]{36}|circuit-\d+", "", output, flags=re.M)


def _output_if_shown(engine: Engine, script: str, verdict: Verdict) -> str | None:
    route = verdict.route
    has_users_code = bool(verdict.ran.original_for(route) or users_code_in(route) or route.device)
    status, output = engine.pool.run_script(route.installation, script, has_users_code)
    output = re.sub(r"^\S+:\d+: \w*Warning: .*\n(  .*\n)?", "", output, flags=re.M)
    # Any error of the script's own exits with 1 too, so the status alone proves nothing.
    assert verdict.oracle
    if status != 1 or not all(sign in _gist(output) for sign in verdict.oracle.signs(verdict)):
        return None
    return re.sub(
        r'File "[^"]*/(?:site-packages/|python3\.\d+/|(?=reproduce\.py"))', 'File "', output
    )[-_LONGEST_OUTPUT:]
