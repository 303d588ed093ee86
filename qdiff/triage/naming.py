"""Gives a reduced failure its id and its description. One cause should get one id."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace

from qdiff.ir.circuit import Gate, walk
from qdiff.oracles import Examiner, Verdict
from qdiff.oracles.verdict import worst_outcomes
from qdiff.results.finding import Finding
from qdiff.triage import features
from qdiff.triage.failure import symptom
from qdiff.triage.known import KnownIssue, known_as

_SHOWN_OUTCOMES = 8


def describe(
    examiner: Examiner,
    known_issues: Sequence[KnownIssue],
    small: Verdict,
    present: frozenset[str],
    origin: str,
) -> Finding:
    assert small.stage and small.part
    circuit, expected = small.case.circuit, examiner.expected(small.case)
    rows = (
        worst_outcomes(circuit, expected.probabilities, small, _SHOWN_OUTCOMES) if expected else []
    )
    finding = Finding(
        id=_name(small, present),
        sdk=small.route.sdk,
        backend=str(small.route),
        stage=small.stage,
        part=small.part,
        status=small.status,
        oracle=small.oracle or "crash",
        message=small.message,
        versions=examiner.pool.catalogue(small.route).packages,
        known=None,
        count=0,
        routes=(),
        origin=origin,
        qasm=small.case.text,
        gates=sum(
            max(1, op.definition.size) if op.definition else 1
            for op in walk(circuit.body)
            if isinstance(op, Gate)
        ),
        features=tuple(sorted(present)),
        expected={outcome: right for outcome, right, _ in rows},
        observed={outcome: seen for outcome, _, seen in rows},
    )
    known = known_as(finding, known_issues)
    name = known.id if known else finding.id
    if small.route.release:
        name += "-" + re.sub(r"[^A-Za-z0-9.]+", "-", small.route.release).strip("-.")[-40:]
    return replace(finding, id=name, known=known)


def _name(small: Verdict, present: frozenset[str]) -> str:
    """The same for one cause, whichever circuit and route it came by."""
    cause: tuple[object, ...] = symptom(small)
    if small.oracle not in ("crash", "syntax") or small.died:
        trigger = features.trigger_of(present)
        if trigger == features.SPELLING:  # of what?
            cause += (features.trigger_of(present & {*features.STRUCTURES} - {trigger}),)
        # A pass is a narrow enough place. One bad rule in it shows with many different gates.
        is_incidental = trigger not in features.STRUCTURES and (
            small.stage == "compile" or trigger in features.PLAIN_GATES
        )
        cause += ("" if is_incidental else trigger,)
    if small.status != "crash" and small.stage != "simulate":
        cause += (small.part,)
    digest = hashlib.blake2b(repr(cause).encode(), digest_size=4).hexdigest()
    return f"{small.route.sdk}-{small.stage}-{digest}"
