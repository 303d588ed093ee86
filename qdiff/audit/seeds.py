"""This module keeps the circuits of recorded calls as files, for other commands to start from."""

from __future__ import annotations

import hashlib
from pathlib import Path

from qdiff import qasm
from qdiff.campaign.setup import why_no_seed
from qdiff.checks.recorded import case_of
from qdiff.config.options import DENSE_QUBITS
from qdiff.plan.recorded import with_observables
from qdiff_adapters.recorded_calls import RecordedCall


def save_seed(call: RecordedCall, folder: Path) -> None:
    """Writes the call's circuit with its observables and its routes, unless that is there already.

    The file is named after its circuit, so a call that differs only in its route adds a line.
    """
    if not (observation := call.observation):
        return
    try:
        case = case_of(call.site, observation)
        text = case.text if case.has_own_text else with_observables(case).text
    except (qasm.QasmError, qasm.NotExpressibleError):
        return
    if not case.written.size or why_no_seed(case, DENSE_QUBITS):
        return
    path = folder / f"{hashlib.blake2b(text.encode(), digest_size=8).hexdigest()}.qasm"
    kept = path.read_text("utf-8") if path.exists() else text.rstrip() + "\n"
    lines = [f"// route: {call.site.sdk}{each}\n" for each in observation.routes or [""]]
    path.write_text(kept + "".join(each for each in lines if each not in kept), "utf-8")
