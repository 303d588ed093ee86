"""This module finds the release in which a failure came or went."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from packaging.version import InvalidVersion, Version

from qdiff._errors import UsageError
from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine, Tell
from qdiff.envs import list_releases
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.oracles.meaning import MEANING
from qdiff.plan import examine, examine_laws
from qdiff.qasm import QasmError
from qdiff.results.model import Boundary, CircuitReport
from qdiff.results.status import SUCCESSES
from qdiff.run import Run
from qdiff.workers import Route, SpecError, Unavailable, parse_route

_PASSING = (*SUCCESSES, "unsupported")


def releases_between(sdk: str, good: str, bad: str) -> list[str]:
    """Returns the releases from the good one to the bad one, whichever is the older."""
    try:
        low, high = sorted(map(Version, (good, bad)))
        between = [each for each in list_releases(sdk) if low < Version(each) < high]
    except InvalidVersion:
        raise UsageError("--good and --bad each take a release's version, such as 2.4.0") from None
    except Unavailable as error:
        raise UsageError(str(error)) from None
    return [good, *(between if Version(good) == low else reversed(between)), bad]


def boundaries(
    run: Run, given: Input, circuit: CircuitReport, releases: Sequence[str]
) -> Iterator[Boundary]:
    """Yields a boundary for each finding of the bad release, since each may have its own."""
    engine, options = run.engine, run.options
    case = read_case(engine, options, given, run.selection.installations)
    routes: dict[str, Route] = {}
    for result in sorted(circuit.results, key=lambda each: len(each.backend)):
        route = parse_route(result.backend)
        if route.release == releases[-1]:
            routes = dict.fromkeys(result.findings, route) | routes
    for finding, route in routes.items():
        is_of_meaning = run.findings[finding].oracle == MEANING.name
        probe = _prober(options, engine.tell, given, case, route, is_of_meaning)
        good, bad, skipped = search(releases, probe)
        name = str(replace(route, release=None))
        if Version(good) < Version(bad):
            yield Boundary(finding, name, "first bad", bad, good, skipped)
        else:
            yield Boundary(finding, name, "first fixed", good, bad, skipped)


def search(
    releases: Sequence[str], fails: Callable[[str], bool | None]
) -> tuple[str, str, list[str]]:
    """Returns the nearest releases that pass and fail, and those between them that were skipped.

    The first of `releases` passes and the last fails.

    `fails` gives None for a release that cannot be tried.
    """
    left, good, bad = list(releases), 0, len(releases) - 1
    while bad - good > 1:
        middle = (good + bad) // 2
        outcome = fails(left[middle])
        if outcome is None:
            del left[middle]
            bad -= 1
        elif outcome:
            bad = middle
        else:
            good = middle
    skipped = releases[releases.index(left[good]) + 1 : releases.index(left[bad])]
    return left[good], left[bad], list(skipped)


def _prober(
    options: Options, tell: Tell, given: Input, good: Case, route: Route, is_of_meaning: bool
) -> Callable[[str], bool | None]:
    def fails(release: str) -> bool | None:
        probe = replace(route, release=release)
        # An engine of its own, or every release that was tried would keep a worker.
        with Engine(1, tell) as engine:
            try:
                is_made_anew = good.native and not is_of_meaning
                case = (
                    read_case(engine, options, given, [probe.installation])
                    if is_made_anew
                    else good
                )
                task = engine.task(case, probe, options)
                verdict = engine.run(examine(task, MEANING if is_of_meaning else None))
            except (Unavailable, SpecError, QasmError) as error:
                tell(f"skipping {release}: {error}")
                return None
            if verdict.status == "agree" and options.deep and not (probe.steps or is_of_meaning):
                verdict = engine.run(examine_laws(task)) or verdict
        tell(f"{probe}: {verdict.status}")
        return verdict.has_failed if verdict.has_failed or verdict.status in _PASSING else None

    return fails
