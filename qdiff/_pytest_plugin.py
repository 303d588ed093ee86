"""This pytest plugin offers `--qdiff`, and ends the workers that `qdiff.assert_agree` shares."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("qdiff")
    group.addoption(
        "--qdiff",
        action="store_true",
        help="Judge the results that the quantum SDKs give the tests, as `qdiff audit` does.",
    )


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Begins the recording before a conftest.py can import an SDK's functions by name."""
    if early_config.known_args_namespace.qdiff:
        from qdiff.audit.in_pytest import AuditOfTests

        early_config.pluginmanager.register(AuditOfTests(early_config))


def pytest_unconfigure() -> None:
    if api := sys.modules.get("qdiff._api.shared_engine"):
        api.close_shared_workers()
