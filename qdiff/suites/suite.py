"""This module holds a suite of tests, and writes its file. docs/testing.md gives the format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import tomli_w

from qdiff._errors import UsageError
from qdiff._text import unknown
from qdiff.inputs.circuits import qubit_names
from qdiff.inputs.listing import Listing
from qdiff.inputs.states import State
from qdiff.ir.distribution import Distribution, label
from qdiff.oracles.stated import Stated
from qdiff_adapters.circuit import Circuit

FORMAT = 2  # adds `params`. A suite that has none is written as 1.
DEFAULT_TOLERANCE = 1e-6
DEFAULT_SHOTS = 4096


@dataclass(frozen=True)
class SuiteTest:
    """This is one test. An outcome that `expect` leaves out is forbidden, like those in `never`."""

    name: str
    state: State
    expect: Distribution | None
    never: tuple[int, ...] = ()
    tolerance: float = DEFAULT_TOLERANCE
    shots: int = DEFAULT_SHOTS
    line: int | None = None
    params: tuple[tuple[str, str], ...] = ()  # values of `input`s, over those of --param

    def oracle(self, shots: int | None = None) -> Stated:
        return Stated(self.expect, self.never, self.tolerance, shots)


@dataclass(frozen=True)
class Suite:
    """A suite is a list of tests, with the qubits that take their input."""

    inputs: tuple[int, ...]  # the qubits that take input; the others start at |0>
    tests: Sequence[SuiteTest]

    def with_shots(self, shots: int | None) -> Suite:
        return replace(
            self, tests=[replace(each, shots=shots or each.shots) for each in self.tests]
        )

    def by_params(self, listing: Listing) -> Iterator[tuple[Listing, Suite]]:
        """Yields the program at each set of values, with the tests that have those."""
        groups: dict[tuple[tuple[str, str], ...], list[SuiteTest]] = {}
        for test in self.tests:
            groups.setdefault(test.params, []).append(test)
        shape = listing.circuit.qubit_registers, listing.circuit.bit_registers
        for params, tests in groups.items():
            own = listing.with_params(dict(params))
            if extra := dict(params).keys() - own.program.inputs:
                why = unknown("input", min(extra), own.program.inputs)
                raise UsageError(f"{tests[0].name}: {why}")
            if (own.circuit.qubit_registers, own.circuit.bit_registers) != shape:
                raise UsageError(f"{tests[0].name}: its params change the circuit's registers")
            yield own, replace(self, tests=tests)


def generated_text(suite: Suite, circuit: Circuit) -> Iterator[str]:
    """Yields the file of a suite whose tests each have a state, a distribution and shots."""
    head: dict[str, Any] = {"format": FORMAT if any(test.params for test in suite.tests) else 1}
    if suite.inputs != tuple(range(circuit.num_qubits)):
        names = qubit_names(circuit)
        head["qubits"] = [names[qubit] for qubit in suite.inputs]
    yield tomli_w.dumps(head)
    for test in suite.tests:
        # Given the whole list, tomli-w would put short tests inline, where no line locates them.
        text = tomli_w.dumps({"test": _table_of(test, circuit)})
        yield "\n[[test]]" + text.removeprefix("[test]").replace("\n\n", "\n")


def _table_of(test: SuiteTest, circuit: Circuit) -> dict[str, Any]:
    assert test.expect
    table: dict[str, Any] = {"input": test.state.label}
    if test.state.gates:
        table["prepare"] = test.state.gate_text
    if test.shots != DEFAULT_SHOTS:
        table["shots"] = test.shots
    if test.params:
        table["params"] = dict(test.params)
    weights = zip(test.expect.keys.tolist(), test.expect.weights, strict=True)
    table["expect"] = {label(circuit, key): float(f"{weight:.12g}") for key, weight in weights}
    return table
