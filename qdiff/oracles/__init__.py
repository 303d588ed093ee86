"""Oracles, one a file. docs/verdicts.md gives their rules."""

from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.conservation import CONSERVATION
from qdiff.oracles.consistency import CONSISTENCY
from qdiff.oracles.crash import CRASH, SPELLING
from qdiff.oracles.entropy import ENTROPY
from qdiff.oracles.fit import FIT
from qdiff.oracles.oracle import Oracle
from qdiff.oracles.phase import PHASE
from qdiff.oracles.reversibility import REVERSIBILITY
from qdiff.oracles.syntax import SYNTAX
from qdiff.oracles.validity import VALIDITY
from qdiff.oracles.verdict import Verdict

# These ask nothing. They see every answer, in this order, before the oracle that asked for it.
IMPLICIT: list[Oracle] = [CONSERVATION, FIT, SPELLING, CRASH, VALIDITY, SYNTAX, PHASE]

# What `--deep` also asks of each simulator. These need no reference.
LAWS: list[Oracle] = [REVERSIBILITY, ENTROPY, CONSISTENCY]

__all__ = ["IMPLICIT", "LAWS", "Answer", "Case", "Oracle", "Request", "Verdict"]
