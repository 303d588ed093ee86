"""An adapter's way to its SDK, which can also write down what it does as a Python script."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Mapping
from typing import Any


class Script:
    """This one only runs, and costs nothing. `recorder.Recorder` runs and writes.

    Under a recorder, all that comes from `module`, `take` and `helper`, and all that is computed
    from those, is a stand-in that knows its own source text. Calls, attributes, indexing and
    operators work on it; for `isinstance` and other inspection, `peek` at the real value. An
    expression reaches the script only through `let`, `do` or `enter`.
    """

    def module(self, name: str, alias: str | None = None) -> Any:
        """import name as alias"""
        return importlib.import_module(name)

    def take(self, module: str, name: str) -> Any:
        """from module import name"""
        return getattr(importlib.import_module(module), name)

    def helper(self, function: Callable[..., Any]) -> Any:
        """A function to be copied into the script. It imports all that it uses, in its body."""
        return function

    def let(self, name: str, value: Any) -> Any:
        """name = value. A name that is taken gets a number, so earlier values stay good."""
        return value

    def do(self, value: Any) -> None:
        """A call made for its effect."""

    def enter(self, context: Any, name: str | None = None) -> Any:
        """with context as name. Use the result in a `with` statement."""
        return context

    def function(
        self, name: str, examples: Mapping[str, Any], body: Callable[..., Any], *captured: Any
    ) -> Any:
        """def name(*examples): return body(script, *captured, *arguments)

        A recorder runs the body once more, on the examples. It must reach the SDK through the
        script that it is given, and use no stand-in but the captured ones.
        """
        return lambda *arguments: body(self, *captured, *arguments)

    def peek(self, value: Any) -> Any:
        return value
