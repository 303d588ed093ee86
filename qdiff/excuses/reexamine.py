"""Some excuses must see how the route does on a related case."""

from __future__ import annotations

from typing import Protocol

from qdiff.checks import Case, Oracle, Plan, Verdict


class Reexamine(Protocol):
    """This plans the check of another case on the same route, with none of those excuses."""

    def __call__(self, case: Case, oracle: Oracle | None = None) -> Plan[Verdict]:
        """Plans the case's check. Without an oracle, it asks what was asked of the first case."""
