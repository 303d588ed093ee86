"""These are the ways in which a check can end. docs/verdicts.md explains each."""

from enum import Enum, StrEnum, auto
from typing import Literal

Status = Literal[
    "agree", "differ", "crash", "timeout", "unsupported", "limit", "convention", "inconclusive"
]

FAILURES: tuple[Status, ...] = ("differ", "crash", "timeout")
SUCCESSES: tuple[Status, ...] = ("agree", "convention")


class Held(Enum):
    """A check ends so when its oracle has judged the answers and found them right."""

    AGREED = auto()
    APPROXIMATED = auto()  # off by more than rounding, as far as a step's documentation allows
    OTHER_READING = auto()  # right under another documented reading of the language


class Failed(Enum):
    """A check ends so when an oracle has found the route at fault."""

    WRONG = auto()
    CRASHED = auto()
    HUNG = auto()


class Untested(StrEnum):
    """A check ends with one of these reasons when nothing was judged. Reports hold the values."""

    REFUSED = "refused"
    ILLEGAL_TEXT = "illegal text"
    NOT_APPLICABLE = "not applicable"
    UNAVAILABLE = "unavailable"
    LIMIT = "limit"
    NO_REFERENCE = "no reference"
    OUT_OF_REACH = "out of reach"
    PARTLY_CHECKED = "partly checked"
    TOO_COARSE = "too coarse"
    UNDECIDED = "undecided"
    UNREADABLE = "unreadable"
    INVALID_CASE = "invalid case"
    NOT_REACHED = "not reached"
    DRY_RUN = "dry run"
    OUTAGE = "outage"
    ADAPTER_FAULT = "adapter fault"
    HOST_FAULT = "fault in qdiff"
    USERS_MISTAKE = "user's mistake"
    INTERRUPTED = "interrupted"


class Excuse(StrEnum):
    """An excuse is the ground on which something that went wrong does not fail the run."""

    TOLERANCE = "tolerance"
    CONVENTION = "convention"
    REFUSAL = "refusal"
    LIMIT = "limit"
    OUTAGE = "outage"
    KNOWN_ISSUE = "known issue"
    NOT_NEW = "not new"  # it is in the baseline, or in the other release
    UNCONFIRMED = "unconfirmed"  # a campaign's finding that no script showed


Ending = Held | Failed | Untested

# These say nothing of the case or of the SDK, so the run itself was not whole.
RUN_TROUBLES = (Untested.INTERRUPTED, Untested.USERS_MISTAKE)

_STATUSES: dict[Ending, Status] = {
    **dict.fromkeys(Untested, "inconclusive"),
    Held.AGREED: "agree",
    Held.APPROXIMATED: "agree",
    Held.OTHER_READING: "convention",
    Failed.WRONG: "differ",
    Failed.CRASHED: "crash",
    Failed.HUNG: "timeout",
    Untested.REFUSED: "unsupported",
    Untested.ILLEGAL_TEXT: "unsupported",
    Untested.NOT_APPLICABLE: "unsupported",
    Untested.UNAVAILABLE: "unsupported",
    Untested.LIMIT: "limit",
}
_EXCUSES: dict[Ending, Excuse] = {
    Held.APPROXIMATED: Excuse.TOLERANCE,
    Held.OTHER_READING: Excuse.CONVENTION,
    Untested.ILLEGAL_TEXT: Excuse.CONVENTION,
    Untested.REFUSED: Excuse.REFUSAL,
    Untested.LIMIT: Excuse.LIMIT,
    Untested.OUTAGE: Excuse.OUTAGE,
}


def status_of(ending: Ending) -> Status:
    """Returns the word by which users know the ending."""
    return _STATUSES[ending]


def excuse_of(ending: Ending) -> Excuse | None:
    """Returns the excuse that brings a check to this ending, if one does."""
    return _EXCUSES.get(ending)
