"""This module lists the gates that each standard library defines, and their names there."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches

from qdiff.qasm.errors import QasmError, quoted
from qdiff_adapters.circuit.gates import GATES


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


QELIB1 = words("u3 u2 u1 cx id x y z h s sdg t tdg rx ry rz cz cy ch ccx crz cu1 cu3")
QISKIT_ADDITIONS = words(
    "u0 u p sx sxdg swap cswap crx cry cp csx cu rxx rzz rccx rc3x c3x c3sqrtx c4x delay"
)
STDGATES = words(
    "p x y z h s sdg t tdg sx rx ry rz cx cy cz cp crx cry crz ch swap ccx cswap cu"
    " CX phase cphase id u1 u2 u3"
)
LIBRARIES = {"qelib1.inc": QELIB1, "stdgates.inc": STDGATES}
QUANTINUUM_LIBRARIES = words("hqslib1.inc hqslib1_dev.inc")
KNOWN_GATES = QELIB1 | QISKIT_ADDITIONS | STDGATES | {"U", "gphase"}

ANNOTATION = "qdiff"  # marks a gate as a library operation
QASM2_KEYWORDS = words(
    "OPENQASM include qreg creg gate opaque measure reset barrier if pi U CX"
    " sin cos tan exp ln sqrt"
)
QISKIT_FUNCTIONS = words("asin acos atan")  # which it adds to OpenQASM 2
QASM3_KEYWORDS = words(
    "OPENQASM include defcalgrammar def cal defcal gate extern box let break continue if else end"
    " return for while in switch case default nop pragma input output const readonly mutable qreg"
    " qubit creg bool bit int uint float angle complex array void duration stretch gphase inv pow"
    " ctrl negctrl durationof delay reset measure barrier true false im"
)
QASM3_BUILTINS = words(
    "U pi π tau τ euler ℇ arccos arcsin arctan ceiling cos exp floor log mod popcount rotl rotr"
    " sin sqrt tan real imag sizeof"
)

_ALIASES = {"U": "u", "CX": "cx", "phase": "p", "cphase": "cp", "u0": "id", "delay": "id"}


def table_name(name: str) -> str:
    return _ALIASES.get(name, name)


def signature(name: str) -> tuple[int, int]:
    """Returns how many parameters and qubits one of KNOWN_GATES takes."""
    kind = GATES[table_name(name)]
    return 1 if name in ("u0", "delay") else kind.num_params, kind.num_qubits


def undefined_gate(name: str, defined: Iterable[str]) -> QasmError:
    close = get_close_matches(name[:100].lower(), sorted(defined), n=1, cutoff=0.75)
    hint = f"; did you mean {quoted(close[0])}?" if close else ""
    return QasmError(f"gate {quoted(name)} is not defined{hint}")
