"""This module finds where statements and blocks start and end, by tokens alone."""

from __future__ import annotations

from dataclasses import dataclass

from qdiff.qasm.limits import check_nesting, room_to_recurse
from qdiff.qasm.tokens import Token, token_at


@dataclass(frozen=True)
class Block:
    """A block is `text[start:end]`, from an opening brace through the closing one."""

    start: int
    end: int
    statements: tuple[Statement, ...]


@dataclass(frozen=True)
class Statement:
    """A statement is `text[start:end]`, whose first token is `keyword`.

    An `else` is part of its `if`.
    """

    keyword: str
    start: int
    end: int
    blocks: tuple[Block, ...] = ()


def statements(text: str) -> tuple[Statement, ...]:
    """Returns the top-level statements.

    The text need not be valid, only within the nesting limit.
    """
    found: list[Statement] = []
    with room_to_recurse():
        while statement := statement_at(text, found[-1].end if found else 0):
            found.append(statement)
    return tuple(found)


def statement_at(text: str, offset: int, depth: int = 0) -> Statement | None:
    """Returns the next statement, or None at the end of the text, or of a block if `depth` > 0."""
    first = token = token_at(text, offset)
    if first.kind == "end" or (depth and first.text == "}"):
        return None
    if takes_whole_line(text, first):
        return Statement(first.text, first.start, _line_end(text, first.start))
    blocks = []
    brackets, previous, end = 0, "", first.start
    while token.kind != "end" and not (token.text == "}" and depth and not brackets):
        end = token.end
        is_block = token.text == "{" and not brackets and not _opens_list(first.text, previous)
        if is_block:
            blocks.append(_block(text, token.start, depth + 1))
            end = blocks[-1].end
        elif token.text in ("(", "[", "{"):
            brackets += 1
            check_nesting(brackets - 1, "expressions")  # less the pair around the arguments
        elif token.text in (")", "]", "}"):
            brackets = max(0, brackets - 1)
        previous, token = token.text, token_at(text, end)
        if (is_block or (previous == ";" and not brackets)) and token.text != "else":
            break
    return Statement(first.text, first.start, end, tuple(blocks))


def takes_whole_line(text: str, first: Token) -> bool:
    """Says whether a statement that starts so is a pragma or an annotation."""
    if first.text == "pragma":  # in OpenQASM 2, it may be a gate's name
        return not text[first.start : _line_end(text, first.start)].rstrip().endswith(";")
    return first.text in ("#pragma", "@")


def _opens_list(keyword: str, previous: str) -> bool:
    return previous == "=" or (previous == "in" and keyword != "gate")


def _block(text: str, start: int, depth: int) -> Block:
    check_nesting(depth, "blocks")
    inner, offset = [], start + 1
    while statement := statement_at(text, offset, depth):
        inner.append(statement)
        offset = statement.end
    return Block(start, token_at(text, offset).end, tuple(inner))


def _line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end
