"""This module reads a callable's options from its signature, for `Step.options`."""

from __future__ import annotations

import enum
import inspect
import re
import sys
from collections.abc import Callable, Mapping
from typing import Any, Literal, get_args, get_origin

from qdiff_adapters.script import Script

# For each keyword, its values by their spellings in a route. The first is the default.
Choices = Mapping[str, Mapping[str, Any]]

# 0, 1 and negative numbers often stand for "none" or "all", and large ones are budgets.
_COUNTS = range(2, 17)
# How documentation says that an option gives up the result, or raises an error on purpose.
_WARNING = re.compile(
    r"approximat|\bequivalent|pretend|omit|\bup ?to (a |the )?(global|relative|phase|diagonal)"
    r"|not be applied|accura|precision|toleran|\braise|\bassum|deprecated",
    re.IGNORECASE,
)
# How it says that an option starts threads or processes, or needs other hardware.
_RESOURCES = re.compile(
    r"parallel|thread|\b(each|multiple) process|\bOMP\b|cuQuantum|_gpu`* *\(|_gpu_"
)


def spelled(*values: Any) -> dict[str, Any]:
    """Returns these values, each once, by their spellings in a route."""

    def spelling(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, enum.Enum):
            return value.name.lower()
        return "default" if value is None else str(value)

    return {spelling(value): value for value in values}


def values_around(default: Any, *listed: Any) -> dict[str, Any]:
    """Returns a default with the values that are surely legal beside it, if there are any."""
    values = spelled(default, *_near(default), *listed)
    can_be_spelled = all(re.fullmatch(r"[\w.-]+", each) for each in values)
    return values if len(values) > 1 and can_be_spelled else {}


def warns(documentation: str) -> bool:
    """Says whether an option's documentation has words by which it should not be drawn."""
    text = " ".join(documentation.split())
    return bool(_WARNING.search(text) or _RESOURCES.search(text))


def choices_of(function: Callable[..., Any], given: Mapping[str, Any] | None = None) -> Choices:
    """Returns the keywords whose values can be read. `given` values stand in for the defaults."""
    # A metaclass may hide a class's own signature.
    function, found = function.__init__ if inspect.isclass(function) else function, {}
    for name, parameter in inspect.signature(function).parameters.items():
        default = (given or {}).get(name, parameter.default)
        is_keyword = parameter.kind is not parameter.POSITIONAL_ONLY and name[0] != "_"
        if is_keyword and default is not parameter.empty:
            found[name] = values_around(default, *_listed(parameter.annotation, function))
    return {name: values for name, values in found.items() if values}


def is_warned_of(function: Callable[..., Any], keyword: str) -> bool:
    """Says whether the keyword may change the meaning by design, or take more of the machine.

    That is so if its documentation has words to that effect, or if it has none.
    """
    texts = [function.__doc__, function.__init__.__doc__ if inspect.isclass(function) else None]
    entry = rf"^( *){re.escape(keyword)}(?: ?\(.*?\))? ?:.*(?:\n+\1 +.*)*"
    found = re.search(entry, "\n".join(filter(None, texts)), re.MULTILINE)
    return not found or warns(found[0])


def harmless_choices(
    function: Callable[..., Any] | None, given: Mapping[str, Any] | None = None
) -> Choices:
    """Returns the keywords that may be drawn. None stands for what this release lacks."""
    if function is None:
        return {}
    every = choices_of(function, given).items()
    return {name: values for name, values in every if not is_warned_of(function, name)}


def options_of(choices: Choices) -> dict[str, list[str]]:
    """Returns the choices as a step or a simulator offers them."""
    return {keyword: [*values] for keyword, values in choices.items()}


def keywords_of(script: Script, choices: Choices, options: Mapping[str, str]) -> dict[str, Any]:
    """Returns the keywords for a route's options. Defaults are left to the callable."""
    keywords = {}
    for name, values in choices.items():
        if name in options and options[name] != next(iter(values)):
            value = values[options[name]]
            if isinstance(value, enum.Enum):
                kind = type(value)
                value = getattr(script.take(kind.__module__, kind.__name__), value.name)
            keywords[name] = value
    return keywords


def _near(default: Any) -> list[Any]:
    if isinstance(default, bool):
        return [not default]
    if isinstance(default, enum.Enum):
        return _members(type(default))
    return [default - 1, default + 1] if type(default) is int and default in _COUNTS else []


def _members(kind: type[enum.Enum]) -> list[Any]:
    """Returns the members, if a script could import them."""
    return list(kind) if getattr(sys.modules[kind.__module__], kind.__name__, None) is kind else []


def _listed(annotation: Any, function: Callable[..., Any]) -> list[Any]:
    """Returns the values that an annotation lists."""
    if isinstance(annotation, str):
        # Part by part, since a name may be for type checkers alone, and Python 3.9 has no `|`.
        parts = (_evaluated(each, function) for each in annotation.split("|"))
        return [value for part in parts for value in _listed(part, function)]
    if annotation is bool:
        return [False, True]
    if isinstance(annotation, enum.EnumMeta):
        return _members(annotation)  # type: ignore[arg-type]
    origin = get_origin(annotation)
    if origin is Literal:
        return list(get_args(annotation))
    if "Union" in str(origin):
        return [value for part in get_args(annotation) for value in _listed(part, function)]
    return []


def _evaluated(text: str, function: Callable[..., Any]) -> Any:
    try:
        value = eval(text.strip(), dict(vars(sys.modules[function.__module__])))
    except Exception:  # whatever it was, it lists no values
        return None
    return None if isinstance(value, str) else value
