"""Circuits that are kept beside the checkout, since most belong to others."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared" / "qasm"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the third-party circuits in ../shared/qasm are absent"
)


def expectations(folder):
    """Each file of a folder with its entry in expected.json; nothing if the folder is absent."""
    index = SHARED / folder / "expected.json"
    entries = json.loads(index.read_text()) if index.exists() else {}
    return {SHARED / folder / name: entry for name, entry in sorted(entries.items())}
