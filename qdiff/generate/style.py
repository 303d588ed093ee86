"""In swarm testing, each program keeps to a few features and gates, so that these meet often."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from qdiff.generate.palette import ABOUT_Z, CLIFFORD, PAULIS
from qdiff_adapters.circuit.gates import GATES

_MODIFIERS = ("ctrl", "negctrl", "inv", "pow", "root", "many_controls")

# By version. Those of OpenQASM 3 come on top of those of OpenQASM 2.
_STATIC = {
    2: (
        *("user_gates", "user_gates", "registers", "idle", "broadcast", "barriers", "readout"),
        *("arithmetic", "functions", "names", "spacing", "comments"),
    ),
    3: (
        *(*_MODIFIERS, "ctrl", "negctrl", "root", "for", "for"),
        *("scalars", "slices", "constants", "def", "counted_while", "old_style"),
    ),
}
_DYNAMIC = {
    2: ("measure", "overwrite", "reset", "if", "if"),
    3: ("else", "else", "logic", "empty", "switch", "while"),
}
_WIDE: dict[int, tuple[str, ...]] = {
    2: ("registers", "barriers", "broadcast", "user_gates"),
    3: ("ctrl", "negctrl", "inv", "pow"),
}
_NOT_CLIFFORD = ("ctrl", "negctrl", "root", "many_controls")

# What stdgates.inc lacks, and the gates whose phase the readers of OpenQASM 3 dispute.
_QASM2_ONLY = (
    *("sxdg", "csx", "cu1", "cu3", "rxx", "rzz"),
    *("rccx", "c3x", "c3sqrtx", "rc3x", "c4x"),
)
_DISPUTED_PHASE = ("u", "u2", "u3")


@dataclass(frozen=True)
class Style:
    """A style is the version, features, gates and width that one program keeps to."""

    version: int
    features: frozenset[str]
    gates: tuple[str, ...]
    width: int  # of the qubits that gates act on
    is_discrete: bool  # Clifford or Clifford+T
    is_dynamic: bool

    @property
    def is_wide(self) -> bool:
        return self.width >= 15

    @property
    def modifiers(self) -> tuple[str, ...]:
        return tuple(each for each in _MODIFIERS if each in self.features)

    def has(self, *features: str) -> bool:
        """Says whether the style has any of these features."""
        return not self.features.isdisjoint(features)


def draw_style(rng: Random) -> Style:
    is_wide = rng.random() < 0.125
    is_dynamic = not is_wide and rng.random() < 0.36
    is_discrete = rng.random() < (0.6 if is_wide else 0.2)
    version = 2 if rng.random() < (0.7 if is_wide else 0.45) else 3

    def some(table: dict[int, tuple[str, ...]], count: int) -> list[str]:
        return rng.choices(table[2] + table[3] if version == 3 else table[2], k=count)

    if is_wide:
        features = some(_WIDE, rng.choice((0, 1, 2)))
    elif is_dynamic:
        features = some(_DYNAMIC, rng.choice((1, 1, 1, 2, 2, 4)))
        features += some(_STATIC, rng.choice((0, 0, 0, 1, 1, 4)))
    else:
        features = some(_STATIC, rng.choice((0, 1, 1, 1, 2, 2, 3, 6)))
    # SDKs have as many ways to handle a modifier as they have gates, so these need many tries.
    if version == 3 and not is_wide and rng.random() < 0.3:
        features += rng.sample(("ctrl", "negctrl", "inv", "pow", "root"), 2)
    if is_discrete:
        features = [each for each in features if each not in _NOT_CLIFFORD]
    if version == 3 and rng.random() < 0.02:
        features.append("disputed")

    width = rng.choice((1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5))
    if is_wide:
        width = rng.choice((15, 15, 15, 16))
    elif "many_controls" in features:
        width = rng.choice((4, 5, 6, 6, 7))
    elif "ctrl" in features or "negctrl" in features:
        width = min(width + 1, 5)

    names = [*CLIFFORD, *rng.choice(((), ("t", "tdg")))] if is_discrete else list(GATES)
    barred: tuple[str, ...] = _QASM2_ONLY if version == 3 else ("gphase",)
    if "disputed" not in features and any(each in features for each in _NOT_CLIFFORD):
        barred += _DISPUTED_PHASE
    names = [name for name in names if name not in barred and GATES[name].num_qubits <= width]
    gates = _draw_gates(rng, names, is_wide)
    return Style(version, frozenset(features), gates, width, is_discrete, is_dynamic)


def _draw_gates(rng: Random, names: list[str], is_wide: bool) -> tuple[str, ...]:
    """Draws a few gates, and one from each kind that a program would be dull without."""
    kinds = [
        [name for name in names if GATES[name].num_qubits == 1],
        [name for name in names if GATES[name].num_qubits == 2],
    ]
    if is_wide:  # fused runs of these are diagonal, for which simulators have special kernels
        kinds += [list(PAULIS), [name for name in names if name in ABOUT_Z]]
    chosen = [rng.choice(kind) for kind in kinds if kind]
    chosen += rng.sample(names, rng.choice((1, 2, 2, 3, 4, 6)))
    return tuple(dict.fromkeys(chosen))
