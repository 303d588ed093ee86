"""A device may differ by as much as its noise explains."""

from tests.devices.local_lab import (
    lab_fixture,  # noqa: F401
    results,
)


def test_sound_devices_of_every_sdk_agree_within_their_noise(qdiff, lab):
    found = results(qdiff.json(*lab("generic", "noisy_cirq", "mixed", "pyqvm")))
    assert [(each["status"], each["message"]) for each in found] == [("agree", "")] * 4
    assert all(0.01 < each["distance"] < each["tolerance"] < 0.5 for each in found[:3])


def test_the_tolerance_overrides_the_bound(qdiff, lab):
    assert results(qdiff.json(*lab("generic"), "--tolerance", 0.001))[0]["status"] == "differ"
