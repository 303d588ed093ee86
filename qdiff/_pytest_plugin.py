"""This pytest plugin ends the workers that `qdiff.assert_agree` shares over a test run."""

import sys


def pytest_unconfigure() -> None:
    if api := sys.modules.get("qdiff._calls"):
        api.close_shared_workers()
