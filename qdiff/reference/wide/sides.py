"""These types hold two circuits as they are compared, and what a comparison says."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qdiff.ir.observables import spell
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.cones import Start
from qdiff_adapters.circuit import Factors, Term


@dataclass(frozen=True)
class Side:
    """A side is one of two circuits that are compared. Qubits that are no input start at |0>."""

    circuit: WideCircuit
    inputs: Sequence[int]
    ends: Sequence[int] | None = None  # for states: where each of the compared qubits ends
    bits: Sequence[int | None] = ()  # for outcomes

    @property
    def observables(self) -> list[Factors]:
        """Returns the observables whose images at the start decide all that is compared."""
        if self.ends is None:
            return self.circuit.readings(self.bits)
        return [((qubit, letter),) for qubit in self.ends for letter in "ZX"]

    def start(self, letters: str) -> Start:
        return dict(zip(self.inputs, letters, strict=True))


class Difference(NamedTuple):
    """A difference is an input on which two circuits differ, and by how much."""

    letters: str  # of each input's state, the first input's first
    message: str
    gap: float
    # What shows it on the first circuit, if one observable does, and its value there.
    factors: Factors | None = None
    value: float = 0.0
    # What the message is about, and its value in each circuit, if it is about one quantity.
    figures: tuple[str, float, float] | None = None


class Judgement(NamedTuple):
    """A judgement is what one method found when it compared two circuits."""

    method: str
    difference: Difference | None = None
    unseen: str = ""  # what it could not see. If nothing, an agreement is a proof.
    misses_only_other_inputs: bool = False

    @property
    def settles_zeros(self) -> bool:
        """This says whether an agreement leaves nothing unseen on the input |0...0>."""
        return not self.unseen or self.misses_only_other_inputs


def difference_of(
    side: Side, letters: str, factors: Factors, ours: float, theirs: float
) -> Difference:
    name = spell((Term(1.0, factors[:8]),)) + (" ..." if len(factors) > 8 else "")
    ours, theirs = (round(each, 9) + 0.0 for each in (ours, theirs))
    figures = f"<{name}>", ours, theirs
    if side.ends is None:
        bits = [place for place, each in enumerate(side.observables) if each and each[0] in factors]
        listed = ", ".join(map(str, bits[:8])) + (", ..." if len(bits) > 8 else "")
        what = f"an odd parity of the bits {listed}" if bits[1:] else f"a 1 in bit {listed}"
        figures = f"the chance of {what}", (1 - ours) / 2, (1 - theirs) / 2
    message = "{} is {:.6g}, but comes out as {:.6g}".format(*figures)
    return Difference(letters, message, abs(ours - theirs), factors, ours, figures)
