"""This module finds the products of a Clifford circuit's observables that its inputs decide."""

from __future__ import annotations

from collections.abc import Sequence

import stim

from qdiff.reference.wide.cones import bits_in, string_of
from qdiff.reference.wide.rotations import RotationForm, masks_of
from qdiff_adapters.circuit import Factors


class Parities:
    """These are the products of observables that the inputs decide. Any other has mean 0.

    A product is a mask over the observables. With no input and Z on each bit's qubit, these are the
    equations of the space of outcomes.
    """

    def __init__(
        self, form: RotationForm, observables: Sequence[Factors], inputs: Sequence[int]
    ) -> None:
        width = len(form.back)
        self._images = [form.back(string_of(each, width)) for each in observables]
        self._inputs = inputs
        self._zeroed = (1 << width) - 1 - sum(1 << qubit for qubit in inputs)
        self.decided: list[int] = []  # a basis
        pivots: dict[int, tuple[int, int]] = {}
        for number, image in enumerate(self._images):
            flips, product = masks_of(image)[0] & self._zeroed, 1 << number
            while flips and (pivot := pivots.get(flips.bit_length())):
                flips, product = flips ^ pivot[0], product ^ pivot[1]
            if flips:
                pivots[flips.bit_length()] = flips, product
            else:
                self.decided.append(product)

    def image(self, product: int) -> tuple[complex, tuple[int, ...]] | None:
        """Returns a product's sign, and its Pauli on each input as Stim numbers them.

        It returns None if the product is not decided.
        """
        string = stim.PauliString(len(self._images[0]))
        for number in bits_in(product):
            string *= self._images[number]
        if masks_of(string)[0] & self._zeroed:
            return None
        paulis = list(string)
        return string.sign, tuple(paulis[qubit] for qubit in self._inputs)
