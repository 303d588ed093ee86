"""This module runs an adapter's calls and writes them down, so a reproducer is what really ran."""

from __future__ import annotations

import ast
import cmath
import contextlib
import inspect
import math
import operator
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from qdiff_adapters.script import Script

_LINE_WIDTH = 96


class Traced:
    """This stands in for a real value, and knows the expression that gave it."""

    __slots__ = ("_compound", "_recorder", "_text", "_value")

    def __init__(self, recorder: Recorder, value: Any, text: str, compound: bool = False) -> None:
        self._recorder, self._value, self._text, self._compound = recorder, value, text, compound

    def __getattr__(self, name: str) -> Traced:
        text = f"{self._recorder.operand(self)}.{name}"
        return self._recorder.evaluate(text, lambda: getattr(self._value, name))

    def __call__(self, *args: Any, **keywords: Any) -> Traced:
        source = self._recorder.source
        listed = [*map(source, args), *(f"{k}={source(v)}" for k, v in keywords.items())]
        text = f"{self._recorder.operand(self)}({', '.join(listed)})"
        return self._recorder.evaluate(text, lambda: self._value(*real(args), **real(keywords)))

    def __getitem__(self, index: Any) -> Traced:
        inside = self._recorder.source(index)
        if isinstance(index, slice) and index.step is None:
            inside = f"{index.start}:{index.stop}".replace("None", "")
        text = f"{self._recorder.operand(self)}[{inside}]"
        return self._recorder.evaluate(text, lambda: self._value[real(index)])

    def __iter__(self) -> Iterator[Traced]:
        return (self[index] for index in range(len(self._value)))

    def __len__(self) -> int:
        return len(self._value)

    def __bool__(self) -> bool:
        return bool(self._value)

    def __hash__(self) -> int:
        return hash(self._value)


def _define_operator(name: str, symbol: str, reflected: bool = False) -> None:
    function = getattr(operator, f"__{name}__")

    def method(self: Traced, *others: Any) -> Traced:
        operands = (*others, self) if reflected else (self, *others)
        texts = [self._recorder.operand(each) for each in operands]
        text = f" {symbol} ".join(texts) if others else symbol + texts[0]
        return self._recorder.evaluate(text, lambda: function(*real(operands)), compound=True)

    setattr(Traced, f"__r{name}__" if reflected else f"__{name}__", method)


for _name, _symbol in {"eq": "==", "ne": "!=", "neg": "-", "invert": "~"}.items():
    _define_operator(_name, _symbol)
_ARITHMETIC = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "pow": "**", "matmul": "@"}
for _name, _symbol in {**_ARITHMETIC, "and": "&", "or": "|", "xor": "^"}.items():
    _define_operator(_name, _symbol)
    _define_operator(_name, _symbol, reflected=True)


def real(value: Any) -> Any:
    """Returns the value without stand-ins, through lists, tuples (named too) and dicts."""
    if isinstance(value, Traced):
        return value._value
    if type(value) in (list, tuple, set):
        return type(value)(real(each) for each in value)
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(real, value))
    if type(value) is dict:
        return {real(key): real(each) for key, each in value.items()}
    return value


