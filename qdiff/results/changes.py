"""This module says what it means when a circuit's status on a route is not what it was."""

from __future__ import annotations

from collections.abc import Set

from qdiff.results.model import Change, ChangeKind, Result
from qdiff.results.status import FAILURES, RUN_TROUBLES, SUCCESSES


def route_of(backend: object, variant: str | None) -> str:
    """Returns the name under which a result is compared with an earlier one.

    A route's laws count apart, or a broken inverse would hide what the simulator does next.
    """
    return f"{backend} ({variant})" if variant else str(backend)


def is_on(installation: object, route: str) -> bool:
    """Says whether the route is of the installation's release, whatever else either needs."""
    name = str(installation).partition("+")[0]
    return route == name or route.startswith((f"{name}:", f"{name}+", f"{name} ("))


def kind_of_change(before: str | None, after: str) -> ChangeKind | None:
    """Returns the kind of change between two statuses, or None if there is nothing to tell."""
    if after in FAILURES:
        # A loud failure that turns silent has got worse.
        turned_silent = after == "differ" and before != "differ"
        return "unchanged" if before in FAILURES and not turned_silent else "regression"
    if before in FAILURES:
        return "fix" if after in (*SUCCESSES, "unsupported") else "lost"
    if before is None or before == after:
        return None
    if after == "agree" or (after in SUCCESSES and before not in SUCCESSES):
        return "gained"
    return "lost" if before in SUCCESSES else None


def change_of(
    circuit: str, route: str, before: str | None, result: Result, known: Set[str] = frozenset()
) -> Change | None:
    """Returns the change, if any. A failure may take another form if all its causes are `known`."""
    kind, message = kind_of_change(before, result.status), result.message
    if kind is None:
        return None
    is_known = before == result.status and result.findings and known >= set(result.findings)
    if result.intermittent and result.findings and known >= set(result.findings):
        kind = "unchanged"  # it may have held before by chance
    elif result.novelty == "second fault":
        kind, message = "regression", f"it also fails where it did not: {message}"
    elif result.novelty and not is_known:
        kind, message = "regression", f"it fails in another way: {message}"
    is_lost = before in SUCCESSES and not result.is_judged and result.reason not in RUN_TROUBLES
    is_worse = kind == "regression" or is_lost
    return Change(kind, circuit, route, before, result.status, message, result.findings, is_worse)
