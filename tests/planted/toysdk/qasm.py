"""A small part of OpenQASM 2: registers q and c, plain gates and measurements."""

import math
import re

from toysdk.faults import planted
from toysdk.simulator import GATES

_ANGLE = r"(-?)(?:(\d+)\*)?pi(?:/(\d+))?|-?\d+\.?\d*(?:e-?\d+)?"


class Refusal(Exception):
    pass


def to_qasm(program, width, bits):
    lines = ["OPENQASM 2.0;", 'include "qelib1.inc";', f"qreg q[{width}];", f"creg c[{bits}];"]
    for name, *fields in program:
        if name == "measure":
            lines.append(f"measure q[{fields[0]}] -> c[{fields[1]}];")
            continue
        if name not in GATES:
            raise Refusal(f"{name} cannot be written")
        qubits, angles = fields
        angles = [round(a, 3) if planted("export_rounds") else a for a in angles]
        angles = [abs(a) if planted("export_drops_sign") else a for a in angles]
        name = "sdag" if name == "sdg" and planted("export_misspells_sdg") else name
        arguments = f"({', '.join(f'{angle:.17e}' for angle in angles)})" if angles else ""
        lines.append(f"{name}{arguments} {', '.join(f'q[{qubit}]' for qubit in qubits)};")
    return "\n".join(lines) + "\n"


def from_qasm(text):
    program = []
    for line in filter(None, map(str.strip, re.sub("//.*", "", text).split(";"))):
        if re.fullmatch(r'OPENQASM 2\.0|include "qelib1\.inc"|qreg q\[\d+\]|creg c\[\d+\]', line):
            continue
        if match := re.fullmatch(r"measure q\[(\d+)\] -> c\[(\d+)\]", line):
            program.append(("measure", int(match[1]), int(match[2])))
            continue
        line = re.sub(r"^tdg ", "p(-pi/4) ", line)
        match = re.fullmatch(r"(\w+)(?:\((.+)\))? (q\[\d+\](?:, ?q\[\d+\])*)", line)
        if not match or match[1] not in GATES:
            raise Refusal(f"cannot read {line!r}")
        qubits = [int(index) for index in re.findall(r"\d+", match[3])]
        qubits = qubits[::-1] if match[1] == "cy" and planted("import_swaps_cy") else qubits
        angles = [_angle(each.strip()) for each in match[2].split(",")] if match[2] else []
        program.append((match[1], qubits, angles))
    return program


def _angle(text):
    if not (match := re.fullmatch(_ANGLE, text)):
        raise Refusal(f"cannot read {text!r}")
    if "pi" not in text:
        return float(text)
    sign = -1 if match[1] and not planted("import_ignores_minus") else 1
    return sign * int(match[2] or 1) * math.pi / int(match[3] or 1)
