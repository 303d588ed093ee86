"""This module reads and writes observables, which are sums such as `Z0 - 0.5 X0 X1`."""

from __future__ import annotations

import cmath
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from qdiff_adapters.circuit import Factors, Observable, Term
from qdiff_adapters.protocol import PauliSum

MAX_TERMS = 100_000
_HERMITIAN = 1e-12  # how large a share of the largest weight may be imaginary
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?j?"
_TOKEN = re.compile(
    rf"""(?P<space>[\s*\[\]]+|\#.*)
    |(?P<sign>[-+\u2212])
    |(?P<weight>{_NUMBER}|\(\s*[-+]?{_NUMBER}(?:\s*[-+]\s*{_NUMBER})?\s*\))
    |(?P<factor>[XYZ]\d{{1,9}}(?![\d.])|I\d{{0,9}}(?![\d.]))
    |(?P<other>\w+|.)""",
    re.VERBOSE | re.ASCII,
)


class ObservableError(ValueError):
    """An observable is written wrongly, or is not Hermitian."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset  # in its text


class Summand(NamedTuple):
    """A summand is a term as it was given."""

    weight: complex
    factors: Factors
    offset: int = 0


def parse(text: str, num_qubits: int | None = None) -> Observable:
    """Reads an observable, passing over line ends, brackets, `*` and comments after `#`."""
    return collected(_summands(text), num_qubits)


def _summands(text: str) -> Iterator[Summand]:
    weight, start, sign = complex(1), None, None
    factors: dict[int, str] = {}
    for token in _TOKEN.finditer(text):
        kind, word, at = token.lastgroup, token[0], token.start()
        if kind == "other":
            raise ObservableError(f"expected a weight or a factor such as Z0, not {word!r}", at)
        if kind == "sign":
            if start is not None:
                yield Summand(weight, tuple(factors.items()), start)
                weight, factors, start = 1, {}, None
            weight, sign = weight if word == "+" else -weight, at
        elif kind == "weight":
            if start is not None:
                raise ObservableError(f"expected + or - before {word}", at)
            weight, start = weight * complex("".join(word.split())), at
        elif kind == "factor":
            start = at if start is None else start
            if word[1:] and int(word[1:]) in factors:
                raise ObservableError(f"this term has qubit {int(word[1:])} twice", at)
            if word[1:]:
                factors[int(word[1:])] = word[0]
    if start is None:
        raise ObservableError("expected a term, such as 0.5 X0 Z1", sign or 0)
    yield Summand(weight, tuple(factors.items()), start)


def collected(summands: Iterable[Summand], num_qubits: int | None = None) -> Observable:
    """Returns the sum, or raises ObservableError. Like terms stay apart, for the SDK to add up."""
    terms: list[Term] = []
    imaginary: dict[Factors, tuple[float, int]] = {}
    for weight, given, offset in summands:
        if not (cmath.isfinite(weight) and abs(weight.real) + abs(weight.imag) < 1e100):
            raise ObservableError("this weight is too large", offset)
        if len(terms) == MAX_TERMS:
            raise ObservableError(f"an observable may have up to {MAX_TERMS:,} terms", offset)
        if num_qubits is not None and (last := max(given, default=(-1,))[0]) >= num_qubits:
            raise ObservableError(f"there is no qubit {last}: the last is {num_qubits - 1}", offset)
        factors = tuple(sorted(each for each in given if each[1] != "I"))
        imaginary[factors] = imaginary.get(factors, (0.0,))[0] + weight.imag, offset
        terms.append(Term(weight.real, factors))
    allowed = _HERMITIAN * max((abs(term.weight) for term in terms), default=0.0)
    for factors, (part, offset) in imaginary.items():
        if abs(part) > allowed:
            what = f"the weight of {spell((Term(1.0, factors),))} is not real"
            raise ObservableError(f"the sum is not Hermitian: {what}", offset)
    return tuple(terms) or (Term(0.0, ()),)


def as_pauli_sum(observable: Observable) -> PauliSum:
    """Returns the observable as a query holds it."""
    return [(w, "".join(letter for _, letter in f), [q for q, _ in f]) for w, f in observable]


def spell(observable: Observable) -> str:
    words = []
    for weight, factors in observable:
        words.append("-" if weight < 0 else "+")
        if abs(weight) != 1 or not factors:
            words.append(repr(abs(weight)).removesuffix(".0"))
        words += [f"{letter}{qubit}" for qubit, letter in factors]
    return words[0].removeprefix("+") + " ".join(words[1:])


def label(observable: Observable, number: int) -> str:
    """Returns an observable's text if that is short, and else its number, counted from 1."""
    text = spell(observable[:9])
    return f"<{text}>" if len(text) <= 40 and not observable[9:] else f"<observable {number + 1}>"


def support(observables: Iterable[Observable]) -> list[int]:
    return sorted({qubit for each in observables for term in each for qubit, _ in term.factors})


def norm(observable: Observable) -> float:
    """Returns a bound on the size of the observable's eigenvalues."""
    return sum(abs(term.weight) for term in observable)


def renumbered(observable: Observable, places: Mapping[int, int]) -> Observable:
    return tuple(
        Term(weight, tuple(sorted((places[qubit], letter) for qubit, letter in factors)))
        for weight, factors in observable
    )


def projector(bits: Mapping[int, int]) -> Observable:
    """Returns the projector onto these values of these qubits."""
    terms = [Term(0.5 ** len(bits), ())]
    for qubit, bit in sorted(bits.items()):
        terms += [Term(-w if bit else w, (*factors, (qubit, "Z"))) for w, factors in terms]
    return tuple(terms)


def is_projector(observable: Observable) -> bool:
    bits = {factors[0][0]: int(weight < 0) for weight, factors in observable if len(factors) == 1}
    is_sized = bool(bits) and len(observable) == 2 ** len(bits)
    return is_sized and set(observable) == set(projector(bits))
