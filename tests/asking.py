"""An engine with its options, so that a test names only the case and the route."""

from typing import NamedTuple

from qdiff.checks import Request
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.plan import examine, examine_laws
from qdiff_adapters.protocol import Probabilities


class Asker(NamedTuple):
    engine: Engine
    options: Options

    def using(self, **changes):
        return Asker(self.engine, self.options.using(**changes))

    def task(self, case, route):
        return self.engine.task(case, route, self.options)

    def examine(self, case, route, oracle=None):
        return self.engine.run(examine(self.task(case, route), oracle))

    def examine_laws(self, case, route):
        return self.engine.run(examine_laws(self.task(case, route)))

    def send(self, case, route, query, record=None):
        route = self.engine.catalogue(route).resolve(route)
        return self.engine.sender.send(Request(case, route, query, record), self.options)

    def script(self, case, route):
        return self.send(case, route, Probabilities(), "script").reply.script


def counts_of(verdict):
    """Returns the shots that went into a verdict, alone or beside an exact result."""
    return next(
        (each.counts for each in (verdict.detail, *verdict.companions) if each.counts), None
    )
