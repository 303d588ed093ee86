"""A native is a pytket circuit, with the names that its source's qubits and bits have in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pytket import OpType

from qdiff_adapters.circuit import Measure
from qdiff_adapters.interface import TooLarge
from qdiff_adapters.script import Script

# pytket takes an angle within 1e-11 half-turns of a multiple of 1/4 for that multiple.
ANGLE_ERROR = 1e-10
_SECONDS_FOR_A_STEP = 20


class Native(NamedTuple):
    """This is a pytket circuit. A command names a wire by its input, whatever output it ends at."""

    circuit: Any
    starts: Any  # the input of each of the source's qubits
    ends: Any  # and its output
    bits: Any  # a dict from each of the source's bits to its `Bit`
    num_left_out: int = 0  # of the source's bits, which only an idle qubit is measured into
    was_dynamic: bool = False  # before a pass, which a mended pytket may leave so


def is_same(before: Native, after: Native) -> bool:
    """Says whether both hold the very same circuit. pytket's equality is approximate."""
    return all(one is other for one, other in zip(before, after))


def is_equal(before: Native, after: Native) -> bool:
    return bool(before == after)


def operands(native: Native) -> Iterator[Sequence[Any]]:
    return (each.qubits for each in native.circuit if each.op.type != OpType.Barrier)


def limit_work(script: Script, native: Native, seconds_per_operation: float = 1e-4) -> None:
    operations = script.peek(native.circuit).n_gates
    if operations * seconds_per_operation > _SECONDS_FOR_A_STEP:
        raise TooLarge(f"this step is too slow for {operations:,} operations")


def add_measurements(
    script: Script, circuit: Any, qubits: Any, bits: dict[int, Any], final: Sequence[Measure]
) -> None:
    """Adds the measurements to the circuit, and to both it and `bits` any bit that they lack."""
    real = script.peek(circuit)
    if missing := sorted({each.bit for each in final}.difference(bits)):
        name = unused_name("meas", [each.reg_name for each in (*real.qubits, *real.bits)])
        register = script.let("meas", circuit.add_c_register(name, len(missing)))
        bits.update({bit: register[index] for index, bit in enumerate(missing)})
    for qubit, bit in final:
        script.do(circuit.Measure(qubits[qubit], bits[bit]))


def unused_name(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name
