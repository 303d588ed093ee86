"""A task is what an oracle is asked about: one case on one route."""

from __future__ import annotations

from typing import Any, NamedTuple

from qdiff.checks.answer import Request
from qdiff.checks.case import Case
from qdiff.config.options import Options
from qdiff.workers import Catalogue, Route
from qdiff_adapters.protocol import Query


class Task(NamedTuple):
    """A task is a case on a route, with the run's options and the catalogue of the route's SDK."""

    case: Case
    route: Route
    options: Options
    catalogue: Catalogue

    def of(self, case: Case) -> Task:
        """Returns the task with another case."""
        return self._replace(case=case)

    def on(self, route: Route) -> Task:
        """Returns the task on another route of the same installation. Raises SpecError."""
        return self._replace(route=self.catalogue.resolve(route))

    def using(self, **changes: Any) -> Task:
        """Returns the task with these options changed."""
        return self._replace(options=self.options.using(**changes))

    def request(self, query: Query) -> Request:
        """Returns the request that puts the query about this case to this route."""
        return Request(self.case, self.route, query)
