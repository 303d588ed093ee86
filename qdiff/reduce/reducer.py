"""The reducer tries the simpler forms that its passes offer, until none is taken."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Problem(Protocol[T]):
    """A problem is a predicate, with the simplest form for which it has held so far."""

    @property
    def simplest(self) -> T:
        """This is the last form that was taken, in the problem's own spelling."""

    def takes(self, form: T) -> bool:
        """Says whether the predicate holds for the form, which then becomes the simplest."""


def reduce(problem: Problem[T], passes: Sequence[Callable[[T], Iterable[T]]]) -> None:
    """Goes through the passes again and again, until a whole round brings nothing."""
    has_progressed = True
    while has_progressed:
        has_progressed = False
        for simpler_forms in passes:
            has_progressed |= _exhaust(problem, simpler_forms)


def _exhaust(problem: Problem[T], simpler_forms: Callable[[T], Iterable[T]]) -> bool:
    """Says whether a form was taken. After each one, the pass goes on from the same position."""
    position, has_progressed = 0, False
    while True:
        for index, form in enumerate(simpler_forms(problem.simplest)):
            if index >= position and problem.takes(form):
                position, has_progressed = index, True
                break
        else:
            return has_progressed
