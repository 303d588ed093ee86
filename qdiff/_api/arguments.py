"""This module reads the arguments of the public functions."""

from __future__ import annotations

import io
import logging
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping, Set, ValuesView
from typing import Any, Literal

from qdiff._errors import UsageError
from qdiff.config.file import configured
from qdiff.config.options import RANDOM, Options
from qdiff.inputs.files import Input, expand, once_each
from qdiff.inputs.native import import_paths, original_of, sdk_of_object
from qdiff.qasm.program import EVERY_OTHER

Params = Mapping[str, Any] | Literal["random"]

# A README among the circuits must not fail a test run in which warnings are errors.
_log = logging.getLogger("qdiff")


def as_options(backends: str | Iterable[str], params: Params | None, **given: Any) -> Options:
    specs = (backends,) if isinstance(backends, str) else tuple(backends)
    for name, value in given.items():  # NumPy's integers, above all
        if isinstance(value, numbers.Integral) and not isinstance(value, bool):
            given[name] = int(value)
    if isinstance(params, Mapping):  # an SDK's own symbols may be the keys
        params = {str(name): value for name, value in params.items()}
    elif isinstance(params, str) and params == RANDOM:
        params = {EVERY_OTHER: RANDOM}
    options = configured(backends=specs, params=params, outlasts_missing_sdk=True, **given)
    return options.using(paths=import_paths())


def as_inputs(given: Any) -> list[Input]:
    if isinstance(given, io.TextIOBase):
        given = given.read()
    # Not any iterable: an SDK's circuit is one too.
    is_many = isinstance(given, list | tuple | Set | ValuesView | Iterator)
    sources = list(given) if is_many else [given]
    inputs: list[Input] = []
    for number, source in enumerate(sources, 1):
        place = f" {number}" if len(sources) > 1 else ""
        if isinstance(source, str) and _is_text(source):
            inputs.append(Input(f"<text{place}>", text=source))
        elif isinstance(source, str | os.PathLike):
            inputs += expand([os.fspath(source)], _log.warning)
        else:
            name = f"<{getattr(source, '__name__', type(source).__name__)}{place}>"
            inputs.append(Input(name, original=original_of(source), sdk=sdk_of_object(source)))
    if not inputs:
        raise UsageError("there is no circuit to compare")
    return once_each(inputs)


def _is_text(source: str) -> bool:
    return (not source or ";" in source or "\n" in source) and not os.path.exists(source)
