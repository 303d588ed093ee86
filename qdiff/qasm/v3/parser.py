"""This module runs the openqasm3 parser a statement at a time, fast and with located errors."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise, takewhile
from typing import Any

from antlr4 import CommonTokenStream, InputStream, PredictionMode
from antlr4.error.ErrorListener import ErrorListener
from antlr4.error.Errors import ParseCancellationException
from antlr4.error.ErrorStrategy import BailErrorStrategy
from openqasm3 import ast
from openqasm3._antlr.qasm3Lexer import qasm3Lexer
from openqasm3._antlr.qasm3Parser import qasm3Parser
from openqasm3.parser import QASM3ParsingError, QASMNodeVisitor, add_span, get_span

from qdiff.qasm.errors import QasmError, QasmLimitError, quoted
from qdiff.qasm.library import QASM3_KEYWORDS, words
from qdiff.qasm.limits import MAX_CHAIN, MAX_TOKEN, too_deep
from qdiff.qasm.source import Source
from qdiff.qasm.structure import takes_whole_line
from qdiff.qasm.tokens import token_at, tokenize

_NAME_OR_NUMBER = re.compile(
    r"(?<![\w$.])(?:(?P<name>[A-Za-z_][A-Za-z0-9_]*+)|(?P<integer>[0-9]{1,18})"
    r"|[0-9]++(?=[.eE])(?:\.[0-9]*+)?+(?:[eE][-+]?[0-9]++)?+)(?![\w.])"
)
# The words that can change a statement's tree.
_GRAMMAR_WORDS = QASM3_KEYWORDS | words("sizeof dim dt ns us ms s")
# How each is read, and the mark that stands for it in a shape, which no text holds.
_BLANKS: dict[str | None, tuple[Callable[[str], str | float], str]] = {
    "name": (str, "\0"),
    "integer": (int, "\1"),
    None: (float, "\2"),
}
_LEAF_FIELDS = {ast.Identifier: "name", ast.IntegerLiteral: "value", ast.FloatLiteral: "value"}
_LONG_STATEMENT = 4_000  # characters
_PARSER_PLACE = re.compile(r"L(\d+):C(\d+): (.*)", re.DOTALL)


class _SyntaxError(Exception):
    def __init__(self, offset: int) -> None:
        self.offset = offset


class _LexerListener(ErrorListener):  # type: ignore[misc]
    def syntaxError(self, lexer: Any, *_: object) -> None:
        raise _SyntaxError(lexer._tokenStartCharIndex)


class _Visitor(QASMNodeVisitor):
    def visitLogicalOrExpression(self, context: Any) -> Any:
        if context.op.text != "++":
            return super().visitLogicalOrExpression(context)
        joined = ast.Concatenation(*map(self.visit, context.expression()))
        return add_span(joined, get_span(context))


def descendants(node: object) -> Iterator[ast.QASMNode]:
    """Yields `node`, or a list's items, and all that is below, in no particular order."""
    pending = [node]
    while pending:
        item = pending.pop()
        if isinstance(item, ast.QASMNode):
            yield item
            pending += vars(item).values()
        elif isinstance(item, list | tuple):
            pending += item


def locate(source: Source, error: QasmError, node: ast.QASMNode) -> QasmError:
    if node.span is None or error.file is not None:
        return error
    return source.place(error, source.offset(node.span.start_line, node.span.start_column))


def parse(source: Source, start: int, end: int) -> list[Any]:
    """Returns the statements of a stretch of the source, with spans in the whole of it."""
    text = source.text[start:end]
    try:
        return _statements(text, *source.line_and_column(start), source.strict)
    except _SyntaxError as error:
        raise _explain(source, start, start + error.offset) from None
    except QASM3ParsingError as error:
        found = _PARSER_PLACE.fullmatch(str(error))
        offset = source.offset(int(found[1]), int(found[2])) if found else start
        message = (found[3] if found else str(error)).partition(", but received")[0]
        raise source.place(QasmError(message), offset) from None
    except ValueError:  # Python declines to convert thousands of digits
        raise source.place(QasmLimitError("a number has too many digits"), start) from None


def screen(source: Source, start: int) -> None:
    """Refuses by its first tokens a statement with no end in sight, which may be any other text."""
    text = source.text
    if text.find(";", start, start + _LONG_STATEMENT) >= 0 or len(text) - start < _LONG_STATEMENT:
        return
    if takes_whole_line(text, token_at(text, start)):
        return
    ahead = takewhile(lambda token: token.text != ";", tokenize(text, start))
    tokens = list(islice(ahead, 5 * MAX_CHAIN))
    if not tokens:
        return
    last = tokens[:100][-1]
    try:
        _tree(text[start : last.start], 1, 0, PredictionMode.LL)
    except _SyntaxError as error:
        if start + error.offset < last.start:
            raise _explain(source, start, start + error.offset) from None
    if last.kind == "unclosed":
        raise _explain(source, start, last.start)
    chain = 0
    for token in tokens:
        is_operator = token.kind == "symbol" and token.text not in "()[]"
        chain = 0 if token.text in ",{}" else chain + is_operator
        if chain > MAX_CHAIN:
            raise too_deep()


def screen_whole(source: Source, start: int, end: int) -> None:
    """Refuses by its tokens a long statement on which the parser would spend minutes in vain."""
    text = source.text
    if end - start <= MAX_TOKEN or takes_whole_line(text, token_at(text, start)):
        return
    opened = []
    for token in tokenize(text, start, end):
        if token.kind == "unclosed":
            raise _explain(source, token.start, token.start)
        if len(token.text) > MAX_TOKEN:
            error = QasmLimitError(f"this is past the limit of {MAX_TOKEN:,} characters a word")
            raise source.place(error, token.start)
        if token.text == "{":
            opened.append(token.start)
        elif token.text == "}":
            del opened[-1:]
    if opened:
        raise source.place(QasmError("this '{' is never closed"), opened[-1])


