"""One question to MQT QCEC: a JSON request on standard input, and a JSON reply as the last line.

`qdiff.checking.equivalence.qcec` writes the request.
"""

from __future__ import annotations

import contextlib
import json
import math
import resource
import signal
import sys
from typing import Any

from qdiff_adapters.protocol import Message


def answer(request: Message) -> Message:
    from mqt import qcec
    from mqt.core.ir import QuantumComputation

    def read() -> list[Any]:
        return [QuantumComputation.from_qasm_str(text) for text in request["circuits"]]

    circuits = read()
    for circuit in circuits:
        for qubit in request["ancillas"]:
            circuit.set_circuit_qubit_ancillary(qubit)
    results = qcec.verify(
        *circuits,
        timeout=request["seconds"] / 2,  # the rest is for finding an input
        seed=request["seed"],
        nthreads=4,  # so that its checkers race, however few cores there are
        run_zx_checker=not request["ancillas"],  # which would take them for garbage
    )
    reply = {"criterion": results.equivalence.name}
    if reply["criterion"] in request["proofs"]:
        return reply
    return {**reply, **_telling_start(request, *read())}


def _telling_start(request: Message, first: Any, second: Any) -> Message:
    """The first start from which the two outputs overlap by less than the request allows."""
    from mqt.core import dd
    from mqt.core.ir import QuantumComputation

    width = first.num_qubits
    second.invert()
    for number, gates in enumerate(request["starts"]):
        there, back = QuantumComputation(width), QuantumComputation(width)
        for name, qubit in gates:
            getattr(there, name)(qubit)
            getattr(back, name)(qubit)
        back.invert()
        package = dd.DDPackage(width)
        state = package.zero_state(width)
        for circuit in (there, first, second, back):
            state = dd.simulate(circuit, state, package)
        overlap = abs(state.get_amplitude(width, "0" * width))
        if overlap < request["overlap"]:
            return {"start": number, "overlap": overlap}
    return {}


def main() -> None:
    request = json.load(sys.stdin)
    signal.alarm(math.ceil(request["seconds"]) + 1)  # ends this process if the host has gone
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # a lower cap is in force
        resource.setrlimit(resource.RLIMIT_DATA, (request["memory"], request["memory"]))
    print(json.dumps(answer(request)))


if __name__ == "__main__":
    main()
