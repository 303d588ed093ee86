"""An input is read, and held to the reference once, before any route sees it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from qdiff import qasm, reference
from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.files import Input
from qdiff.load.cases import in_earlier_release, in_other_releases, read_case
from qdiff.load.selection import Selection
from qdiff.plan.choices import Picks
from qdiff.results.model import CircuitReport
from qdiff.run import summaries
from qdiff.workers import Installation


class ReadCircuit(NamedTuple):
    """This is an input that is ready to run."""

    name: str
    case: Case
    in_other_releases: Mapping[Installation, Case]
    earlier: Case | None  # as the baseline's release makes it
    only: str | None  # the one SDK that it is for
    picks: Picks | None = None  # None: every route

    def on(self, installation: Installation) -> Case:
        """Returns the case as that release makes it."""
        return self.in_other_releases.get(installation, self.case)

    def meant_for(self, installation: Installation) -> Case | None:
        """Returns the user's circuit as another release makes it, to hold this one's to."""
        if not self.case.native or self.case.native.installation.sdk != installation.sdk:
            return None
        return self.earlier or (self.case if self.in_other_releases else None)


def read_circuit(
    engine: Engine, options: Options, selection: Selection, given: Input
) -> ReadCircuit | CircuitReport:
    """Returns the input as it is to run, or the report that says why it cannot."""
    try:
        installations = selection.installations if given.original else []
        case = read_case(engine, options, given, installations)
        others = in_other_releases(engine, options, given, case, installations)
    except qasm.QasmError as error:
        if given.is_specimen:  # which another release may lack, or spell otherwise
            return CircuitReport(given.name, "inconclusive", notes=[error.message])
        return summaries.invalid(given.name, error)
    if not case.written.num_qubits:
        return CircuitReport(given.name, "inconclusive", notes=["it declares no qubit"])
    if (noise := options.noise_model) and noise.readout:
        case, others = case.with_every_readout(), {}
    selection.start()
    try:
        # A loop that never ends would hang every SDK, so that is always looked for.
        for each in (case, *others.values()):
            if each.has_loop:
                each.simulated()
        case.expected(options)
    except reference.EndlessLoop as error:
        return summaries.endless(given.name, case, error)
    earlier = in_earlier_release(engine, options, given, case)
    return ReadCircuit(given.name, case, others, earlier, given.sdk if given.is_specimen else None)
