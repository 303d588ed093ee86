"""These types hold what a row of `pass_table` says of a pass, and the source of its arguments."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from qdiff_adapters.interface import Options, Promise, TooLarge, Unsupported
from qdiff_adapters.qiskit import passes
from qdiff_adapters.qiskit.native import count_dynamic, count_operations
from qdiff_adapters.qiskit.targets import Device
from qdiff_adapters.script import Script


class Setting(NamedTuple):
    """A setting is one run of a step: its name, its circuit and its options."""

    name: str
    script: Script
    circuit: Any
    options: Mapping[str, str]

    @property
    def real(self) -> Any:
        return self.script.peek(self.circuit)

    @property
    def device(self) -> Device:
        basis, shape = self.options.get("basis", "sx_cx"), self.options.get("coupling", "line")
        fixed = "u" if self.options.get("target") == "fixed_angles" and basis != "u_cx" else None
        return Device.around(self.real, basis, shape, fixed)

    def made_by(self, function: Callable[..., Any]) -> Any:
        return self.script.helper(function)(self.circuit)

    def take(self, name: str) -> Any:
        return self.script.take("qiskit.circuit.library", name)


Arguments = Callable[[Setting], dict[str, Any]]


class Row(NamedTuple):
    """A row says how to run one pass, what to run around it, and what it promises."""

    summary: str = ""
    promise: Promise | Callable[..., Promise] = Promise(keeps_phase=True)  # (**options)
    arguments: Arguments = lambda _: {}
    # Rows that run in the same PassManager: to prepare its input, and to make gates of its output.
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    options: Options = MappingProxyType({})  # qdiff's own; `pass_options` adds the pass's
    constants: Mapping[str, Any] = {}  # keywords that stand in for the pass's defaults
    requires: Sequence[Callable[[Setting], None]] = ()  # these raise Unsupported or TooLarge
    recast: Callable[[Setting], Any] | None = None  # the circuit, in the form that it acts on
    fits: Mapping[str, Any] = {}  # keywords of `Device.misfit`
    kind: str | None = None  # its class, if that is not the row's name


def straight(setting: Setting) -> None:
    passes.require_straight(setting.real, f"{setting.name} is not made for")


def timed(setting: Setting) -> None:
    passes.require_timed(setting.real)


def no_jumps(setting: Setting) -> None:
    passes.require_no_jumps(setting.real)


def static(setting: Setting) -> None:
    straight(setting)
    if count_dynamic(setting.real):
        raise Unsupported(f"{setting.name} is made for gates and final measurements")


def at_most(operations: int, qubits: int = 30) -> Callable[[Setting], None]:
    def require(setting: Setting) -> None:
        if count_operations(setting.real, {}) > operations or setting.real.num_qubits > qubits:
            raise TooLarge(f"it is given up to {operations} operations on {qubits} qubits")

    return require


def few_rotations(setting: Setting) -> None:
    if passes.count_rotations(setting.real) > int(most := setting.options["rotations"]):
        raise TooLarge(f"it has over {most} rotations to approximate")
