"""An outcome that a user's test rules out must never occur."""

from qdiff.checks import Oracle


class ForbiddenOutcome(Oracle):
    """This oracle objects to the answer that `Stated` asked for, if such an outcome is in it."""

    name = "forbidden outcome"
