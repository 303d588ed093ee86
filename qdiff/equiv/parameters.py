"""This module asks a question at several values of the circuits' parameters, and says at which."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from qdiff._errors import InvalidFile
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.equiv.conclusion import Conclusion
from qdiff.equiv.question import Question
from qdiff.inputs.files import Input
from qdiff.inputs.listing import Listing
from qdiff.inputs.params import InputValues
from qdiff.load.listings import read_listings
from qdiff.results.status import Failed, Held

# How far each later set reaches, in units of π. A controlled rotation repeats only after 4π.
_REACHES = (4, 2, 8, 1, 4, 2, 8, 4, 2, 8, 4)

Answered = tuple[Question, list[Conclusion]]


class Point(NamedTuple):
    """These are the circuits at one set of values."""

    listings: Sequence[Listing]
    drawn: str  # the values that were not given


def read_points(inputs: Sequence[Input], options: Options, engine: Engine) -> list[Point]:
    """Reads the circuits once, or at several sets of values if any value is drawn."""
    values = InputValues(options)
    points = [Point(read_listings(inputs, options, engine, values=values), values.drawn)]
    if not values.drawn:
        return points
    again = [
        given if given.original else replace(given, name=listing.name, text=listing.written)
        for given, listing in zip(inputs, points[0].listings, strict=True)
    ]
    for number, reach in enumerate(_REACHES, 2):
        values = InputValues(options, number, reach)
        with contextlib.suppress(InvalidFile):  # such as the root of a negative number
            listings = read_listings(again, options, engine, values=values, is_quiet=True)
            points.append(Point(listings, values.drawn))
    return points


def at_each(points: Sequence[Point], ask: Callable[[Sequence[Listing]], Answered]) -> Answered:
    """Returns the answers at the first point with a fault, or else those that show the least."""
    held: list[Answered] = []
    for point in points:
        question, answers = ask(point.listings)
        kinds = {type(each.ending) for each in answers}
        if Failed in kinds or Held not in kinds:
            note = f"That is at the drawn values {point.drawn}."
            return question.noting(note) if point.drawn else question, answers
        held.append((question, answers))
    question, answers = min(held, key=_strength)
    if points[0].drawn:
        sets = "1 random set" if len(points) == 1 else f"{len(points)} random sets"
        question = replace(question, where=f" at {sets} of parameter values")
    elif any(each.has_parameters for each in points[0].listings):
        question = replace(question, where=" at the given parameter values")
    note = f"That was shown{question.where} only."
    return question.noting(note) if question.where else question, answers


def _strength(answered: Answered) -> tuple[bool, float]:
    question, answers = answered
    return question.kind != "outcomes", min(each.confidence or 0 for each in answers)
