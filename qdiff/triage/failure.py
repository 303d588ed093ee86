"""What makes two failures the same one, and a way to try for it again."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from qdiff import qasm, reference
from qdiff.ir.gates import GATES
from qdiff.oracles import Case, Examiner, Verdict
from qdiff.workers import Route

_WRONG_RESULT = ("exact", "state", "sampled", "reversibility", "entropy")
_HANG_SECONDS = 3.0  # once a hang is established, each further try need not wait as long
_MESSAGE_WORDS = 5


def symptom(verdict: Verdict) -> tuple[str, ...]:
    if verdict.status == "crash":
        return "crash", verdict.stage or "", verdict.raised_in or "", gist(verdict.message)
    if verdict.status == "timeout":
        return "timeout", verdict.stage or ""
    if verdict.oracle == "syntax":
        return "syntax", gist(verdict.message.partition(": ")[2])
    return verdict.status, "result" if verdict.oracle in _WRONG_RESULT else verdict.oracle or ""


def gist(message: str) -> str:
    """A message's first words, without the names and numbers that vary with the circuit."""
    # An error that prints as a string literal is not one long quoted name.
    text = re.sub(r"""^(\w+: )(['"])(.*)\2$""", r"\1\3", message, flags=re.DOTALL)
    text = text.partition("\n")[0]  # the rest tends to quote the circuit
    unquoted = re.sub(r"""(?<![\w\\])(['`]).*?\1|\{.*?\}|\(.*?\)|\[.*?\]|<.*?>""", " ", text)
    return " ".join(
        [w for w in re.findall(r"\b[a-z]{2,}\b", unquoted) if w not in GATES][:_MESSAGE_WORDS]
    )


@dataclass(frozen=True)
class Retry:
    """Runs variations of one failure, in the one mode that shows it."""

    examiner: Examiner
    symptom: tuple[str, ...]
    # Another release, which must not fail too: else a regression could reduce to an old bug.
    contrast: Route | None = None

    @classmethod
    def of(cls, examiner: Examiner, verdict: Verdict, contrast: Route | None = None) -> Retry:
        if verdict.status == "timeout":
            examiner = examiner.using(timeout=min(_HANG_SECONDS, examiner.settings.timeout))
        exact = cls(examiner.using(mode="exact"), symptom(verdict), contrast)
        if verdict.oracle != "sampled" and exact.again(verdict.case, verdict.route):
            return exact
        return cls(examiner.using(mode="sampled"), symptom(verdict), contrast)

    def examine(self, case: Case, backend: Route) -> Verdict | None:
        """None if the variation is no valid program, or fails on both releases."""
        try:
            verdict = self.examiner.examine(case, backend)
            if verdict.failed and self.contrast:
                other = self.examiner.examine(case, replace(backend, release=self.contrast.release))
                return None if other.failed else verdict
            return verdict
        except (reference.EndlessLoop, qasm.QasmError, qasm.NotExpressibleError):
            return None

    def again(self, case: Case, backend: Route) -> Verdict | None:
        verdict = self.examine(case, backend)
        return verdict if verdict and symptom(verdict) == self.symptom else None
