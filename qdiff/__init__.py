"""qdiff is a differential tester for quantum SDKs. Only the names in `__all__` are public."""

from qdiff._version import VERSION

# Nothing else is imported until it is used: pytest loads this package in every test run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from qdiff._api import (
        CircuitReport,
        Finding,
        Report,
        Result,
        UsageError,
        assert_agree,
        assert_equivalent,
        assert_holds,
        assert_outcomes,
        check_pass,
        diff,
        expectation,
        probabilities,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'qdiff' has no attribute {name!r}")
        import sys

        from qdiff._errors import NOT_ON_WINDOWS

        if sys.platform == "win32":
            raise OSError(NOT_ON_WINDOWS)
        from qdiff import _api

        return getattr(_api, name)

    def __dir__():
        return [*globals(), *__all__]


__version__ = VERSION
__all__ = [
    "CircuitReport",
    "Finding",
    "Report",
    "Result",
    "UsageError",
    "assert_agree",
    "assert_equivalent",
    "assert_holds",
    "assert_outcomes",
    "check_pass",
    "diff",
    "expectation",
    "probabilities",
]
