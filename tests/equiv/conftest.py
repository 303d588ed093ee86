"""This fixture runs a test by each of the two dense methods."""

import pytest

from qdiff.equiv import outcomes, unitaries


@pytest.fixture(params=["matrix", "random states"])
def method(request, monkeypatch):
    if request.param == "random states":
        monkeypatch.setattr(unitaries, "MATRIX_QUBITS", -1)
        monkeypatch.setattr(outcomes, "_PROOF_QUBITS", -1)
    return request.param
