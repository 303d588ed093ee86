"""Two functions, such as QNodes, are equivalent only if they also return the same values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from qdiff.equiv.conclusion import Conclusion
from qdiff.equiv.question import Question
from qdiff.inputs.listing import Listing
from qdiff.ir.compact import split_final_measurements
from qdiff.results.status import Held
from qdiff_adapters.returned_values import Returned

_READOUTS = ("probs", "sample", "counts")
_ROUNDING = 1e-10
_ALONE = "--compare states or --compare outcomes compares the circuits alone"


class _Value(NamedTuple):
    """This is a returned value as a function of the output bits, or else of the state."""

    form: tuple[object, ...]
    terms: Mapping[frozenset[tuple[int, str]], float]  # of its observable
    is_of_state: bool


def with_returned(
    question: Question,
    answers: Sequence[Conclusion],
    listings: Sequence[Listing],
    is_forced: bool = False,
    has_layout: bool = False,
) -> tuple[Question, list[Conclusion]]:
    """Takes back each answer of no difference that does not cover what the functions return."""
    if is_forced or len(listings) == 1 or not all(each.returned for each in listings):
        for each in listings:
            if each.returned:
                question = question.noting(f"What {each.name} returns was not compared.")
        return question, list(answers)
    if not (gap := _gap(question, *listings, has_layout=has_layout)):
        return question, list(answers)
    message = f"no difference was found between the circuits, but {gap}; {_ALONE}"
    return question, [
        Conclusion("inconclusive", each.method, message, backend=each.backend)
        if isinstance(each.ending, Held)
        else each
        for each in answers
    ]


def _gap(question: Question, *listings: Listing, has_layout: bool) -> str:
    """Returns why equivalent circuits may still give other values, if there is a reason."""
    first, second = listings
    if len(first.returned) != len(second.returned):
        return f"A returns {len(first.returned)} and B {len(second.returned)} values"
    for ours, theirs in zip(first.returned, second.returned, strict=True):
        one, other = _value(ours, first), _value(theirs, second)
        if not (one and other):
            return f"{ours.label} cannot be compared: {(theirs if one else ours).obstacle}"
        if one.form != other.form or any(
            abs(one.terms.get(word, 0) - other.terms.get(word, 0)) > _ROUNDING
            for word in {*one.terms, *other.terms}
        ):
            return f"{ours.label} measures another thing in B than in A"
        is_moved = has_layout or _final_bits(first) != _final_bits(second)
        if one.is_of_state and (question.kind == "outcomes" or is_moved):
            return f"{ours.label} depends on more than what was compared"
    return ""


def _final_bits(listing: Listing) -> dict[int, int]:
    final, outputs = split_final_measurements(listing.circuit)[1], listing.circuit.output_bits
    return {each.qubit: each.bit for each in final if each.bit in outputs}


def _value(value: Returned, listing: Listing) -> _Value | None:
    """Returns None if the value's meaning is not known in full."""
    is_readout = value.kind in _READOUTS and value.observable is None
    if value.obstacle:
        is_whole = is_readout and len(listing.returned) == 1 and value.readouts is None
        if value.is_implied and is_whole and listing.circuit.output_bits:
            return _Value((value.kind, tuple(listing.circuit.output_bits)), {}, False)
        if not (value.is_implied and value.observable):
            return None
    words = [(weight, [*zip(on, e, strict=True)]) for weight, e, on in value.observable or ()]
    # The order of the qubits means nothing to an observable, but for its probabilities.
    ordered = value.qubits if value.observable is None or value.kind == "probs" else ()
    qubits = {*ordered, *(qubit for _, word in words for qubit, _ in word)}
    is_diagonal = all(letter == "Z" for _, word in words for _, letter in word)
    bits = dict(enumerate(value.bits)) or _final_bits(listing)
    is_of_bits = (is_readout or (bool(words) and is_diagonal)) and qubits <= bits.keys()
    place = bits if is_of_bits else {qubit: qubit for qubit in qubits}
    terms: dict[frozenset[tuple[int, str]], float] = defaultdict(float)
    for weight, word in words:
        terms[frozenset((place[qubit], letter) for qubit, letter in word)] += weight
    form = value.kind, tuple(place[qubit] for qubit in ordered)
    return _Value(
        form if is_of_bits else (*form, value.split, value.log_base), terms, not is_of_bits
    )
