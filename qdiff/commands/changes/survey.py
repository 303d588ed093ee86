"""A survey is a list of leads that between them try every route and gate class of an SDK once."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from qdiff.campaign.choices import Focus
from qdiff.campaign.lane import Lead
from qdiff.commands.changes.difference import Difference
from qdiff.inputs.corpus import corpus_inputs
from qdiff.inputs.files import Input
from qdiff.inputs.specimens import specimens
from qdiff.workers import Catalogue, Route

_ROUTES_A_LEAD = 12
_EVERY_CHECK = Focus(varied=0, shots=1, laws=1, estimates=1)
_OUTCOMES = Focus(varied=0, shots=0, laws=0, estimates=0)


def survey_of(difference: Difference, catalogue: Catalogue) -> list[Lead]:
    """Returns the survey. Routes and classes come first if they bear a name that has changed."""
    names = {_bare(name) for each in difference.watched for name in (each.file.stem, *each.scope)}
    plain = catalogue.routes[0]
    mixed = corpus_inputs(["mixed"])
    named_routes = [each for each in catalogue.routes if _bears_one(names, str(each))]
    classes = specimens(plain.sdk)
    named_classes = [each for each in classes if _bears_one(names, each.name)]
    simulators = [each for each in catalogue.routes if not each.steps]
    texts = [e for e in catalogue.routes if catalogue.imports(e) or catalogue.exports(e)]
    first = _in_turns(
        _leads(mixed, named_routes, _EVERY_CHECK),
        (Lead(each, Focus(laws=1)) for each in named_classes),
    )
    later = _in_turns(
        _leads(mixed, simulators, _OUTCOMES._replace(shots=1, estimates=1)),
        _leads(mixed, catalogue.routes, _OUTCOMES),
        _leads(classes, [plain], _OUTCOMES._replace(laws=1)),
        _leads(
            corpus_inputs(["gate", "language", "modifier", "dynamic"]), [plain, *texts], _OUTCOMES
        ),
    )
    return [*first, *later]


def _leads(inputs: Sequence[Input], routes: Sequence[Route], focus: Focus) -> Iterator[Lead]:
    for given in inputs:
        for start in range(0, len(routes), _ROUTES_A_LEAD):
            yield Lead(given, focus._replace(routes=routes[start : start + _ROUTES_A_LEAD]))


def _in_turns(*sources: Iterable[Lead]) -> Iterator[Lead]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))


def _bare(name: str) -> str:
    return name.replace("_", "").lower()


def _bears_one(names: set[str], text: str) -> bool:
    return any(_bare(word) in names for word in re.findall(r"\w+", text)[1:])
