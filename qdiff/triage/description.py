"""This module gives a reduced failure its id and its description. One cause should get one id."""

from __future__ import annotations

import hashlib
import re
from dataclasses import replace

from qdiff.checks import Verdict
from qdiff.config.options import Options
from qdiff.oracles.any_input import AnyInput
from qdiff.oracles.converted import ConversionDetail
from qdiff.oracles.exact import EXACT
from qdiff.oracles.state import STATE
from qdiff.results.finding import Finding, KnownAs
from qdiff.triage import features
from qdiff.triage.known import KnownIssue
from qdiff.workers.user_pass import title_of
from qdiff_adapters.circuit import Channel, Gate, walk
from qdiff_adapters.conversion_messages import CONVERT
from qdiff_adapters.protocol import USER_PASS

_SHOWN_OUTCOMES = 8
_KEEPS_OUTCOMES = "; if the pass promises only the outcomes, give it keeps=outcomes"


def describe(
    small: Verdict,
    options: Options,
    versions: dict[str, str],
    present: frozenset[str],
    origin: str,
) -> Finding:
    """Returns the finding for a reduced failure that has been blamed."""
    stage, part, _ = small.place
    assert stage and part and small.oracle
    circuit, rows = small.case.circuit, small.worst_outcomes(options, _SHOWN_OUTCOMES)
    is_phase_of_users_pass = part == USER_PASS and small.oracle is STATE
    return Finding(
        id=_name(small, present),
        sdk=small.route.sdk,
        backend=str(small.route),
        stage=stage,
        part=title_of(part, small.route),
        status=small.status,
        oracle=small.oracle.name,
        message=small.message + (_KEEPS_OUTCOMES if is_phase_of_users_pass else ""),
        versions=versions,
        known=None,
        count=0,
        routes=(),
        origin=origin,
        qasm=_source_of(small) + small.case.text,
        gates=sum(
            max(1, op.definition.size) if op.definition else 1
            for op in walk(circuit.body)
            if isinstance(op, Gate)
        ),
        features=tuple(sorted(present)),
        expected={row.outcome: row.expected for row in rows},
        observed={row.outcome: row.observed for row in rows},
        package=_package_of(small),
        **small.detail.finding_fields(),
    )


def _package_of(small: Verdict) -> str:
    """Returns the package of the guilty hop or optional step, if one is at fault."""
    needs = [each.name for each in small.route.needs]
    if small.place.part in needs and small.place.part != CONVERT:
        return str(small.place.part)
    if isinstance(small.detail, ConversionDetail):
        return small.detail.package
    return small.answer.reply.package if small.answer else ""


def _source_of(small: Verdict) -> str:
    """Returns a comment on where the circuit is from, if the text would not show the fault."""
    if not (small.case.native and small.case.original_for(small.route)):
        return ""
    name, original = small.case.native.name, small.case.native.original
    which = "" if original.kept is None else f", with its operations {list(original.kept)} alone"
    return f"// Lifted from {' '.join(name.split())}{which}. Only that object shows the fault.\n"


def labelled(finding: Finding, issue: KnownIssue | None, release: str | None) -> Finding:
    known = KnownAs(issue.id, issue.title, issue.link) if issue else None
    return replace(finding, id=id_on(release, known.id if known else finding.id), known=known)


def id_on(release: str | None, name: str) -> str:
    """Returns an id as it is on a release, which shares no findings with another."""
    suffix = re.sub(r"[^A-Za-z0-9.]+", "-", release or "").strip("-.")[-40:]
    return f"{name}-{suffix}" if release else name


def _name(small: Verdict, present: frozenset[str]) -> str:
    """Returns a finding's id, the same for one cause whichever circuit and route it came by."""
    cause: tuple[object, ...] = small.symptom
    if small.is_of_any_step and not small.route.device:
        return _id_of(small, cause)
    if isinstance(small.oracle, AnyInput):  # one fault of a pass may show from the zeros or not
        cause = EXACT.symptom(small)
    if not small.message_tells_cause or small.died:
        trigger = features.trigger_of(present)
        if trigger == features.SPELLING:  # of what?
            cause += (features.trigger_of(present & {*features.STRUCTURES} - {trigger}),)
        # A pass or a hop is a narrow enough place. One bad rule in it shows with many gates.
        is_incidental = trigger not in features.STRUCTURES and (
            small.place.stage in ("compile", CONVERT) or trigger in features.PLAIN_GATES
        )
        cause += ("" if is_incidental else trigger,)
    is_text = small.answer and small.answer.export  # whose versions tend to share their writer
    is_shared = small.status == "crash" or small.place.stage == "simulate" or is_text
    if small.place.stage == CONVERT or not is_shared:
        cause += (title_of(small.place.part or "", small.route),)
    if small.case.native and features.NATIVE in present and not small.message_tells_cause:
        cause += tuple(sorted({gate.name for gate in small.case.gates() if gate.definition}))
        cause += tuple(
            sorted({e.name for e in walk(small.case.circuit.body) if type(e) is Channel})
        )
    name = _id_of(small, cause)
    return _id_of(small, (small.route.device.name, name)) if small.route.device else name


def _id_of(small: Verdict, cause: object) -> str:
    digest = hashlib.blake2b(repr(cause).encode(), digest_size=4).hexdigest()
    return f"{_package_of(small) or small.route.sdk}-{small.place.stage}-{digest}"
