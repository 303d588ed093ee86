"""This module takes observables as users give them: text, a file, or an SDK's own object."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qdiff._errors import UsageError
from qdiff._files import read_text
from qdiff.ir.observables import ObservableError, Summand, collected, parse
from qdiff.qasm import QasmError
from qdiff_adapters.circuit import Observable
from qdiff_adapters.protocol import LabelledSum


@dataclass(frozen=True)
class GivenObservable:
    """This is an observable as the user gave it, before it is placed on a circuit's qubits."""

    name: str  # in errors
    form: str | LabelledSum

    def on(self, num_qubits: int | None, labels: Sequence[str] = ()) -> Observable:
        """Returns the observable on a circuit's qubits, whose SDK's own labels are `labels`.

        Raises QasmError.
        """
        try:
            if isinstance(self.form, str):
                return parse(self.form, num_qubits)
            places = {label: place for place, label in enumerate(labels)}
            summands = (
                Summand(complex(*weight), tuple((_place(q, places), p) for q, p in factors))
                for weight, factors in self.form
            )
            return collected(summands, num_qubits)
        except ObservableError as error:
            if not isinstance(self.form, str):
                raise QasmError(f"{self.name}: {error}") from None
            before = self.form[: error.offset].split("\n")
            line = self.form.split("\n")[len(before) - 1]
            raise QasmError(str(error), self.name, len(before), len(before[-1]) + 1, line) from None


def _place(label: str, places: dict[str, int]) -> int:
    number = None if places else re.fullmatch(r"(\d+)|q\((\d+)\)", label)
    if label not in places and not number:
        raise ObservableError(f"the circuit has no qubit {label}")
    return int(number[1] or number[2]) if number else places[label]


def given_observables(given: Any) -> tuple[GivenObservable, ...]:
    """Returns the observables in `given`, which is one or a list of them. Raises UsageError."""
    listed = given if isinstance(given, list | tuple) else [] if given is None else [given]
    return tuple(_given(each, f"observable {number}") for number, each in enumerate(listed, 1))


def _given(value: Any, name: str) -> GivenObservable:
    if isinstance(value, str) and (value[:1] == "@" or os.path.isfile(value)):
        value = Path(value.removeprefix("@"))
    if isinstance(value, os.PathLike):
        name, value = os.fspath(value), read_text(Path(value))
    if not isinstance(value, str):
        from qdiff_adapters.observables import labelled_sum

        try:
            return GivenObservable(name, labelled_sum(value))
        except ValueError as error:
            raise UsageError(f"{name}: {error}") from None
    made = GivenObservable(name, value)
    try:
        made.on(None)
    except QasmError as error:
        place = f"{name}:{error.line}:{error.column}"
        raise UsageError(f"{place}: {error.message}\n{error.excerpt()}") from None
    return made
