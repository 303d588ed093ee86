"""Options are read from signatures, and given back as keywords."""

import enum
from typing import Literal, Optional

import pytest

from qdiff.checks import Case
from qdiff.workers import parse_route
from qdiff_adapters.recorder import Recorder
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import choices_of, is_warned_of, keywords_of
from tests.running import BELL


class Metric(enum.Enum):
    DEPTH = 1
    SIZE = 2


class Hiding(type):
    def __call__(cls, *args, **keywords):
        return super().__call__(*args, **keywords)


class Pass(metaclass=Hiding):
    def __init__(
        self,
        needed: bool,
        merge=True,
        eager: "bool | Unknown | None" = None,  # noqa: F821
        order: Optional[Literal["front", "back"]] = "back",  # noqa: UP045
        metric: "Metric | None" = None,
        window=4,
        limit=0,
        budget=1000,
        eps=1e-9,
        label="plain",
        _private=False,
        **others: bool,
    ):
        """Makes a pass.

        Args:
            merge (bool): Whether to merge.
            eager: Whether to go on. The result is then
                only an approximation.
            window: How many gates to look at.
            order: Where the parallel searches begin.
        """


def test_only_values_that_are_surely_legal_are_read():
    assert {name: [*values] for name, values in choices_of(Pass).items()} == {
        "merge": ["yes", "no"],
        "eager": ["default", "no", "yes"],
        "order": ["back", "front"],
        "metric": ["default", "depth", "size"],
        "window": ["4", "3", "5"],
    }
    assert [*choices_of(Pass, {"merge": False})["merge"]] == ["no", "yes"]


def test_options_become_keywords_that_a_script_can_spell():
    options = {"merge": "yes", "eager": "no", "order": "back", "metric": "size", "window": "3"}
    keywords = keywords_of(Script(), choices_of(Pass), options)
    assert keywords == {"eager": False, "metric": Metric.SIZE, "window": 3}
    recorder = Recorder()
    assert "Metric.SIZE" in recorder.source(keywords_of(recorder, choices_of(Pass), options))


def test_an_option_that_is_undocumented_or_costly_or_gives_up_the_result_is_warned_of():
    assert [name for name in choices_of(Pass) if not is_warned_of(Pass, name)] == [
        "merge",
        "window",
    ]


@pytest.mark.parametrize(
    ("spec", "keyword"),
    [
        ("cirq:density_matrix,split_untangled_states=no", "split_untangled_states=False"),
        ("cirq+synchronize_terminal_measurements,after_other_operations=no", "operations=False"),
        ("pennylane+cancel_inverses,recursive=no", "recursive=False"),
        ("pennylane:default.clifford,check_clifford=no", "check_clifford=False"),
        ("qiskit:statevector,enable_truncation=no", "enable_truncation=False"),
        ("qiskit:matrix_product_state,mps_swap_direction=mps_swap_right", "='mps_swap_right'"),
        ("qiskit+transpile,qubits_initially_zero=no,call=pass_manager", "initially_zero=False"),
        ("qiskit+transpile,translation=translator", "translation_method='translator'"),
    ],
)
def test_an_option_that_no_table_lists_reaches_the_sdk(asker, spec, keyword):
    case, route = Case.of_text(BELL), parse_route(spec)
    assert keyword in asker.script(case, route)
    assert asker.examine(case, route).status == "agree"
