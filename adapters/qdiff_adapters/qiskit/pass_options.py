"""A pass's options come from its signature. This module holds what cannot be read there."""

from __future__ import annotations

import re
from typing import Any

from qdiff_adapters import signatures
from qdiff_adapters.qiskit.pass_table import PASSES
from qdiff_adapters.qiskit.routes import SETTINGS

# By keyword, or by pass and keyword.
LEFT_OUT = {
    "fake_run": "the router only pretends to route",
    "SabreLayout.skip_routing": "the output is then not routed",
    "LitinskiTransformation.fix_clifford": "without it, the final Clifford gates are dropped",
    "UnitarySynthesis.pulse_optimize": "it is documented to raise where it does not succeed",
    "UnitarySynthesis.natural_direction": "it is documented to raise where no edge has a direction",
    "CollectCliffords.matrix_based": "it rounds an angle by up to 0.001 to make a Clifford",
    "SolovayKitaev.recursion_degree": "it sets the precision",
    "SolovayKitaev.depth": "it sets the precision",
    "LookaheadSwap.search_depth": "the time grows exponentially, and a shallow search may not end",
    "LookaheadSwap.search_width": "the time grows steeply, and a narrow search may not end",
}

# Values that only the documentation gives, the default first.
_DOCUMENTED: dict[str, dict[str, tuple[Any, ...]]] = {
    "SabreSwap": {"heuristic": ("basic", "lookahead", "decay")},
    "PadDynamicalDecoupling": {"extra_slack_distribution": ("middle", "edges")},
    "CommutativeOptimization": {"matrix_max_num_qubits": (0, 3)},
}


def choices_of(name: str, kind: Any) -> signatures.Choices:
    """Returns the keywords that a route may give a pass. `kind` is None if the release lacks it."""
    row = PASSES[name]
    choices = {
        keyword: values
        for keyword, values in signatures.harmless_choices(kind, row.constants).items()
        if LEFT_OUT.keys().isdisjoint([keyword, f"{name}.{keyword}"]) and keyword not in row.options
    }
    # These were checked, and their routes must resolve on a release that lacks them too.
    for keyword in re.findall(r"(\w+)=yes", "".join(SETTINGS.get(name, ()))):
        choices.setdefault(keyword, signatures.spelled(False, True))
    for keyword, values in _DOCUMENTED.get(name, {}).items():
        choices[keyword] = signatures.spelled(*values)
    return choices