def parse_constant(text: str) -> ast.Expression:
    try:
        match _statements(f"const float value = {text};", 1, 0):
            case [ast.ConstantDeclaration(init_expression=ast.Expression() as expression)]:
                for node in descendants(expression):
                    node.span = None  # it has no place in the program
                return expression
    except (_SyntaxError, QASM3ParsingError, ValueError):
        pass
    raise QasmError(f"{quoted(text)} is not an OpenQASM expression")


class Shapes:
    """This parses only once the statements that differ in nothing but their names and numbers."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._trees: dict[str, tuple[list[Any], list[Any]]] = {}

    def parse(self, start: int, end: int) -> tuple[list[Any], bool]:
        """Returns the trees, and whether their spans are another statement's.

        The trees are good until the next call.
        """
        source = self._source
        blanks: dict[int, str | float] = {}

        def blank(found: re.Match[str]) -> str:
            if found[0] in _GRAMMAR_WORDS:
                return found[0]
            kind, mark = _BLANKS[found.lastgroup]
            blanks[start + found.start()] = kind(found[0])
            return mark

        shape = _NAME_OR_NUMBER.sub(blank, source.text[start:end])
        if shape in self._trees:
            trees, leaves = self._trees[shape]
            for leaf, content in zip(leaves, blanks.values(), strict=True):
                setattr(leaf, _LEAF_FIELDS[type(leaf)], content)
            return trees, True
        trees = parse(source, start, end)
        leaf_at = {
            source.offset(node.span.start_line, node.span.start_column): node
            for node in descendants(trees)
            if type(node) in _LEAF_FIELDS and node.span
        }
        contents = {at: getattr(leaf, _LEAF_FIELDS[type(leaf)]) for at, leaf in leaf_at.items()}
        if blanks.items() <= contents.items():
            self._trees[shape] = trees, [leaf_at[place] for place in blanks]
        return trees, False


def _statements(text: str, line: int, column: int, strict: bool = False) -> list[Any]:
    # SLL prediction is many times faster, and where it succeeds the tree is the same.
    try:
        tree = _tree(text, line, column, PredictionMode.SLL, strict)
    except _SyntaxError:
        tree = _tree(text, line, column, PredictionMode.LL, strict)
    return list(_Visitor().visitProgram(tree).statements)  # type: ignore[no-untyped-call]


def _admit_what_the_grammar_lacks(tokens: list[Any]) -> None:
    """Retypes the tokens of `++` outside `let`, and of `pow`, which the specification allows."""
    tokens = [token for token in tokens if token.channel == token.DEFAULT_CHANNEL]
    in_alias = False
    opened: list[Any] = []  # the token before each open parenthesis
    for before, token in pairwise(tokens[-1:] + tokens):
        if token.type in (qasm3Lexer.LET, qasm3Lexer.SEMICOLON):
            in_alias = token.type == qasm3Lexer.LET
        elif token.type == qasm3Lexer.DOUBLE_PLUS and not in_alias:
            token.type = qasm3Lexer.DOUBLE_PIPE  # which binds as loosely
        elif token.type == qasm3Lexer.LPAREN:
            opened.append(before)
        elif token.type == qasm3Lexer.COMMA and opened and opened[-1].type == qasm3Lexer.POW:
            opened[-1].type = qasm3Lexer.Identifier  # the modifier takes one argument
        elif token.type == qasm3Lexer.RPAREN:
            del opened[-1:]


def _tree(text: str, line: int, column: int, mode: object, strict: bool = False) -> Any:
    lexer = qasm3Lexer(InputStream(text))
    lexer.line, lexer.column = line, column
    lexer.removeErrorListeners()
    lexer.addErrorListener(_LexerListener())
    stream = CommonTokenStream(lexer)
    if not strict and ("++" in text or "pow" in text):
        stream.fill()
        _admit_what_the_grammar_lacks(stream.tokens)
    parser = qasm3Parser(stream)
    parser.removeErrorListeners()
    parser._errHandler = BailErrorStrategy()
    parser._interp.predictionMode = mode
    try:
        return parser.program()
    except ParseCancellationException as error:
        raise _SyntaxError(error.args[0].offendingToken.start) from None


def _explain(source: Source, start: int, offset: int) -> QasmError:
    """Returns the error for the statement at `start`, which does not parse past `offset`."""
    text = source.text
    before = list(tokenize(text, start, offset))
    token = token_at(text, offset)
    for each in [*before, token]:
        if each.kind == "unclosed":
            return source.place(QasmError("this comment is never closed"), each.start)
    if before and (token.kind == "end" or "\n" in text[before[-1].end : offset]):
        unclosed = sum((each.text == "{") - (each.text == "}") for each in before)
        mended = text[start : before[-1].end] + ";" + "}" * unclosed
        if before[-1].text not in ";{}" and _is_valid(mended):
            return source.place(QasmError("expected ';' after this statement"), before[-1].end)
    if token.kind == "end":
        error = QasmError("the file ends in the middle of this statement")
        return source.place(error, start)
    hint = ", which is a reserved word" if token.text in QASM3_KEYWORDS else ""
    if before and before[-1].text == "for":
        hint = "; the variable of a loop needs a type, as in 'for int i in'"
    error = QasmError(f"syntax error: unexpected {quoted(token.text)}{hint}")
    return source.place(error, token.start)


def _is_valid(text: str) -> bool:
    try:
        _tree(text, 1, 0, PredictionMode.SLL)
    except _SyntaxError:
        return False
    return True
