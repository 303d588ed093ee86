"""This module keeps the findings that the base lacks, grouped by the lines that they run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from qdiff.commands.changes.statements import Statement, as_places, scopes_around
from qdiff.results.finding import Finding, rank
from qdiff.triage.description import id_on
from qdiff.workers import Installation, Pool, parse_route
from qdiff.workers.scripts import ScriptEnd
from qdiff_adapters import watched_lines

_RAN = "the watched statements that ran:"
_ERROR = re.compile(r"^[\w.]+(?:Error|Exception)\b[^\d\n]*", re.MULTILINE)
# A new process, since the one that runs scripts has loaded the SDK unmarked.
_WATCHING = """\
import subprocess, sys
PROGRAM = '''
import importlib, runpy, sys
watched = runpy.run_path(sys.argv[1])
watched["start"]()
importlib.import_module(sys.argv[2])
watched["take"]()
sys.argv[1:] = []
try:
    exec(sys.stdin.read(), {{"__name__": "__main__", "__file__": ""}})
finally:
    print({mark!r}, *watched["take"]())
'''
subprocess.run([sys.executable, "-c", PROGRAM, {module!r}, {sdk!r}], input={script!r}, text=True)
"""


def causes_of(
    findings: Sequence[Finding], pool: Pool, base: str | None, watched: Sequence[Statement]
) -> list[Finding]:
    """Returns one finding for each set of changed lines, as a user of the checkout would name it.

    An unconfirmed finding is kept only if there is no confirmed one.
    """
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in findings:
        new = parse_route(finding.backend).installation
        if finding.confirmed and finding.script:
            if base and _fails_alike(
                pool.run_script(new._replace(release=base), finding.script, False), finding
            ):
                continue
            finding = replace(
                finding, changed_lines=tuple(_lines_run(pool, new, finding.script, watched))
            )
        key = finding.changed_lines or (finding.id,)
        groups.setdefault(key, []).append(_on_the_checkout(finding, new))
    causes = sorted(map(_as_one, groups.values()), key=rank)
    return [each for each in causes if each.confirmed] or causes


def _fails_alike(on_base: ScriptEnd, finding: Finding) -> bool:
    """Says whether the script ends in the same error, up to its first figure."""
    errors = (_ERROR.findall(each)[-1:] for each in (on_base.output, finding.output))
    return on_base.status != 0 and next(errors) == next(errors)


def _lines_run(
    pool: Pool, new: Installation, script: str, watched: Sequence[Statement]
) -> Iterator[str]:
    sdk = new.manifest.import_name
    program = _WATCHING.format(mark=_RAN, module=watched_lines.__file__, sdk=sdk, script=script)
    printed = re.search(f"{_RAN}(.*)", pool.run_script(new, program, False).output)
    ran = [watched[int(number)] for number in printed[1].split()] if printed else []
    scopes = scopes_around(ran)
    # Where a line runs on loading, or was deleted, the functions around it have to stand for it.
    near = (e for e in watched if e.is_changed and (e.file, e.scope) in scopes)
    yield from as_places([e for e in ran if e.is_changed] or near)


def _on_the_checkout(finding: Finding, new: Installation) -> Finding:
    """Returns the finding without the path of the build, which is of no use to its reader."""
    plain = partial(re.sub, re.escape(f"{new.sdk}@{new.release}"), new.sdk)
    return replace(
        finding,
        id=finding.id.removesuffix(id_on(new.release, "")),
        backend=plain(finding.backend),
        routes=tuple(map(plain, finding.routes)),
    )


def _as_one(findings: Sequence[Finding]) -> Finding:
    best = min(findings, key=lambda each: (each.is_unconfirmed, each.size, rank(each)))
    routes = tuple(dict.fromkeys(route for each in findings for route in each.routes))
    return replace(best, count=sum(each.count for each in findings), routes=routes)
