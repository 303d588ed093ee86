import os
import signal
import time

import numpy as np

from toysdk.faults import planted

X, Y, Z = np.array([[0, 1], [1, 0]]), np.array([[0, -1j], [1j, 0]]), np.diag([1, -1])
SWAP = np.eye(4)[[0, 2, 1, 3]]


def _turn(axis, angle):
    return np.cos(angle / 2) * np.eye(2) - 1j * np.sin(angle / 2) * axis


def _phase(angle):
    return np.diag([1, np.exp(1j * angle)])


def _controlled(matrix):
    whole = np.eye(2 * len(matrix), dtype=complex)
    whole[len(matrix) :, len(matrix) :] = matrix
    return whole


GATES = {
    "x": lambda: X,
    "y": lambda: Y,
    "z": lambda: Z,
    "h": lambda: (X + Z) / np.sqrt(2),
    "s": lambda: _phase(np.pi / 2),
    "sdg": lambda: _phase(-np.pi / 2),
    "t": lambda: _phase(-np.pi / 4 if planted("t_conjugated") else np.pi / 4),
    "sx": lambda: _turn(X, -np.pi / 2 if planted("sx_conjugated") else np.pi / 2),
    "p": _phase,
    "rx": lambda a: _turn(X, a * (1 + 1e-6 * planted("rx_drifts"))),
    "ry": lambda a: _turn(Y, -a if planted("ry_sign") else a),
    "rz": lambda a: _turn(Z, a % np.pi if a < 0 and planted("negative_rz_wrapped") else a),
    "u3": lambda a, b, c: _phase(b) @ _turn(Y, a) @ _phase(c),
    "cx": lambda: _controlled(X),
    "cy": lambda: _controlled(Y),
    "cz": lambda: _controlled(Z),
    "crz": lambda a: _controlled(_phase(a) if planted("crz_as_cp") else _turn(Z, a)),
    "swap": lambda: SWAP,
    "ccx": lambda: _controlled(_controlled(X)),
    "cswap": lambda: _controlled(SWAP),
}


def _misbehave(name):
    if planted("chatter"):
        os.write(1, b'{"status": "ok"}\n')
    if planted("greedy"):
        raise MemoryError
    if name == "cswap" and planted("crash_on_cswap"):
        raise IndexError("the table of kernels has no such entry")
    if name == "cz" and planted("segfault_on_cz"):
        os.kill(os.getpid(), signal.SIGSEGV)
    if name == "cz" and planted("exit_on_cz"):
        os._exit(3)
    if name == "cz" and planted("hang_on_cz"):
        time.sleep(3600)
    while name == "cz" and planted("spin_on_cz"):
        pass
    if name == "cz" and planted("killed_on_cz"):
        os.kill(os.getpid(), signal.SIGKILL)
    if name == "cz" and planted("slow_on_cz"):
        open("working", "w").close()
        for _ in range(10):
            time.sleep(0.05)


def _apply(amplitudes, name, qubits, angles):
    _misbehave(name)
    if name == "cx" and qubits[0] > qubits[1] and planted("cx_reversed_upwards"):
        qubits = qubits[::-1]
    if name == "ccx" and planted("ccx_ignores_a_control"):
        name, qubits = "cx", qubits[1:]
    if name == "u3" and planted("u3_angles_swapped"):
        angles = [angles[0], angles[2], angles[1]]
    if (
        (name == "swap" and abs(qubits[0] - qubits[1]) > 1 and planted("far_swap_skipped"))
        or (len(angles) == 1 and abs(angles[0]) < 1e-3 and planted("tiny_angles_dropped"))
        or (list(qubits) == [4] and planted("fifth_qubit_deaf"))
    ):
        return amplitudes
    matrix = GATES[name](*angles)
    if name == "sx" and planted("unnormalised"):
        matrix = 1.01 * matrix
    count = len(qubits)
    moved = np.moveaxis(amplitudes, qubits, range(count))
    turned = (matrix @ moved.reshape(2**count, -1)).reshape(moved.shape)
    return np.moveaxis(turned, range(count), qubits)


def _start(width):
    amplitudes = np.zeros((2,) * width, dtype=complex)
    amplitudes.flat[0] = 1
    return amplitudes


def state(program, width):
    """Of the gates alone. Qubit 0 is the most significant."""
    amplitudes = _start(width)
    for operation in program:
        if operation[0] in GATES:
            amplitudes = _apply(amplitudes, *operation)
    if planted("collapsing"):  # still a valid state, but inputs are drawn together
        amplitudes = np.abs(amplitudes).astype(complex)
    return (amplitudes.transpose() if planted("reversed_bits") else amplitudes).ravel()


def _holds(test, bits):
    if test[0] == "equals":
        return sum((bits[bit] or 0) << place for place, bit in enumerate(test[1])) == test[2]
    values = [_holds(each, bits) for each in test[1:]]
    return {"not": not values[0], "and": all(values), "or": any(values)}.get(
        test[0], sum(values) % 2
    )


def _split(amplitudes, qubit, shots, rng):
    ones = np.sum(np.abs(amplitudes.take(1, qubit)) ** 2) / np.sum(np.abs(amplitudes) ** 2)
    bias = 0.3 * ones * (1 - ones) * planted("biased_sampler")
    count = rng.binomial(shots, np.clip(ones - bias, 0, 1))
    for value, share in ((0, shots - count), (1, count)):
        if share:
            kept = amplitudes.copy()
            np.moveaxis(kept, qubit, 0)[1 - value] = 0
            yield value, share, kept


def _follow(program, branches, rng):
    """A branch is a state, its bits (None before a write), and how many shots took it."""
    for kind, *fields in program:
        before, branches = branches, []
        for amplitudes, bits, shots in before:
            if kind == "if":
                taken = planted("dropped_condition") or _holds(fields[0], bits)
                arm = fields[1] if taken else [] if planted("else_ignored") else fields[2]
                branches += _follow(arm, [(amplitudes, bits, shots)], rng)
            elif kind in GATES:
                branches.append((_apply(amplitudes, kind, *fields), bits, shots))
            else:
                for value, share, kept in _split(amplitudes, fields[0], shots, rng):
                    written = list(bits)
                    if kind == "reset":
                        is_flipped = value and not planted("reset_skipped")
                        kept = np.flip(kept, fields[0]) if is_flipped else kept
                    elif bits[fields[1]] is None or not planted("first_write_wins"):
                        written[fields[1]] = value
                    branches.append((kept, written, share))
    return branches


def run(program, width, bits, shots, seed):
    """Counts by bit string, with bit 0 leftmost."""
    start = [(_start(width), [None] * bits, shots - planted("lost_shot"))]
    counts = {}
    for _, values, share in _follow(program, start, np.random.default_rng(seed)):
        key = "".join(str(value or 0) for value in values)
        key = key[::-1] if planted("reversed_bits") else key
        counts[key] = counts.get(key, 0) + int(share)
    return counts
