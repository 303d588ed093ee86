"""A device's failure as a finding. It is not reduced: each try would spend shots."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from qdiff import stats
from qdiff.ir.distribution import Distribution
from qdiff.oracles import Verdict
from qdiff.oracles.devices import DeviceExaminer
from qdiff.results.finding import Finding
from qdiff.triage import checks
from qdiff.triage.naming import describe
from qdiff.triage.reproducer import header, shows_fault


def blame_device(judge: DeviceExaminer, verdict: Verdict, ideal: Distribution | None) -> Verdict:
    """The compiler is guilty if what it made is wrong even without noise."""
    if verdict.stage:
        return verdict
    if ideal:
        run = judge.draw(verdict.case, judge.examiner.settings.shots, 2, "ideal")
        if run.reply.status == "ok":
            evidence = stats.compare_to_exact(run.distribution(), ideal, "combined", 1e-4)
            if evidence.p_value < judge.risk:
                return replace(verdict, stage="compile", part="compiler")
    return replace(verdict, stage="simulate", part=judge.device.name)


def device_finding(judge: DeviceExaminer, verdict: Verdict, origin: str, is_local: bool) -> Finding:
    """Only a local device gets a script, since a script has to be run to be trusted."""
    device, examiner = judge.device, judge.examiner
    finding = describe(examiner, (), verdict, frozenset(), origin)
    digest = hashlib.blake2b(repr((device.name, finding.id)).encode(), digest_size=4).hexdigest()
    finding = replace(finding, id=f"{device.sdk}-{verdict.stage}-{digest}", backend=device.name)
    if not is_local:
        return finding
    run = judge.ask(verdict.case, "run", shots=verdict.shots or 16, seed=1, record="script")
    ending, expected = "", examiner.expected(verdict.case)
    if verdict.status == "differ":
        can_show = expected and verdict.tolerance is not None and run.reply.status == "ok"
        if not (can_show and expected and (ending := checks.hellinger(run, expected, verdict))):
            return finding
    path = f"import sys\n\nsys.path.insert(0, {device.folder!r})  # where the factory is\n\n"
    script = f"{header(verdict, finding.versions)}{path}{run.script}\n{ending}"
    is_shown = shows_fault(script, examiner.pool.interpreter(judge.route), verdict)
    return replace(finding, script=script, confirmed=is_shown)
