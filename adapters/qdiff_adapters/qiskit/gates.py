"""This module gives Qiskit's class for each gate of the table."""

# The class of each gate in qiskit.circuit.library. Those below have a method of the same name too.
WITH_METHOD = {
    **{
        name: f"{name.upper()}Gate"
        for names in (
            ("x", "y", "z", "h", "s", "t", "sx", "rx", "ry", "rz", "u", "rxx", "rzz"),
            ("cx", "cy", "cz", "ch", "csx", "crx", "cry", "crz", "cu", "ccx", "rccx"),
        )
        for name in names
    },
    "id": "IGate",
    "sdg": "SdgGate",
    "tdg": "TdgGate",
    "sxdg": "SXdgGate",
    "p": "PhaseGate",
    "cp": "CPhaseGate",
    "swap": "SwapGate",
    "cswap": "CSwapGate",
}
CLASSES = {
    **WITH_METHOD,
    **{name: f"{name.upper()}Gate" for name in ("u1", "u2", "u3", "cu1", "cu3")},
    **{name: f"{name.upper()}Gate" for name in ("c3x", "c4x", "rc3x")},
    "c3sqrtx": "C3SXGate",
    "gphase": "GlobalPhaseGate",
}
