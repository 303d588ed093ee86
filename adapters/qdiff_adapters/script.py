"""A script is an adapter's way to its SDK, which can also write down what it does as Python."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Mapping
from typing import Any


class Script:
    """This script only runs the calls, and costs nothing. `recorder.Recorder` also writes them.

    Under a recorder, all that comes from `module`, `take` and `helper`, and all that is computed
    from those, is a stand-in that knows its own source text. Calls, attributes, indexing and
    operators work on it; for `isinstance` and other inspection, `peek` at the real value. An
    expression reaches the script only through `let`, `do` or `enter`.
    """

    # If a list, `watch` adds each input's name, its listing, and the way to list it again.
    watched: list[tuple[str, Any, Callable[[], Any]]] | None = None

    def module(self, name: str, alias: str | None = None) -> Any:
        """Imports a module, as `import name as alias` does."""
        return sys.modules.get(name) or importlib.import_module(name)

    def take(self, module: str, name: str) -> Any:
        """Imports one name, as `from module import name` does."""
        return getattr(sys.modules.get(module) or importlib.import_module(module), name)

    def helper(self, function: Callable[..., Any]) -> Any:
        """Returns a function that is copied into the script.

        It must import all that it uses, in its body.
        """
        return function

    def let(self, name: str, value: Any) -> Any:
        """Assigns `name = value`.

        A name that is taken gets a number, so earlier values stay good.
        """
        return value

    def do(self, value: Any) -> None:
        """Takes a call that is made for its effect alone."""

    def watch(self, name: str, value: Any, listing: Callable[[Any], str]) -> Any:
        """Returns a value that the SDK is about to be given, and must leave as it is.

        `listing` spells it out, and is copied into scripts.
        """
        if self.watched is None:
            return value
        named, listed = self.let(name, value), self.helper(listing)
        self.watched.append((name, self.let("before", listed(named)), lambda: listed(named)))
        return named

    def enter(self, context: Any, name: str | None = None) -> Any:
        """Stands for `with context as name`. Use the result in a `with` statement."""
        return context

    def function(
        self, name: str, examples: Mapping[str, Any], body: Callable[..., Any], *captured: Any
    ) -> Any:
        """Defines `def name(*examples): return body(script, *captured, *arguments)`.

        A recorder runs the body once more, on the examples. It must reach the SDK through the
        script that it is given, and use no stand-in but the captured ones.
        """
        return lambda *arguments: body(self, *captured, *arguments)

    def peek(self, value: Any) -> Any:
        return value
