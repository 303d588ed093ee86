"""A device's options come from the signature of its class."""

from __future__ import annotations

import functools
from typing import Any

from qdiff_adapters import signatures
from qdiff_adapters.pennylane.sdk import pennylane

# A route of `--deep` has this spelling, and must resolve on every release.
_IN_ROUTES = {"default.clifford": {"tableau": {"true": True, "false": False}}}


@functools.cache
def choices_of(name: str) -> signatures.Choices:
    """Returns the keywords that a route may give a device."""
    return {**signatures.harmless_choices(_class_of(name)), **_IN_ROUTES.get(name, {})}


def _class_of(name: str) -> Any:
    try:
        return pennylane.plugin_devices[name].load()
    except Exception:  # the routes that use the device will say what is wrong with it
        return None
