"""This script puts one question to MQT QCEC.

It reads a JSON request on standard input, and prints a JSON reply as its last line.
`qdiff.equiv.qcec` writes the request.
"""

from __future__ import annotations

import contextlib
import json
import math
import resource
import signal
import sys
from typing import Any

# QCEC's default of 1e-8 takes a rotation by 5e-5 for the identity.
_THRESHOLD = 1e-11


def answer(request: dict[str, Any]) -> dict[str, Any]:
    from mqt import qcec
    from mqt.core.ir import QuantumComputation

    first, second = map(QuantumComputation.from_qasm_str, request["circuits"])
    if "starts" in request:
        return _telling_start(request, first, second)
    for qubit in request["ancillas"]:
        first.set_circuit_qubit_ancillary(qubit)
        second.set_circuit_qubit_ancillary(qubit)
    results = qcec.verify(
        first,
        second,
        parallel=False,
        run_simulation_checker=False,
        run_zx_checker=request["checker"] == "zx",
        run_alternating_checker=request["checker"] == "diagrams",
        trace_threshold=_THRESHOLD,
    )
    return {"equal": results.equivalence.name in ("equivalent", "equivalent_up_to_global_phase")}


def _telling_start(request: dict[str, Any], first: Any, second: Any) -> dict[str, Any]:
    """Returns the first start from which the outputs overlap by less than the request allows."""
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
