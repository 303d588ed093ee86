"""Finds the release in which a failure came or went."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from packaging.version import InvalidVersion, Version

from qdiff._errors import UsageError
from qdiff.config.options import Options
from qdiff.engine.engine import Engine, Tell
from qdiff.envs import list_releases
from qdiff.oracles import Case
from qdiff.results.model import Boundary, CircuitReport
from qdiff.results.status import SUCCESSES
from qdiff.workers import Route, SpecError, Unavailable, parse_route

_PASSING = (*SUCCESSES, "unsupported")


def releases_between(sdk: str, good: str, bad: str) -> list[str]:
    """From the good one to the bad one, whichever is the older."""
    try:
        low, high = sorted(map(Version, (good, bad)))
        between = [each for each in list_releases(sdk) if low < Version(each) < high]
    except InvalidVersion:
        raise UsageError("--good and --bad each take a release's version, such as 2.4.0") from None
    except Unavailable as error:
        raise UsageError(str(error)) from None
    return [good, *(between if Version(good) == low else reversed(between)), bad]


def boundaries(
    options: Options, tell: Tell, case: Case, circuit: CircuitReport, releases: Sequence[str]
) -> Iterator[Boundary]:
    """One for each finding of the bad release: two faults may have come at different times."""
    routes: dict[str, Route] = {}
    for result in sorted(circuit.results, key=lambda each: len(each.backend)):
        route = parse_route(result.backend)
        if route.release == releases[-1]:
            routes = dict.fromkeys(result.findings, route) | routes
    for finding, route in routes.items():
        good, bad, skipped = search(releases, _prober(options, tell, case, route))
        name = str(replace(route, release=None))
        if Version(good) < Version(bad):
            yield Boundary(finding, name, "first bad", bad, good, skipped)
        else:
            yield Boundary(finding, name, "first fixed", good, bad, skipped)


def search(
    releases: Sequence[str], fails: Callable[[str], bool | None]
) -> tuple[str, str, list[str]]:
    """The first passes and the last fails. Gives the nearest such pair, and those between them.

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


def _prober(options: Options, tell: Tell, case: Case, route: Route) -> Callable[[str], bool | None]:
    def fails(release: str) -> bool | None:
        probe = replace(route, release=release)
        # An engine of its own, or every release that was tried would keep a worker.
        with Engine(1, tell) as engine:
            try:
                verdict = engine.examine(case, probe, options)
            except (Unavailable, SpecError) as error:
                tell(f"skipping {release}: {error}")
                return None
            if verdict.status == "agree" and options.deep and not probe.steps:
                verdict = engine.examine_laws(case, probe, options) or verdict
        tell(f"{probe}: {verdict.status}")
        return verdict.failed if verdict.failed or verdict.status in _PASSING else None

    return fails
