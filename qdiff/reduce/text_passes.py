"""These passes simplify a program's text, for faults that our own writer's text does not show.

A pass may offer a text that is not valid: it is then not tried.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from qdiff import qasm
from qdiff.ir.simpler_forms import spans
from qdiff.qasm.tokens import tokenize


def _sequences(statements: Sequence[qasm.Statement]) -> Iterator[Sequence[qasm.Statement]]:
    yield statements
    for statement in statements:
        for block in statement.blocks:
            yield from _sequences(block.statements)


def respell(text: str) -> Iterator[str]:
    yield qasm.respell(qasm.read_text(text))


def delete_statements(text: str) -> Iterator[str]:
    for statements in _sequences(qasm.statements(text)):
        for start, end in spans(len(statements)):
            yield text[: statements[start].start] + text[statements[end - 1].end :].lstrip()


def unwrap_blocks(text: str) -> Iterator[str]:
    for statements in _sequences(qasm.statements(text)):
        for statement in statements:
            for block in statement.blocks:
                inside = text[block.start + 1 : block.end - 1].strip()
                yield text[: statement.start] + inside + text[statement.end :]


def drop_comments(text: str) -> Iterator[str]:
    statements = qasm.statements(text)
    tidy = "".join(text[statement.start : statement.end] + "\n" for statement in statements)
    if len(tidy) < len(text):
        yield tidy


def simplify_arguments(text: str) -> Iterator[str]:
    """Yields the text with one whole expression in brackets replaced by a plain number."""
    starts: list[int] = []
    for token in tokenize(text):
        if token.text in (",", ")", "]", ":") and starts:
            start = starts.pop()
            for plain in ("0", "1", "2"):
                old = text[start : token.start].strip()
                if (len(plain), plain) < (len(old), old):
                    yield text[:start] + plain + text[token.start :]
            if token.text in (",", ":"):
                starts.append(token.end)
        elif token.text in ("(", "["):
            starts.append(token.end)


PASSES = [delete_statements, unwrap_blocks, drop_comments, respell, simplify_arguments]
