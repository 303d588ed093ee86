"""This module writes the calls that make a value, as a user of Cirq would.

The host runs this text after the first part of a script, so nothing of qdiff's can be imported.
What it leaves out does no harm, since the script must then print the same as before.
"""

from __future__ import annotations

from typing import Any

import cirq


def source_of(name: str, value: Any) -> str:
    """Returns statements that give the name this value."""
    text = repr(value)
    if isinstance(value, cirq.Circuit):
        operations = "".join(f"    {each!r},\n" for each in value.all_operations())
        text = f"cirq.Circuit(\n{operations})"
    return f"import numpy as np\nimport sympy\n{name} = {text}"
