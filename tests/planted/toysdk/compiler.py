import math

from toysdk.faults import planted
from toysdk.simulator import GATES

_SELF_INVERSE = {"x", "y", "z", "h", "cx", "cy", "cz", "swap", "ccx", "cswap"}
_TURNS = {"rx", "ry", "rz", "p", "crz"}


def _joined(first, second):
    """What two neighbouring gates come to, or None."""
    (name, qubits, angles), (other, others, more) = first, second
    if (name, other) == ("x", "cx") and qubits[0] == others[0]:
        return [second, first] if planted("x_commutes_with_control") else None
    is_reversed = name == "cx" and qubits == others[::-1] and planted("cx_cancels_reversed")
    if name != other or (qubits != others and not is_reversed):
        return None
    if name in _SELF_INVERSE or (name == "s" and planted("s_self_inverse")):
        return []
    sign = -1 if planted("merge_subtracts") else 1
    return [(name, qubits, [angles[0] + sign * more[0]])] if name in _TURNS else None


def _with_cswap(program, fault):
    return [("cswap", [0, 1, 2], []), *program] if planted(fault) else program


def optimise(program):
    program, kept = _with_cswap(program, "optimise_adds_cswap"), []
    for operation in program:
        name = operation[0]
        is_full_turn = name == "crz" and abs(operation[2][0]) == 2 * math.pi
        if (is_full_turn and planted("full_turn_crz_dropped")) or (
            name == "swap" and planted("swap_folded_away")
        ):
            continue
        are_gates = kept and kept[-1][0] in GATES and name in GATES
        joined = _joined(kept[-1], operation) if are_gates else None
        kept = [*kept, operation] if joined is None else kept[:-1] + joined
    return kept


def trim(program, width):
    """How many qubits the compiled program has."""
    last_is_idle = all(
        op[0] in GATES and width - 1 not in op[1] for op in program if op[0] != "measure"
    )
    return width - (width > 1 and last_is_idle and planted("idle_qubit_lost"))


def bind(program):
    """Takes the angles out, and puts them back."""
    program = _with_cswap(program, "bind_adds_cswap")
    angles = [angle for op in program if op[0] in GATES for angle in op[2]]
    values = iter(angles[::-1] if planted("bind_reversed") else angles)
    return [(*op[:2], [next(values) for _ in op[2]]) if op[0] in GATES else op for op in program]


def inverse(gates):
    undone = []
    for name, qubits, angles in gates if planted("inverse_keeps_order") else gates[::-1]:
        if name == "u3":
            undone.append((name, qubits, [-angles[0], -angles[2], -angles[1]]))
        elif not (name == "ccx" and planted("inverse_skips_ccx")):
            times = {"s": 3, "sdg": 3, "sx": 3, "t": 7}.get(name, 1)
            undone += [(name, qubits, [-angle for angle in angles])] * times
    return undone