class Recorder(Script):
    """A recorder is a script that runs each call, and also writes it down as Python."""

    def __init__(self, before_call: Callable[[str], None] | None = None) -> None:
        """`before_call` hears the script up to each call, in case the call never returns."""
        self._before_call = before_call
        self._imports: set[str] = set()
        self._helpers: dict[str, str] = {}
        self._names: set[str] = {"pi", "np", "sys", "observed", "expected"}
        self._lines: list[str] = []
        self._indent = ""
        self._text_at_error: str | None = None

    def module(self, name: str, alias: str | None = None) -> Any:
        self._imports.add(f"import {name} as {alias}" if alias else f"import {name}")
        self._names.add(alias or name.partition(".")[0])
        return Traced(self, super().module(name), alias or name)

    def take(self, module: str, name: str) -> Any:
        self._imports.add(f"from {module} import {name}")
        self._names.add(name)
        return Traced(self, super().take(module, name), name)

    def helper(self, function: Callable[..., Any]) -> Any:
        name = function.__name__.lstrip("_")
        self._helpers[name] = _plain_source(function, name)
        self._names.add(name)
        return Traced(self, function, name)

    def let(self, name: str, value: Any) -> Any:
        text = self.source(value)
        if text == name:
            return value
        name = self._fresh(name)
        if type(value) is list and len(text) > _LINE_WIDTH - len(name):
            rows = "".join(f"{self._indent}    {self.source(each)},\n" for each in value)
            text = f"[\n{rows}{self._indent}]"
        self._write(f"{name} = {text}")
        return Traced(self, real(value), name)

    def do(self, value: Any) -> None:
        self._write(self.source(value))

    @contextlib.contextmanager
    def enter(self, context: Any, name: str | None = None) -> Iterator[Any]:
        name = name and self._fresh(name)
        self._write(f"with {self.source(context)}{f' as {name}' if name else ''}:")
        outer, length = self._indent, len(self._lines)
        self._indent += "    "
        try:
            with real(context) as value:
                yield Traced(self, value, name) if name else None
        finally:
            if len(self._lines) == length:
                self._lines.append(self._indent + "pass")
            self._indent = outer

    def function(
        self, name: str, examples: Mapping[str, Any], body: Callable[..., Any], *captured: Any
    ) -> Any:
        name, outer = self._fresh(name), self._indent
        self._write(f"\n\ndef {name}({', '.join(examples)}):")
        self._indent += "    "
        try:
            arguments = [Traced(self, real(value), each) for each, value in examples.items()]
            self._write(f"return {self.source(body(self, *captured, *arguments))}\n\n")
        finally:
            self._indent = outer
        return Traced(self, Script().function(name, examples, body, *real(captured)), name)

    def peek(self, value: Any) -> Any:
        return real(value)

    def evaluate(self, text: str, compute: Callable[[], Any], compound: bool = False) -> Traced:
        if self._before_call:
            self._before_call(self.text(text))
        self._text_at_error = None
        try:
            return Traced(self, compute(), text, compound)
        except BaseException:
            self._text_at_error = self.text(text)
            raise

    def text(self, pending: str | None = None) -> str:
        """Returns the script so far. After an error, it ends with the expression that raised."""
        if self._text_at_error and not pending:
            return self._text_at_error
        lines = self._lines + ([self._indent + pending] if pending else [])
        imports = sorted(self._imports, key=lambda line: (line.startswith("from"), line))
        helpers = "".join(f"\n{source}\n\n\n" for source in self._helpers.values())
        return "\n".join(imports) + "\n\n" + helpers + "\n".join(lines) + "\n"

    def operand(self, value: Any) -> str:
        text = self.source(value)
        plain = not value._compound if isinstance(value, Traced) else re.fullmatch(r"[\w.]+", text)
        return text if plain else f"({text})"

    def source(self, value: Any) -> str:
        if isinstance(value, Traced):
            return value._text
        if isinstance(value, np.ndarray):
            self.module("numpy", "np")
            spell = self.source if np.iscomplexobj(value) else repr
            return f"np.array({spell(value.tolist())})"
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float):
            return self._number(value)
        if isinstance(value, str):
            return _string(value)
        if isinstance(value, complex):
            return _complex(value)
        if value is None or isinstance(value, (int, range)):
            return repr(value)
        if isinstance(value, slice):
            return f"slice({value.start}, {value.stop}, {value.step})"
        if isinstance(value, dict):
            pairs = (f"{self.source(key)}: {self.source(each)}" for key, each in value.items())
            return "{" + ", ".join(pairs) + "}"
        if type(value) not in (list, tuple):
            raise TypeError(f"a {type(value).__name__} did not come through the script")
        items = ", ".join(map(self.source, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"

    def _number(self, value: float) -> str:
        for denominator in (1, 2, 3, 4, 6, 8, 16):
            times = round(value * denominator / math.pi) if abs(value) < 100 else 0
            if times and times * math.pi / denominator == value:
                self._imports.add("from math import pi")
                multiple = {1: "pi", -1: "-pi"}.get(times, f"{times} * pi")
                return multiple if denominator == 1 else f"{multiple} / {denominator}"
        return repr(value)

    def _fresh(self, name: str) -> str:
        fresh, number = name, 1
        while fresh in self._names:
            number += 1
            fresh = f"{name}_{number}"
        self._names.add(fresh)
        return fresh

    def _write(self, line: str) -> None:
        self._text_at_error = None
        self._lines.append(self._indent + line)


def _complex(value: complex) -> str:
    """Returns a complex number's source. Python reads its own `-1j` with a real part of -0."""
    text = repr(value)
    is_exact = not cmath.isfinite(value) or repr(complex(ast.literal_eval(text))) == text
    return text if is_exact else f"complex({value.real!r}, {value.imag!r})"


def _string(text: str) -> str:
    """Returns a string literal.

    Text of several lines stays readable, and can never end the literal early.
    """
    if "\n" not in text:
        return repr(text)
    escaped = (line.encode("unicode_escape").decode() for line in text.split("\n"))
    return "'''\\\n" + "\n".join(escaped).replace("'", "\\'") + "'''"


def _plain_source(function: Callable[..., Any], name: str) -> str:
    """Returns a function's source without annotations, whose names the script would lack."""
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    assert isinstance(definition, ast.FunctionDef)
    definition.name = name
    for node in ast.walk(definition):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            node.returns = None
    return ast.unparse(definition)
