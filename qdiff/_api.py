"""The functions that Python programs may call. docs/python.md shows them in use."""

from __future__ import annotations

import contextlib
import io
import logging
import numbers
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Set, ValuesView
from dataclasses import replace
from functools import cache
from typing import Any, Literal, cast

from qdiff._errors import UsageError
from qdiff.compare.comparison import Comparison
from qdiff.config.file import configured
from qdiff.engine import Engine
from qdiff.engine.selection import for_run
from qdiff.inputs.files import Input, expand, once_each
from qdiff.report import terminal
from qdiff.report.folders import Folders
from qdiff.results.finding import Finding
from qdiff.results.model import CircuitReport, Report, Result

__all__ = ["CircuitReport", "Finding", "Report", "Result", "UsageError", "assert_agree", "diff"]

TextOrPath = str | os.PathLike[str]

# A README among the circuits must not fail a test run in which warnings are errors.
_log = logging.getLogger("qdiff")


def diff(
    circuit: TextOrPath | Iterable[TextOrPath],
    *,
    backends: str | Iterable[str] = (),
    deep: bool | None = None,
    mode: Literal["exact", "sampled", "both"] | None = None,
    shots: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    params: Mapping[str, float | str] | None = None,
    max_qubits: int | None = None,
) -> Report:
    """What `qdiff diff` does, on OpenQASM text, a file, a folder, or several of these.

    An invalid circuit gets the verdict "invalid". An option that cannot be used raises UsageError.
    """
    options = {"deep": deep, "mode": mode, "shots": shots, "seed": seed, "timeout": timeout}
    return _diff(
        circuit, backends, None, jobs=jobs, params=params, max_qubits=max_qubits, **options
    )


def assert_agree(
    circuit: TextOrPath | Iterable[TextOrPath],
    *,
    backends: str | Iterable[str] = (),
    deep: bool | None = None,
    mode: Literal["exact", "sampled", "both"] | None = None,
    shots: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    params: Mapping[str, float | str] | None = None,
    max_qubits: int | None = None,
) -> Report:
    """Like `diff`, but raises AssertionError wherever the command would not exit with 0.

    The workers stay, so only the first call waits for the SDKs to load.
    """
    __tracebackhide__ = True
    options = {"deep": deep, "mode": mode, "shots": shots, "seed": seed, "timeout": timeout}
    report = _diff(circuit, backends, _shared(), params=params, max_qubits=max_qubits, **options)
    if report.exit_status:
        raise AssertionError(
            "\n".join(["", *report.unavailable.values(), terminal.as_text(report)])
        )
    return report


@cache
def _shared() -> Engine:
    return Engine()


def close_shared_workers() -> None:
    if _shared.cache_info().currsize:
        _shared().close()
        _shared.cache_clear()


def _diff(
    circuit: TextOrPath | Iterable[TextOrPath],
    backends: str | Iterable[str],
    engine: Engine | None,
    **given: Any,
) -> Report:
    specs = (backends,) if isinstance(backends, str) else tuple(backends)
    for name, value in given.items():  # NumPy's integers, above all
        if isinstance(value, numbers.Integral) and not isinstance(value, bool):
            given[name] = int(value)
    options = configured(backends=specs, outlasts_missing_sdk=True, **given)
    inputs = _inputs(circuit)
    options = for_run(options, len(inputs))
    with contextlib.nullcontext(engine) if engine else Engine(options.jobs) as running:
        comparison = Comparison(running, options)
        report = comparison.run_whole(inputs)
    if comparison.selection.lacks_named_sdk:
        report = replace(report, exit_status=2)
    for problem in report.unavailable.values():
        warnings.warn(problem, stacklevel=3)
    folders = Folders(None, warnings.warn)
    return replace(report, findings=[folders.save(finding) for finding in report.findings])


def _inputs(given: TextOrPath | Iterable[TextOrPath]) -> list[Input]:
    if isinstance(given, io.TextIOBase):
        given = given.read()
    # Not any iterable: an SDK's circuit is one too, and should be refused by its own name.
    is_many = isinstance(given, list | tuple | Set | ValuesView | Iterator)
    sources = list(cast("Iterable[TextOrPath]", given)) if is_many else [cast("TextOrPath", given)]
    inputs: list[Input] = []
    for number, source in enumerate(sources, 1):
        if not isinstance(source, str | os.PathLike):
            raise UsageError(f"expected OpenQASM text or a path, not {type(source).__name__}")
        if isinstance(source, str) and _is_text(source):
            inputs.append(Input("<text>" if len(sources) == 1 else f"<text {number}>", text=source))
        else:
            inputs += expand([os.fspath(source)], _log.warning)
    if not inputs:
        raise UsageError("there is no circuit to compare")
    return once_each(inputs)


def _is_text(source: str) -> bool:
    return (not source or ";" in source or "\n" in source) and not os.path.exists(source)
