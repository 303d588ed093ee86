"""This module writes a script that shows a failure with the SDK alone, and runs it to be sure."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from qdiff._errors import Unavailable
from qdiff.checks import Request, Task, Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.ir.compact import is_static
from qdiff.results.sdk_style import Idiom, style_of, writer_of
from qdiff.results.status import Failed
from qdiff.scripts.inlining import ending_at_its_error, without_helpers
from qdiff.scripts.last_lines import reads_measurements, showing_the_state
from qdiff.scripts.prepared_values import with_value_written_out, without_idle_circuits
from qdiff.scripts.read_back import READER_SDK
from qdiff.scripts.tidy import tidied, with_imports_first
from qdiff.scripts.users_file import with_code_of
from qdiff.workers import SpecError
from qdiff.workers.scripts import ScriptEnd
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
_INCIDENTAL = re.compile(
    r"^  .*\n"  # a traceback's frames, which quote the script
    r"|0x[0-9a-f]{6,}|[0-9a-f-]{36}|circuit-\d+|uid=\d+|\(\d+\)(?= panicked)"  # addresses and ids
    r"|^\[[\d :-]+\]",  # a log's time
    re.M,
)
_FOR_EVERY_SDK = (
    Idiom(((r"^ *@qdiff .*\n", ""),)),  # in a text, where the gate has its body anyway
    Idiom(((r"^// qdiff: .*\n", ""),)),
)

_Edit = Callable[[str], str]
_Shown = Callable[[str], str | None]  # gives a script's output, if that shows the failure


class _Edits(NamedTuple):
    """These edits make a script plainer."""

    exact: Sequence[_Edit]  # after which it must print the same
    rewording: Sequence[_Edit]


class _Run(NamedTuple):
    """This is a script that showed the failure, and what it printed."""

    script: str
    output: str


class Reproduction(NamedTuple):
    """These are the fields of a `Finding` that come of its script."""

    script: str | None = None
    confirmed: bool = False
    output: str = ""


def reproduce(engine: Engine, options: Options, failure: Verdict) -> Reproduction:
    assert failure.oracle
    options, route = options.using(patience=1.0), failure.route
    drafts: list[tuple[str, _Edits]] = []
    versions = ", ".join(map(" ".join, engine.catalogue(route).packages.items()))
    header = f"# Fails on {' '.join(versions.split())}; passes once mended.\n"
    if device := route.device:
        folder = device.factory.folder
        header += f"import sys\n\nsys.path.insert(0, {folder!r})  # where the factory is\n\n"

    def shown(opening: str, script: str) -> str | None:
        return _output_if_shown(engine, header + opening + script, failure)

    @cache
    def printed(script: str) -> str:
        return _run(engine, script, failure).output

    task = Task(failure.case, route, options, engine.catalogue(route))
    for requests, write in failure.oracle.scripts(task, failure):
        try:
            script = write([engine.sender.send(_resolved(engine, e), options) for e in requests])
        except (Unavailable, SpecError):  # there is no such reader for an export
            continue
        if not script:
            continue
        shots = sum(each.query.shots for each in requests if isinstance(each.query, Shots))
        edits = _edits_for(failure, bool(shots) or reads_measurements(script), printed)
        drafts.append((script, edits))
        if device and not device.budget.spend(shots):
            continue
        needs_luck = any(name in script for name in style_of(route.sdk).hash_dependent)
        opening = _IN_NEW_PROCESSES.format(runs=_RUNS_FOR_AN_ORDER) if needs_luck else ""
        if found := _plainest(script, failure, edits, partial(shown, opening)):
            return Reproduction(header + opening + found.script, True, found.output)
    # Scripts run under another hash seed than workers do.
    opening = _IN_NEW_PROCESSES.format(runs=1)
    if drafts and not (device or failure.died):
        script, edits = drafts[0]
        if found := _plainest(script, failure, edits, partial(shown, opening)):
            return Reproduction(header + opening + found.script, True, found.output)
    return Reproduction(header + drafts[-1][0] if drafts else None)


def _resolved(engine: Engine, request: Request) -> Request:
    route = request.route
    return (
        request if route.device else request._replace(route=engine.catalogue(route).resolve(route))
    )


def _plainest(script: str, failure: Verdict, edits: _Edits, shown: _Shown) -> _Run | None:
    """Returns the plainest form of a script that shows the failure."""
    can_edit = not failure.route.device and script.count("\n") <= _LONGEST_TO_SHORTEN
    if can_edit and failure.ending is Failed.HUNG:  # each try takes the whole time-out
        plain = _edited(script, [*edits.exact, without_helpers])
        if plain and (output := shown(plain)):
            return _Run(plain, output)
        can_edit = False
    if not (output := shown(script)):
        return None
    best = _Run(script, output)
    if not can_edit:
        return best
    best = _reworded(_shortened(best, edits.exact, shown), edits.rewording, shown)
    best = _shortened(best, [without_idle_circuits, without_helpers], shown)
    if failure.ending is Failed.CRASHED:
        return _shortened(best, [partial(ending_at_its_error, best.output)], shown)
    return _reworded(best, [showing_the_state], shown)


def _edits_for(failure: Verdict, reads_bits: bool, printed: Callable[[str], str]) -> _Edits:
    route, edits = failure.route, list[_Edit]()
    original = failure.ran.original_for(route)
    if original and original.path and not users_code_in(route):
        edits.append(partial(with_code_of, original.path, original.name))
    # What is made of a guilty step's output must follow its mending.
    if len(route.steps) < 2 or failure.place.part == route.steps[-1].name:
        for helper in style_of(route.sdk).preparing:
            edits.append(partial(with_value_written_out, helper, writer_of(route.sdk), printed))
    idioms = _idioms_for(failure, reads_bits)
    return _Edits(
        [*edits, without_idle_circuits, *(each.applied for each in idioms if not each.rewords)],
        [each.applied for each in idioms if each.rewords],
    )


def _idioms_for(failure: Verdict, reads_bits: bool) -> list[Idiom]:
    route, stage = failure.route, failure.place.stage
    is_sampler = stage == "simulate" and failure.oracle and failure.oracle.judges_the_call
    keeps_measurements = reads_bits or is_sampler or not is_static(failure.ran.circuit)
    sdks = [route.sdk]
    if stage == "export":
        sdks.append(READER_SDK)
    if route.conversion:
        sdks.append(dict(route.conversion.options)["to"])
    idioms = [each for sdk in dict.fromkeys(sdks) for each in style_of(sdk).idiom]
    return [
        each
        for each in (*_FOR_EVERY_SDK, *idioms)
        if not (each.drops_measurements and keeps_measurements)
        if not each.stages or stage in each.stages
    ]


def _edited(script: str, edits: Sequence[_Edit]) -> str | None:
    """Returns the tidy script after these edits, or None if they leave no valid Python."""
    try:
        script = with_imports_first(script)
        for edit in edits:
            script = edit(script)
        return tidied(script)
    except (SyntaxError, RecursionError):
        return None


def _shortened(start: _Run, edits: Sequence[_Edit], shown: _Shown) -> _Run:
    """Shortens the script by all the edits if it prints the same, or else by each that does."""
    best, refused = start, set[str]()

    def holds(chosen: Sequence[_Edit]) -> bool:
        nonlocal best
        draft = _edited(start.script, chosen)
        if draft is None or draft in refused:
            return False
        again = best.output if draft == best.script else shown(draft)
        if again is None or _gist(again) != _gist(start.output):
            refused.add(draft)
            return False
        best = _Run(draft, again)
        return True

    if not holds(edits) and holds([]):
        kept = list[_Edit]()
        for edit in edits:
            if holds([*kept, edit]):
                kept.append(edit)
    return best


def _reworded(best: _Run, edits: Sequence[_Edit], shown: _Shown) -> _Run:
    """Makes each edit after which the script still shows the failure, in whichever words."""
    for edit in edits:
        draft = edit(best.script) != best.script and _edited(best.script, [edit])
        if draft and (output := shown(draft)):
            best = _Run(draft, output)
    return best


def _gist(output: str) -> str:
    return _INCIDENTAL.sub("", output)


def _run(engine: Engine, script: str, verdict: Verdict) -> ScriptEnd:
    route = verdict.route
    has_users_code = bool(verdict.ran.original_for(route) or users_code_in(route) or route.device)
    return engine.pool.run_script(route.installation, script, has_users_code)


def _output_if_shown(engine: Engine, script: str, verdict: Verdict) -> str | None:
    status, output = _run(engine, script, verdict)
    output = re.sub(r"^\S+:\d+: \w*Warning: .*\n(  .*\n)?", "", output, flags=re.M)
    output = re.sub(r"^stack backtrace:\n( .*\n)+(note: .*\n)?", "", output, flags=re.M)  # Rust's
    # Any error of the script's own exits with 1 too, so the status alone proves nothing.
    assert verdict.oracle
    if status != 1 or not all(sign in _gist(output) for sign in verdict.oracle.signs(verdict)):
        return None
    return with_short_paths(output)[-_LONGEST_OUTPUT:]


def with_short_paths(output: str) -> str:
    """Returns a script's output without the folders in which its SDK was installed or built."""
    output = re.sub(
        r'File "[^"]*/(?:site-packages/|python3\.\d+/|(?=reproduce\.py"))', 'File "', output
    )
    return re.sub(r"(?<=[ (])/[^\s:]*/(?=[^/\s]+/src/[^\s:]+\.(?:rs|cpp)\b)", "", output)
