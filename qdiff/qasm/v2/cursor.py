"""A cursor is a position in the token stream, with the errors that can be raised there."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from qdiff.qasm.errors import QasmError, quoted
from qdiff.qasm.library import QASM2_KEYWORDS
from qdiff.qasm.limits import check_integer_bits
from qdiff.qasm.source import Source
from qdiff.qasm.tokens import Token, token_at

T = TypeVar("T")


class Cursor:
    """A cursor takes tokens one at a time, and raises errors that are located at them."""

    def __init__(self, source: Source, strict: bool) -> None:
        self.source = source
        self.strict = strict
        self.is_quantinuum = False  # from the include of its library on
        self.seek(0)

    def seek(self, offset: int) -> None:
        self.consumed = offset
        self.next = token_at(self.source.text, offset)

    def take(self) -> Token:
        token = self.next
        self.seek(token.start + len(token.text))
        return token

    def accept(self, text: str) -> bool:
        if self.next.text != text:
            return False
        self.take()
        return True

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.expected(f"'{text}'", after_previous=text == ";")

    def name(self) -> Token:
        if self.next.kind != "name":
            raise self.expected("a name")
        return self.take()

    def new_name(self) -> Token:
        token = self.name()
        if token.text in QASM2_KEYWORDS:
            raise self.error(f"{quoted(token.text)} is a reserved word", token)
        if not (token.text.isascii() and token.text[0].islower()):
            self.tolerate("names are ASCII and start with a lower-case letter", token)
        return token

    def integer(self) -> int:
        if not (self.next.kind == "number" and self.next.text.isdigit()):
            raise self.expected("a whole number")
        check_integer_bits(3 * len(self.next.text))
        return int(self.take().text)

    def listed(self, item: Callable[[], T], closer: str) -> list[T]:
        """Reads items between commas, up to and including `closer`."""
        items = []
        while self.next.text != closer:
            items.append(item())
            if not self.accept(","):
                break
            if self.next.text == closer:
                self.tolerate("a list does not end in a comma", self.next)
        self.expect(closer)
        return items

    def tolerate(self, rule: str, token: Token) -> None:
        """Lets a breach of the specification pass, unless the reading is strict."""
        if self.strict:
            raise self.error(f"in OpenQASM 2, {rule}", token)

    def error(self, message: str, token: Token) -> QasmError:
        return self.source.place(QasmError(message), token.start)

    def expected(self, what: str, after_previous: bool = False) -> QasmError:
        if self.next.kind == "unclosed":
            return self.error("this comment is never closed", self.next)
        at_end = self.next.kind == "end"
        found = "the end of the file" if at_end else quoted(self.next.text)
        on_later_line = "\n" in self.source.text[self.consumed : self.next.start]
        offset = self.consumed if at_end or (after_previous and on_later_line) else self.next.start
        return self.source.place(QasmError(f"expected {what}, found {found}"), offset)
