"""This adapter runs pyQuil's in-process simulators alone, and talks to no QVM and no quilc."""

import importlib
import operator
import sys

from qdiff_adapters.deferred_imports import deferring

with deferring("pyquil", ["scipy.linalg.expm"]):
    importlib.import_module("pyquil")

# For each gate, the simulators spend a third of their time wording a warning that nobody sees.
if notices := sys.modules.get("deprecated.sphinx"):
    notices.SphinxAdapter.get_deprecated_msg = lambda self, *_: self.reason

from qdiff_adapters.interface import Adapter
from qdiff_adapters.pyquil import build, native, simulators, steps
from qdiff_adapters.pyquil.device import DEVICES
from qdiff_adapters.pyquil.estimators import ESTIMATORS
from qdiff_adapters.pyquil.lifter import LIFTER
from qdiff_adapters.pyquil.noise import NOISY
from qdiff_adapters.pyquil.user_pass import FORMS, apply_pass, gate_names, unmeasured, with_input


def _is_refusal(error: BaseException, stage: str) -> bool:
    """This is how PyQVM turns down a part of Quil that it lacks."""
    return stage == "simulate" and isinstance(error, NotImplementedError)


ADAPTER = Adapter(
    packages=("pyquil", "quil"),
    plain=build.PLAIN,
    with_modifiers=build.WITH_MODIFIERS,
    build=build.build,
    size=native.size,
    is_same=operator.eq,  # Programs compare their angles exactly
    apply_pass=apply_pass,
    unmeasured=unmeasured,
    pass_forms=FORMS,
    with_input=with_input,
    gate_names=gate_names,
    is_refusal=_is_refusal,
    simulators=simulators.SIMULATORS,
    steps=steps.STEPS,
    # The last is for its `+modifiers` twin, whose gates the NumPy simulator would get wrong.
    routes=(":reference", ":density", "+bind", "+quil", ":reference+bind+quil"),
    noisy=NOISY,
    devices=DEVICES,
    lifter=LIFTER,
    estimators=ESTIMATORS,
    observing_routes=["", ":reference"],
    wide_routes=["+quil"],
)
