"""A suite of tests, and how it is written to a file. docs/test-suites.md gives the format."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from qdiff._errors import UsageError
from qdiff._files import unknown
from qdiff.inputs.circuits import qubit_names
from qdiff.inputs.listing import Listing
from qdiff.inputs.states import State
from qdiff.ir.circuit import Circuit
from qdiff.ir.distribution import Distribution, label
from qdiff.oracles.stated import Stated

FORMAT = 2  # adds `params`. A suite that has none is written as 1.
DEFAULT_TOLERANCE = 1e-6
DEFAULT_SHOTS = 4096


@dataclass(frozen=True)
class SuiteTest:
    """One test. An outcome that `expect` leaves out is forbidden, like those in `never`."""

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
    inputs: tuple[int, ...]  # the qubits that take input; the others start at |0>
    tests: Sequence[SuiteTest]

    def with_shots(self, shots: int | None) -> Suite:
        return replace(
            self, tests=[replace(each, shots=shots or each.shots) for each in self.tests]
        )

    def by_params(self, listing: Listing) -> Iterator[tuple[Listing, Suite]]:
        """The program at each set of values, with the tests that have those."""
        groups: dict[tuple[tuple[str, str], ...], list[SuiteTest]] = {}
        for test in self.tests:
            groups.setdefault(test.params, []).append(test)
        shape = listing.circuit.qubit_registers, listing.circuit.bit_registers
        for params, tests in groups.items():
            own = listing.with_params(dict(params))
            for name in dict(params).keys() - own.program.inputs:
                raise UsageError(f"{tests[0].name}: {unknown('input', name, own.program.inputs)}")
            if (own.circuit.qubit_registers, own.circuit.bit_registers) != shape:
                raise UsageError(f"{tests[0].name}: its params change the circuit's registers")
            yield own, replace(self, tests=tests)


def generated_text(suite: Suite, circuit: Circuit) -> Iterator[str]:
    """The file for a suite whose tests each have a state, a distribution and shots."""
    yield f"format = {FORMAT if any(test.params for test in suite.tests) else 1}\n"
    if suite.inputs != tuple(range(circuit.num_qubits)):
        names = qubit_names(circuit)
        yield f"qubits = {json.dumps([names[q] for q in suite.inputs], ensure_ascii=False)}\n"
    for test in suite.tests:
        assert test.expect
        yield f'\n[[test]]\ninput = "{test.state.label}"\n'
        if test.state.gates:
            yield f'prepare = "{test.state.gate_text}"\n'
        if test.params:
            pairs = (f'{json.dumps(name, ensure_ascii=False)} = "{e}"' for name, e in test.params)
            yield f"params = {{ {', '.join(pairs)} }}\n"
        if test.shots != DEFAULT_SHOTS:
            yield f"shots = {test.shots}\n"
        entries = [
            f'"{label(circuit, key)}" = {weight:.12g}'
            for key, weight in zip(test.expect.keys.tolist(), test.expect.weights, strict=True)
        ]
        inline = f"expect = {{ {', '.join(entries)} }}\n"
        yield inline if len(inline) <= 100 else "\n".join(["[test.expect]", *entries, ""])
