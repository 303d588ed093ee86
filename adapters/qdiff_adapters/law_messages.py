"""These messages are about the laws that hold of a call, whatever the circuit means."""

from __future__ import annotations

from typing import NamedTuple

RESULT = "result"  # in `Listings.subject`
LAYOUT_METHODS = "layout's own methods"  # a kind of misfit that is no pass's doing
REPEATED = "run_once"  # the function that a script has for the call


class Repetition(NamedTuple):
    """This query makes a route's last call more than once: its last step's, or its simulator's.

    It is answered by the first `Listings` that differ, or else by two of the call's results.
    """

    is_watched: bool  # one run comes first, around which its inputs are listed
    further_runs: int
    seed: int  # of a simulator
    seconds: float  # for its shots


class Listings(NamedTuple):
    """These spell out an input before and after a call, or two results of the same call."""

    subject: str  # the input's name, or `RESULT`
    first: str
    second: str


class NextSeeds(NamedTuple):
    """This query draws shots from a seed and the next ones, while they come out nearly alike."""

    shots: int
    seed: int
    seconds: float
    most_seeds: int


class SeedsAlike(NamedTuple):
    """This counts the seeds in a row whose tallies were one shot apart at most.

    It is 0 if one outcome has more than three quarters of the first tally.
    """

    count_of_seeds: int
    are_equal: bool = False  # all their tallies
    pairs_from: int | None = None  # if they were equal only two by two, the first pair's first seed


class Collapse(NamedTuple):
    """This query simulates a circuit once, to the end of a measurement of every qubit."""

    seed: int


class RecordedWeight(NamedTuple):
    """This is the probability that the state after a run gives to the outcome that it recorded."""

    probability: float
