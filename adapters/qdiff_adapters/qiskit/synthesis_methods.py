"""This table holds the functions of `qiskit.synthesis` that `+resynthesise` calls.

A method takes a script and a run of gates, as a circuit, and gives a circuit that means the same.
Its further qubits, if it has any, may be in any state.
"""

from __future__ import annotations

from collections.abc import Callable
from math import pi
from typing import Any, NamedTuple

from qiskit import synthesis
from qiskit.exceptions import QiskitError

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script

_EULER_BASES = ("U3", "U321", "U", "PSX", "U1X", "RR", "ZYZ", "ZXZ", "XZX", "XYX", "ZSX", "ZSXX")
_LINEAR = frozenset({"cx", "swap"})
_DIHEDRAL = _LINEAR | {"x", "z", "s", "sdg", "t", "tdg", "cz"}
_CLIFFORD = _LINEAR | {"x", "y", "z", "h", "s", "sdg", "sx", "sxdg", "cy", "cz"}
_NOTS = frozenset({"x", "cx", "ccx", "mcx"})
_PHASES = frozenset({"p", "cp", "mcphase"})


class Method(NamedTuple):
    """A method is one way to synthesise a run of gates, with the runs that it takes."""

    make: Callable[[Script, Any], Any]
    gates: frozenset[str] | None  # None: any standard gate
    widths: range
    is_for_one_gate: bool = False
    needs_zeros: bool = False  # it prepares the run's state, so the run must begin its qubits


def _take(script: Script, name: str) -> Any:
    return script.take("qiskit.synthesis", name)


def _info(script: Script, name: str, run: Any) -> Any:
    return script.take("qiskit.quantum_info", name)(run)


def _matrix(script: Script, run: Any) -> Any:
    return _info(script, "Operator", run).data


def _gate(script: Script, name: str) -> Any:
    return script.take("qiskit.circuit.library", name)


def _of(kind: str, name: str) -> Callable[[Script, Any], Any]:
    """Returns a call of the function on that class of `quantum_info`."""
    return lambda script, run: _take(script, name)(_info(script, kind, run))


def _euler(basis: str) -> Method:
    def make(script: Script, run: Any) -> Any:
        return _take(script, "OneQubitEulerDecomposer")(basis)(_matrix(script, run))

    return Method(make, None, range(1, 2))


def _kak(gate: str, basis: str) -> Method:
    def make(script: Script, run: Any) -> Any:
        kind = _take(script, "TwoQubitBasisDecomposer")
        return kind(_gate(script, gate)(), euler_basis=basis)(_matrix(script, run))

    return Method(make, None, range(2, 3))


def _controlled_u(gate: str) -> Method:
    def make(script: Script, run: Any) -> Any:
        kind = _take(script, "TwoQubitControlledUDecomposer")
        return kind(_gate(script, gate))(_matrix(script, run))

    return Method(make, None, range(2, 3))


def _xx(*strengths: float) -> Method:
    def make(script: Script, run: Any) -> Any:
        decomposer = _take(script, "XXDecomposer")(dict.fromkeys(strengths, 1.0))
        return decomposer(_matrix(script, run), approximate=False)

    return Method(make, None, range(2, 3))


def _weyl(script: Script, run: Any) -> Any:
    return _take(script, "TwoQubitWeylDecomposition")(_matrix(script, run)).circuit()


def _shannon(script: Script, run: Any) -> Any:
    return _take(script, "qs_decomposition")(_matrix(script, run))


def _shannon_in_python(script: Script, run: Any) -> Any:
    """A decomposer that is a plain function takes it through other code."""
    plain = _take(script, "OneQubitEulerDecomposer")("U").__call__
    return _take(script, "qs_decomposition")(_matrix(script, run), decomposer_1q=plain)


def _isometry(script: Script, run: Any) -> Any:
    return _gate(script, "Isometry")(_matrix(script, run), 0, 0).definition


def _linear(name: str) -> Method:
    def make(script: Script, run: Any) -> Any:
        return _take(script, name)(_gate(script, "LinearFunction")(run).linear)

    return Method(make, _LINEAR, range(2, 7))


def _from_stabilizers(script: Script, run: Any) -> Any:
    labels = _info(script, "Clifford", run).to_labels(mode="S")
    return _take(script, "synth_circuit_from_stabilizers")(labels)


def _multi_controlled(name: str, gates: frozenset[str]) -> Method:
    def make(script: Script, run: Any) -> Any:
        gate = script.peek(run).data[0].operation
        controls = gate.num_qubits - 1
        try:
            return _take(script, name)(controls, *map(float, gate.params))
        except QiskitError as error:
            if controls < 3 and "requires at least 3 control qubits" in str(error):
                raise Unsupported(f"this release's {name} takes three controls or more") from None
            raise

    return Method(make, gates, range(1, 7), is_for_one_gate=True)


def _named(*prefixes: str) -> list[str]:
    return [name for name in dir(synthesis) if name.startswith(prefixes)]


# By family: a run first gets a family that takes it, and then one of that family's methods.
FAMILIES: dict[str, dict[str, Method]] = {
    "euler": {f"euler_{basis.lower()}": _euler(basis) for basis in _EULER_BASES},
    "two_qubit": {
        "kak_cx": _kak("CXGate", "ZSX"),
        "kak_cz": _kak("CZGate", "U"),
        "kak_ecr": _kak("ECRGate", "ZSXX"),
        "kak_iswap": _kak("iSwapGate", "XYX"),
        "controlled_rzz": _controlled_u("RZZGate"),
        "controlled_cry": _controlled_u("CRYGate"),
        "weyl": Method(_weyl, None, range(2, 3)),
    },
    "xx": {"xx_whole": _xx(pi / 2), "xx_parts": _xx(pi / 2, pi / 4, pi / 6)},
    "matrix": {
        "shannon": Method(_shannon, None, range(1, 4)),
        "shannon_python": Method(_shannon_in_python, None, range(1, 4)),
        "isometry": Method(_isometry, None, range(1, 4)),
    },
    "linear": {name: _linear(name) for name in _named("synth_cnot_count_", "synth_cnot_depth_")},
    "dihedral": {
        name: Method(_of("CNOTDihedral", name), _DIHEDRAL, range(1, 3 if "two" in name else 5))
        for name in _named("synth_cnotdihedral_")
    },
    "clifford": {
        name: Method(_of("Clifford", name), _CLIFFORD, range(1, 4 if "_bm" in name else 7))
        for name in _named("synth_clifford_")
    },
    "stabilizer": {
        **{
            name: Method(_of("StabilizerState", name), _CLIFFORD, range(1, 7), needs_zeros=True)
            for name in _named("synth_stabilizer_")
        },
        **{
            name: Method(_from_stabilizers, _CLIFFORD, range(1, 7), needs_zeros=True)
            for name in _named("synth_circuit_from_stabilizers")
        },
    },
    "mcx": {name: _multi_controlled(name, _NOTS) for name in _named("synth_mcx_")},
    "mcp": {name: _multi_controlled(name, _PHASES) for name in _named("synth_mcp_")},
}
