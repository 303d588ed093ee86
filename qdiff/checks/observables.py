"""This module works out what the reference says of a circuit's observables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from qdiff.checks.case import Case
from qdiff.config.options import DENSE_QUBITS, Options
from qdiff.ir import gradient_inputs, observables
from qdiff.ir.compact import renumber, split_final_measurements
from qdiff.ir.matrices import Amplitudes
from qdiff.reference import OutOfReach, expectation_values
from qdiff.reference.expectation_values import Numbers
from qdiff.reference.subsystems import branches_after, purified
from qdiff.reference.wide.circuits import WideCircuit, within_reach
from qdiff_adapters.circuit import Barrier, Circuit, Gate, Measure, Undo, qubits_in, walk

_KEPT_WIDTH = 16  # up to which idle qubits reach the SDK


class Observed:
    """This is a circuit without its final measurements and, past a width, its idle qubits."""

    def __init__(self, written: Circuit) -> None:
        body = tuple(op for op in split_final_measurements(written)[0] if type(op) is not Barrier)
        self.is_dynamic = not all(isinstance(op, Gate | Undo) for op in body)
        if self.is_dynamic:  # so that no SDK takes a measurement for a final one, and drops it
            measured = sorted({op.qubit for op in walk(body) if isinstance(op, Measure)})
            body += 2 * tuple(Gate("x", (qubit,)) for qubit in measured)  # not every basis has id
        asked, width = written.observables, written.num_qubits
        if width > _KEPT_WIDTH:
            used = sorted({*qubits_in(body), *observables.support(asked)})
            places, width = {qubit: place for place, qubit in enumerate(used)}, max(1, len(used))
            body = renumber(body, places)
            asked = tuple(observables.renumbered(each, places) for each in asked)
        self.circuit = Circuit.of(width, 0, body)
        if self.is_dynamic:
            bits = written.bit_registers
            self.circuit = replace(self.circuit, bit_registers=bits, num_bits=written.num_bits)
        self.num_qubits, self.observables = width, asked
        self.point = gradient_inputs.inputs_of(self.circuit)
        self._gradients: dict[tuple[str, ...], Numbers] = {}

    @cached_property
    def state(self) -> Amplitudes:
        """Returns a pure state whose first qubits are the circuit's. Raises OutOfReach."""
        if self.is_dynamic:
            circuit = gradient_inputs.plain(self.circuit)
            return purified(branches_after(circuit.body, circuit))
        return expectation_values.final_state(self.circuit)

    @cached_property
    def _has_few_branches(self) -> bool:
        try:
            return self.num_qubits <= _KEPT_WIDTH and self.state.size > 0
        except OutOfReach:
            return False

    @cached_property
    def values(self) -> Numbers:
        if self.num_qubits > DENSE_QUBITS and self._wide_values is not None:
            return self._wide_values
        return expectation_values.expectations(self.observables, self.state)

    @cached_property
    def _wide_values(self) -> Numbers | None:
        def work_out() -> list[float | None]:
            return list(map(WideCircuit(self.with_numbers.circuit).expectation, self.observables))

        values = within_reach(work_out)
        return None if values is None or None in values else np.array(values)

    def has_values(self, options: Options) -> bool:
        """Says whether a state vector, or else a reference for wide circuits, can give them."""
        if self.is_dynamic:
            return self.num_qubits <= options.max_qubits and self._has_few_branches
        if self.num_qubits <= options.max_qubits:
            return True
        return options.may_go_wide and self._wide_values is not None

    def gradients(self, inputs: Sequence[str]) -> Numbers:
        if (key := tuple(inputs)) not in self._gradients:
            self._gradients[key] = expectation_values.gradients(
                self.circuit, self.observables, key, self.state
            )
        return self._gradients[key]

    @cached_property
    def with_numbers(self) -> Case:
        return Case.as_it_is(gradient_inputs.plain(self.circuit), self.observables)

    @cached_property
    def with_symbols(self) -> Case:
        return Case.as_it_is(self.circuit, self.observables)


def observed(case: Case) -> Observed:
    return case.once("observed", lambda: Observed(case.written))


def gradients_of(case: Case) -> tuple[Sequence[str], Numbers]:
    """Returns the inputs, and a row of derivatives for each observable."""
    ours = observed(case)
    inputs = case.trainable or tuple(ours.point)
    return inputs, ours.gradients(inputs) if case.differences is None else case.differences
