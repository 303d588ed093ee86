"""The cache keeps the results of cells, so that a rerun pays only for what has changed.

A cell is one circuit on one route. A stale hit would be a false pass, so a cell is kept only if
its key holds all that decides it. docs/regression.md lists what is never kept.
"""

from __future__ import annotations

import contextlib
import hashlib
import weakref
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec
import numpy as np

from qdiff._files import cache_folder
from qdiff.checks import Task
from qdiff.config.options import ConfigFile, Installations, Options, UserCode
from qdiff.plan.choices import Choices, PickedChoices
from qdiff.results.finding import Finding
from qdiff.results.finding_index import FindingIndex
from qdiff.results.model import Result
from qdiff.results.status import Untested
from qdiff.run.identity import Identities
from qdiff.run.store import Store
from qdiff.workers import Pool, Route
from qdiff.workers.user_pass import users_code_in
from qdiff_adapters.conversion_messages import CONVERT

# Any other reason for no verdict may be the machine's, or the moment's.
_LASTING = (None, Untested.REFUSED, Untested.ILLEGAL_TEXT, Untested.NOT_APPLICABLE)
# A larger run holds each test on shots to a smaller p-value, and so sees a little less. A cell
# serves a run of this share of the size of its own, or any larger one.
_LEAST_SIZE = 0.5

_IDENTITIES: weakref.WeakKeyDictionary[Pool, Identities] = weakref.WeakKeyDictionary()


class Cell(msgspec.Struct, omit_defaults=True):
    """This is what is kept of a cell: its results, and the known findings of any that failed."""

    results: list[Result]
    comparisons: int
    findings: list[Finding] = []


class Lookup(msgspec.Struct):
    """This is what the cache has of one circuit on one installation, and what is left to run."""

    choices: Choices
    routes: Sequence[Route] = ()  # all of them, in order
    hits: Sequence[Cell] = ()
    misses: Mapping[str, bytes] = {}  # the key of each route that is to be kept


class Cache:
    """A cache serves one run. Any thread may use it."""

    def __init__(self, pool: Pool, options: Options) -> None:
        self._pool, self._options = pool, options
        self._identities = _IDENTITIES.setdefault(pool, Identities())
        self._store = Store(cache_folder() / "results.sqlite")
        apart = {"file": ConfigFile(), "installations": Installations(), "user_code": UserCode()}
        self._deciding = ascii(options.using(backends=(), jobs=None, comparisons=1, **apart))

    def look_up(self, task: Task, choices: Choices, explains_all: bool) -> Lookup:
        """Returns the kept cells of a case, whose `task` has the installation's plain route.

        Failures are taken only if the run `explains_all`, as the run did that kept them.
        """
        case, options = task.case, self._options
        # A user's object runs code. Votes and variants make one route's results rest on another's.
        if not (options.effort.caches and case.program and not case.native):
            return Lookup(choices)
        if options.asked.variants or not case.expected(options):
            return Lookup(choices)
        identity = self._identities.of(task.route.installation, self._pool)
        if identity is None:
            return Lookup(choices)
        picks = choices.picks_for(task)
        routes = list(dict.fromkeys([*picks.routes, *picks.observing]))
        # Which routes are asked for the user's values depends on how the others did.
        together = picks.observing if case.asked else ()
        circuit = case.text, case.written.digest, case.circuit.digest, case.trainable
        common = hashlib.blake2b(identity + ascii((self._deciding, circuit)).encode()).digest()
        keys = {}
        for route in routes:
            if route not in together and not _runs_users_code(route, task):
                brief = route in picks.brief and (True, picks.spares_shots)
                marks = (route in e for e in (choices.named, picks.observing, picks.unrepeated))
                how = str(route), *marks, brief
                keys[route] = hashlib.blake2b(common + ascii(how).encode(), digest_size=20).digest()
        stored = self._store.get(list(keys.values()))
        cells = {route: self._usable(stored.get(key), explains_all) for route, key in keys.items()}
        hits = {route: cell for route, cell in cells.items() if cell}
        rest = PickedChoices(choices.named, picks=picks.without(hits))
        misses = {str(route): key for route, key in keys.items() if route not in hits}
        return Lookup(rest, routes, list(hits.values()), misses)

    def keep(
        self,
        misses: Mapping[str, bytes],
        results: Sequence[Result],
        findings: FindingIndex,
        explains_all: bool,
    ) -> None:
        """Keeps each of these cells whose results would be the same another time."""
        by_route: dict[str, list[Result]] = defaultdict(list)
        for result in results:
            by_route[result.backend].append(result)
        values = {}
        for route, key in misses.items():
            own = by_route[route]
            causes = [findings[name] for name in dict.fromkeys(n for e in own for n in e.findings)]
            are_known = all(each.known and self._keeps_failures(explains_all) for each in causes)
            if own and are_known and all(map(_is_lasting, own)):
                cell = Cell(own, self._options.effort.comparisons, causes)
                with contextlib.suppress(TypeError, UnicodeError, OverflowError):
                    values[key] = msgspec.msgpack.encode(cell, enc_hook=_plain_number)
        if values:
            self._store.put(values)

    def _usable(self, value: bytes | None, explains_all: bool) -> Cell | None:
        try:
            cell = msgspec.msgpack.decode(value, type=Cell) if value else None
        except msgspec.DecodeError:
            return None
        if not cell or self._options.effort.comparisons < _LEAST_SIZE * cell.comparisons:
            return None
        return cell if not cell.findings or self._keeps_failures(explains_all) else None

    def _keeps_failures(self, explains_all: bool) -> bool:
        """A baseline and the user's own known issues are in no key, and both bear on a failure."""
        return explains_all and not (self._options.known_files or self._options.file.known_tables)


def restored(cell: Cell, name: str, findings: FindingIndex) -> list[Result]:
    """Returns a kept cell's results, and enters its findings as met in the circuit of that name."""
    for finding in cell.findings:
        findings.describe(replace(finding, origin=name))
    for result in cell.results:
        for each in result.findings:
            findings.count(each, [result.backend])
    return cell.results


def _plain_number(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(type(value))


def _is_lasting(result: Result) -> bool:
    if result.has_failed:
        return bool(result.findings) and result.status != "timeout"
    return result.reason in _LASTING


def _runs_users_code(route: Route, task: Task) -> bool:
    """Says whether a step is the user's, or has an option that is, as a device is."""
    options = ((task.catalogue.steps[e.name], *pair) for e in route.steps for pair in e.options)
    devices = task.options.file.devices
    return bool(users_code_in(route) or route.onward) or any(
        value not in offer.options[name] or value in devices
        for offer, name, value in options
        if offer.name != CONVERT
    )
