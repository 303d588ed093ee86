"""This module takes out of a text the parts that some importers refuse, and changes no more."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from qdiff.qasm.errors import QasmError
from qdiff.qasm.program import Program
from qdiff.qasm.reader import read_text
from qdiff.qasm.structure import Statement, statements
from qdiff.qasm.tokens import Token, splice, tokenize
from qdiff_adapters.circuit import Circuit, Measure

Span = tuple[int, int]

_KEYWORDS = {"include": "include", "version": "OPENQASM", "barriers": "barrier"}
_BIT_DECLARATIONS = {2: ("creg",), 3: ("creg", "bit", "output")}
_OTHER_DECLARATIONS = {2: ("qreg",), 3: ("qreg", "qubit", "const", "let")}


@dataclass(frozen=True)
class Stripped:
    """This is a program's text with some parts taken out, and a record of what they were."""

    text: str
    # The measurements taken out, as (qubit, bit) in the numbering of the original circuit.
    final: tuple[tuple[int, int], ...]
    removed: frozenset[str]  # the parts that were there to take out


def strip(program: Program, parts: Collection[str]) -> Stripped:
    """Returns the program's text without these parts.

    `parts` are drawn from "include", "version", "barriers" and "measurements". The last stands for
    the top-level measurements whose qubits and bits nothing uses afterwards, and for the
    declarations of the bits that are then unused.
    """
    text, top = program.text, statements(program.text)
    spans: dict[str, list[Span]] = {}
    final: list[tuple[int, int]] = []
    for part in parts:
        if part == "measurements":
            final, spans[part] = _final_measurements(program, top)
        else:
            keyword = _KEYWORDS[part]
            spans[part] = [(s.start, s.end) for s in _nested(top) if s.keyword == keyword]
    edits = [(*_with_its_line(text, span), "") for each in spans.values() for span in each]
    return Stripped(splice(text, edits), tuple(final), frozenset(p for p in spans if spans[p]))


def _nested(block: tuple[Statement, ...]) -> Iterator[Statement]:
    pending = list(block)
    while pending:
        yield (statement := pending.pop())
        pending += [inner for each in statement.blocks for inner in each.statements]


def _with_its_line(text: str, span: Span) -> Span:
    """Widens a span to its line if it has that to itself."""
    line_start = span[0]
    while line_start and text[line_start - 1] in " \t":
        line_start -= 1
    is_alone = text[line_start - 1 : line_start] in ("", "\n") and text.startswith("\n", span[1])
    return (line_start, span[1] + 1) if is_alone else span


def _final_measurements(
    program: Program, top: tuple[Statement, ...]
) -> tuple[list[tuple[int, int]], list[Span]]:
    text = program.text
    tokens = {each: list(tokenize(text, each.start, each.end)) for each in top}
    words = {token.text for listed in tokens.values() for token in listed}
    if program.version == 3 and "end" in words:
        return [], []
    # An alias or a subroutine can reach a qubit without naming it.
    hides_uses = program.version == 3 and not words.isdisjoint(("let", "def"))
    header = _header(program, tokens)
    declarations = _BIT_DECLARATIONS[program.version] + _OTHER_DECLARATIONS[program.version]
    used: set[tuple[str, int]] = set()
    final: list[tuple[int, int]] = []
    taken: dict[Statement, Span] = {}
    for statement in reversed(top):
        listed = tokens[statement]
        if statement.keyword in ("barrier", "gate", "opaque", "include", "OPENQASM"):
            continue
        if statement.keyword in declarations and _assignment(listed) is None:
            continue
        pairs = _measured(program, header, listed)
        if pairs and used.isdisjoint(x for q, b in pairs for x in (("qubit", q), ("bit", b))):
            final[:0] = pairs
            taken[statement] = statement.start, statement.end
        elif hides_uses:
            break
        else:
            used.update(_mentioned(program.circuit, listed))
    if taken:
        _take_declarations(program, tokens, taken)
    return final, list(taken.values())


def _assignment(tokens: list[Token]) -> int | None:
    return next((place for place, token in enumerate(tokens) if token.text == "="), None)


def _header(program: Program, tokens: dict[Statement, list[Token]]) -> str:
    """Returns the declarations that a measurement's operands need, with no operation."""
    lines = [f"OPENQASM {program.version}.0;"]
    for statement, listed in tokens.items():
        if statement.keyword in _BIT_DECLARATIONS[program.version]:
            lines.append(_joined(listed[: _assignment(listed) or -1]) + ";")
        elif statement.keyword in _OTHER_DECLARATIONS[program.version]:
            lines.append(_joined(listed))
    return "\n".join(lines)


def _joined(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


def _measured(program: Program, header: str, tokens: list[Token]) -> list[tuple[int, int]]:
    """Returns what a statement measures, if that is all it does.

    The reader resolves the operands.
    """
    if all(token.text != "measure" for token in tokens) or tokens[0].text in ("if", "for", "{"):
        return []
    if tokens[0].text in _BIT_DECLARATIONS[program.version]:
        tokens = tokens[(_assignment(tokens) or 1) - 1 :]
    try:
        probe = read_text(f"{header}\n{_joined(tokens)}").circuit
    except QasmError:
        return []
    pairs = [(each.qubit, each.bit) for each in probe.body if isinstance(each, Measure)]
    is_plain = len(pairs) == len(probe.body) and all(b in probe.output_bits for _, b in pairs)
    return pairs if is_plain and probe.bit_registers == program.circuit.bit_registers else []


def _mentioned(circuit: Circuit, tokens: list[Token]) -> Iterator[tuple[str, int]]:
    """Yields the qubits and bits that the tokens name.

    All of a register counts, unless it is indexed by a plain number.
    """
    registers = {each.name: ("qubit", each) for each in circuit.qubit_registers}
    registers |= {each.name: ("bit", each) for each in circuit.bit_registers}
    for place, token in enumerate(tokens):
        if token.kind == "physical":
            yield "qubit", int(token.text[1:])
        elif token.text in registers:
            kind, register = registers[token.text]
            match [each.text for each in tokens[place + 1 : place + 4]]:
                case ["[", index, "]"] if index.isdecimal():
                    yield kind, register.start + int(index)
                case _:
                    yield from ((kind, index) for index in register.indices)


def _take_declarations(
    program: Program, tokens: dict[Statement, list[Token]], taken: dict[Statement, Span]
) -> None:
    names = {register.name for register in program.circuit.bit_registers}
    declared: dict[Statement, str] = {}
    still_used: set[str] = set()
    for statement, listed in tokens.items():
        is_bare = statement in taken or _assignment(listed) is None
        own = next((token.text for token in listed if token.text in names), None)
        if statement.keyword in _BIT_DECLARATIONS[program.version] and is_bare and own:
            declared[statement] = own
        elif statement not in taken and statement.keyword not in ("gate", "opaque"):
            still_used.update(token.text for token in listed)
    for statement, name in declared.items():
        if name not in still_used:
            taken[statement] = statement.start, statement.end
        elif statement in taken:  # `bit c = measure q;` must go on declaring c
            listed = tokens[statement]
            taken[statement] = listed[(_assignment(listed) or 1) - 1].end, listed[-1].start
