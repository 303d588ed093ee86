"""This module writes a script that shows a failure with the SDK alone, and runs it to be sure."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from qdiff._errors import Unavailable
from qdiff.checks import Request, Task, Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.ir.compact import is_static
from qdiff.results.sdk_style import Idiom, style_of
from qdiff.scripts.last_lines import showing_the_state
from qdiff.scripts.read_back import READER_SDK
from qdiff.scripts.tidy import tidied, with_imports_first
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

    def shown(script: str) -> str | None:
        return _output_if_shown(engine, header + script, failure)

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
        needs_luck = any(name in script for name in style_of(route.sdk).hash_dependent)
        opening = _IN_NEW_PROCESSES.format(runs=_RUNS_FOR_AN_ORDER) * needs_luck
        if (not device or device.budget.spend(shots)) and (output := shown(opening + script)):
            if not (device or failure.died or script.count("\n") > _LONGEST_TO_SHORTEN):
                idioms = _idioms_for(failure, has_shots=bool(shots))
                script, output = _shortened(opening, script, output, idioms, shown)
            return Reproduction(header + opening + script, True, output)
    # Scripts run under another hash seed than workers do.
    opening = _IN_NEW_PROCESSES.format(runs=1)
    if scripts and not (device or failure.died) and (output := shown(opening + scripts[0])):
        return Reproduction(header + opening + scripts[0], True, output)
    return Reproduction(header + scripts[-1] if scripts else None)


def _resolved(engine: Engine, request: Request) -> Request:
    route = request.route
    return (
        request if route.device else request._replace(route=engine.catalogue(route).resolve(route))
    )


def _idioms_for(failure: Verdict, has_shots: bool) -> list[Idiom]:
    keeps_measurements = has_shots or not is_static(failure.ran.circuit)
    conversion = failure.route.conversion
    targets = [dict(conversion.options)["to"]] if conversion else []
    return [
        each
        for sdk in dict.fromkeys(
            [failure.route.sdk, *[READER_SDK] * (failure.place.stage == "export"), *targets]
        )
        for each in style_of(sdk).idiom
        if not (each.drops_measurements and keeps_measurements)
        if not each.stages or failure.place.stage in each.stages
    ]


def _shortened(
    opening: str,
    script: str,
    output: str,
    idioms: Sequence[Idiom],
    shown: Callable[[str], str | None],
) -> tuple[str, str]:
    """Shortens the script by all the idioms if it prints the same, or else by each that does."""
    best = script, output

    def holds(draft: str) -> bool:
        nonlocal best
        try:
            tidy = tidied(draft)
        except (SyntaxError, RecursionError):
            return False
        again = shown(opening + tidy)
        if is_same := again is not None and _gist(again) == _gist(output):
            best = tidy, again or ""
        return is_same

    whole = script = with_imports_first(script)
    for idiom in idioms:
        whole = idiom.applied(whole)
    if not holds(whole) and holds(script):
        for idiom in idioms:
            if (draft := idiom.applied(script)) != script and holds(draft):
                script = draft
    plain = showing_the_state(best[0])
    again = plain != best[0] and shown(opening + plain)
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
