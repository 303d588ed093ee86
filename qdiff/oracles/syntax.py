"""An export must be valid OpenQASM, read strictly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from qdiff import qasm
from qdiff.config.options import Options
from qdiff.oracles import exports, read_back
from qdiff.oracles.answer import Answer
from qdiff.oracles.case import Case
from qdiff.oracles.crash import gist
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict


class Syntax(Oracle):
    name = "syntax"
    is_telling = True

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict | None:
        (answer,) = answers
        if not answer.export or isinstance(error := exports.read(answer.export.text), Case):
            return None
        if isinstance(error, qasm.QasmLimitError | qasm.QasmUnsupportedError):
            return answer.verdict("inconclusive", f"qdiff cannot read the export: {error.message}")
        return answer.verdict(
            "differ",
            f"the export is not valid OpenQASM: {error.message}",
            oracle=self,
            export_text=answer.export.text,
            stage="export",
            part=answer.route.steps[-1].name,
        )

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return self.name, gist(failure.message.partition(": ")[2])

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        return read_back.invalid_text(failure)


SYNTAX = Syntax()
