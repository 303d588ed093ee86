"""Equivalent circuits on a device stand in for the reference."""

from tests.devices.local_lab import (
    lab_fixture,  # noqa: F401
    results,
)


def test_without_a_reference_the_variants_name_the_outlier(qdiff, lab):
    options = "--variants", 5, "--no-reference"
    found = results(qdiff.json(*lab("flipping_once", more="local = true"), *options))
    assert [index for index, each in enumerate(found) if "outlier" in each["message"]] == [2]
