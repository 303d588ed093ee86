"""How a case can end on a route. docs/verdicts.md explains each."""

from typing import Literal

Status = Literal[
    "agree", "differ", "crash", "timeout", "unsupported", "limit", "convention", "inconclusive"
]

FAILURES: tuple[Status, ...] = ("differ", "crash", "timeout")
SUCCESSES: tuple[Status, ...] = ("agree", "convention")

# How the message of an inconclusive result begins if the machine, and not the case, is the cause.
INTERRUPTED = "it could not be run: "
