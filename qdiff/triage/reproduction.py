"""This module adds what a maintainer needs to a finding: a script, and the guilty pass's output."""

from __future__ import annotations

import contextlib
import platform
from dataclasses import replace

from qdiff import qasm
from qdiff.checks import Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.results.finding import Finding
from qdiff.triage.blame import compiled
from qdiff.triage.reproducer import reproduce
from qdiff_adapters.protocol import Promise

_MOST_OPERATIONS = 200  # past which nobody would read it


def with_reproduction(
    finding: Finding, engine: Engine, options: Options, failure: Verdict
) -> Finding:
    python = engine.catalogue(failure.route).python
    finding = replace(
        finding,
        **reproduce(engine, options, failure)._asdict(),
        platform=f"Python {python} on {platform.system()} ({platform.machine()})",
    )
    if failure.answer and failure.answer.export:
        return replace(finding, after=failure.answer.export.text)
    if (failure.place.stage, failure.status) != ("compile", "differ") or failure.route.device:
        return finding
    reply, circuit = compiled(engine, options, failure.ran, failure.route)
    if circuit and circuit.size <= _MOST_OPERATIONS:
        with contextlib.suppress(ValueError, qasm.NotExpressibleError):
            finding = replace(finding, after=qasm.write(circuit))
    return replace(finding, promise=_kept(reply.promises[-1]) if reply.promises else "")


def _kept(promise: Promise) -> str:
    if not promise.keeps_state:
        return "the distribution of the measured bits"
    what = "the circuit's unitary" if promise.keeps_unitary else "the final state"
    return what + (", global phase included" if promise.keeps_phase else ", up to a global phase")
