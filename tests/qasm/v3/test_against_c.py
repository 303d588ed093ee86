"""Random typed expressions, with a C compiler as the judge.

`python -m tests.qasm.v3.test_against_c 20000` checks that many of each sort.
"""

import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest

from qdiff.qasm import QasmError
from qdiff.qasm.v3 import integers
from qdiff_adapters.circuit import If, Measure, Store
from qdiff_adapters.circuit.conditions import TRUE, assume
from tests.qasm.support import read3

COMPILER = shutil.which("gcc") or shutil.which("clang")
pytestmark = pytest.mark.skipif(not COMPILER, reason="there is no C compiler")

# The compiler chooses every type. These only catch what C leaves undefined, and give 1 for it.
PRELUDE = r"""
#include <stdint.h>
#include <stdio.h>
static int undefined;
#define BAD (undefined = 1)
#define SIGNED(x) ((__typeof__(x))-1 < 0)
#define CHECKED(name, op) ({ __typeof__(a op b) r; \
    SIGNED(r) && __builtin_##name##_overflow(a, b, &r) ? BAD : a op b; })
#define ADD CHECKED(add, +)
#define SUB CHECKED(sub, -)
#define MUL CHECKED(mul, *)
#define BY_MINUS_1 (SIGNED(a / b) && b == -1)
#define DIV (!b ? BAD : BY_MINUS_1 ? MUL : a / b)
#define REM (!b ? BAD : BY_MINUS_1 ? 0 : a % b)
#define FAR (b < 0 || b >= 8 * sizeof a)
#define SHL (FAR || (SIGNED(a) && (a < 0 || a >> (8 * sizeof a - 1 - b))) ? BAD : a << b)
#define SHR (FAR ? BAD : a >> b)
#define WHOLE (a > -9e18 && a < 9e18 ? (int64_t)a : BAD)
#define FIELD(sign, width, x) (+(struct { sign v : width; }){x}.v)
#define SHOW(x) { uint64_t r = x; printf(undefined ? "?\n" : "%llu\n", (unsigned long long)r); }
"""
GUARDED = {"+": "ADD", "-": "SUB", "*": "MUL", "/": "DIV", "%": "REM", "<<": "SHL", ">>": "SHR"}
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
WIDTHS = [2, 3, 4, 8, 8, 16, 31, 32, 32, 32, 64, 64, None, None]


class Term(NamedTuple):
    qasm: str
    c: str
    narrow: int = 0  # the width of a `uint` below 32 bits, within which `~` and `<<` work
    is_bool: bool = False


def in_c(kind, width, value):
    if width is None:
        return f"(plain_{kind})({value})"
    if width in (8, 16, 32, 64):
        return f"({kind}{width}_t)({value})"
    return f"FIELD({'signed' if kind == 'int' else 'unsigned'}, {width}, {value})"


class Sample:
    """Declarations and one expression, in both languages. `c` is two measured bits."""

    def __init__(self, seed, measured):
        self.random = random.Random(seed)
        self.measured = measured
        self.qasm, self.c = [], []
        self.term = self.expression(self.random.randint(1, 3))

    def number(self, bits=63):
        edge = 1 << self.random.choice([1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 62])
        choices = [self.random.randrange(8), edge, edge - 1, self.random.randrange(edge)]
        return self.random.choice(choices) % (1 << bits)

    def integer_type(self):
        kind, width = self.random.choice(["int", "uint"]), self.random.choice(WIDTHS)
        narrow = width if kind == "uint" and width and width < 32 else 0
        return kind, width, f"{kind}[{width}]" if width else kind, narrow

    def variable(self):
        kind, width, spelled, narrow = self.integer_type()
        name, size = f"v{len(self.c)}", width or 64
        signs = [1, -1] if kind == "int" or self.random.random() < 0.2 else [1]
        one, other = (self.number(size - 1) * self.random.choice(signs) for _ in range(2))
        declaration, value = f"{spelled} {name} = {one};", f"{one}"
        way = self.random.randrange(4) if self.measured else 0
        if way == 1:
            declaration += f" if (c[0]) {name} = {other};"
            value = f"c & 1 ? {other} : {one}"
        elif way == 2:
            place = self.random.choice([0, 1, size - 1])
            declaration += f" {name}[{place}] = c[1];"
            value = f"{one} & ~(1ULL << {place}) | (uint64_t)(c >> 1) << {place}"
        elif way == 3:
            source = self.random.choice(["int", "uint"])
            declaration, value = f"{spelled} {name} = {source}[2](c);", in_c(source, 2, "c")
        self.qasm.append(declaration)
        self.c.append(f"__auto_type {name} = {in_c(kind, width, value)};")
        return Term(name, name, narrow)

    def let(self, left, right, value):
        """Each step is a variable of its own, so that the macros see plain names."""
        name = f"v{len(self.c)}"
        operands = f"__auto_type a = +({left}); __auto_type b = +({right});"
        self.c.append(f"__auto_type {name} = ({{ {operands} {value}; }});")
        return name

    def literal(self, value):
        return Term(str(value), str(value))

    def expression(self, depth):
        pick = self.random.choice
        if not depth:
            return self.variable() if self.random.random() < 0.7 else self.literal(self.number())
        left = self.expression(depth - 1)
        sort = pick(["arithmetic"] * 3 + ["bitwise", "order"] * 2 + ["shift", "unary", "cast", ""])
        if sort == "cast":
            kind, width, spelled, narrow = self.integer_type()
            return Term(f"{spelled}({left.qasm})", in_c(kind, width, left.c), narrow)
        if sort == "unary":
            return self.unary(pick("-!" if left.is_bool else "-!~~"), left)
        if sort == "shift":
            symbol, distance = pick(["<<", ">>"]), pick([0, 1, 2, 5, 15, 31, 40])
            value = self.let(left.c, distance, GUARDED[symbol])
            return self.within(left.narrow, f"({left.qasm} {symbol} {distance})", value)
        right = self.expression(self.random.randrange(depth))
        if not sort:
            return self.with_float(left, right)
        symbol = pick({"arithmetic": "+-*/%", "bitwise": "&|^", "order": COMPARISONS}[sort])
        text = f"({left.qasm} {symbol} {right.qasm})"
        value = self.let(left.c, right.c, GUARDED.get(symbol, f"a {symbol} b"))
        if sort == "bitwise":
            narrow = left.narrow if left.narrow == right.narrow else 0
            return Term(text, value, narrow, left.is_bool and right.is_bool)
        return Term(text, value, is_bool=sort == "order")

    def unary(self, symbol, operand):
        text = f"({symbol}{operand.qasm})"
        if symbol == "-":
            return Term(text, self.let(0, operand.c, "SUB"))
        if symbol == "!":
            return Term(text, f"!{operand.c}", is_bool=True)
        return self.within(operand.narrow, text, f"~{operand.c}")

    def within(self, narrow, text, value):
        return Term(text, in_c("uint", narrow, value) if narrow else value, narrow)

    def with_float(self, left, right):
        width, c_type = self.random.choice([(32, "float"), (64, "double")])
        symbol, factor = self.random.choice(["+", "-", "<", "=="]), self.random.choice([1.0, 0.3])
        text = f"(float[{width}]({left.qasm}) * {factor} {symbol} {right.qasm})"
        value = f"({c_type})(double)({left.c}) * {factor} {symbol} {right.c}"
        return Term(f"int[64]{text}", self.let(value, 0, "WHOLE"))


def by_the_compiler(samples, plain_width):
    """For each sample, its value for each value of `c`; None where it is undefined."""
    lines = [PRELUDE, f"typedef int{plain_width}_t plain_int;"]
    lines.append(f"typedef uint{plain_width}_t plain_uint;")
    for n, sample in enumerate(samples):
        body = " ".join(sample.c)
        lines.append(f"void f{n}(int c) {{ undefined = 0; {body} SHOW({sample.term.c}) }}")
    calls = "".join(f"for (int c = 0; c < 4; c++) f{n}(c);\n" for n in range(len(samples)))
    lines.append(f"int main(void) {{ {calls} }}")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "judge"
        command = [COMPILER, "-w", "-std=gnu99", "-ffp-contract=off", "-xc", "-o", program, "-"]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)
        printed = subprocess.check_output([program], text=True).split()
    values = [None if each == "?" else int(each) for each in printed]
    return [values[start : start + 4] for start in range(0, len(values), 4)]


def run(body, bits, measured):
    for operation in body:
        if isinstance(operation, Measure):
            bits[operation.bit] = measured >> operation.qubit & 1
        elif isinstance(operation, Store):
            bits[operation.bit] = int(assume(operation.value, bits) == TRUE)
        elif isinstance(operation, If):
            run(operation.bodies[assume(operation.condition, bits) != TRUE], bits, measured)


def by_the_reader(sample):
    """Its values likewise, and whether the expression is disputed."""
    start = f"qubit[2] q; output bit[64] r; bit[2] c = measure q; {' '.join(sample.qasm)}"
    # These casts lose nothing, so they add no dispute of their own.
    program = read3(f"{start} r = bit[128](int[128]({sample.term.qasm}))[0:63];")
    values = []
    for measured in range(4):
        bits = dict.fromkeys(range(program.circuit.num_bits), 0)
        run(program.circuit.body, bits, measured)
        values.append(sum(bits[b] << n for n, b in enumerate(program.circuit.output_bits)))
    return values, bool(program.disputed)


def check(seeds, measured):
    """How many samples there were of each sort, and those on which the reader is wrong."""
    samples = [Sample(seed, measured) for seed in seeds]
    counts, wrong = Counter(), []
    judged = zip(samples, by_the_compiler(samples, 64), by_the_compiler(samples, 32), strict=True)
    for sample, expected, with_32_bits in judged:
        try:
            values, is_disputed = by_the_reader(sample)
        except QasmError as error:
            values, is_disputed = error.message, True
            # It cannot always tell that the results which would make a divisor 0 never occur.
            if None not in expected and "for some measurement results" in values:
                counts["refused"] += 1
                continue
        sort = "undefined" if None in expected else "disputed" if is_disputed else "undisputed"
        counts[sort] += 1
        is_right = sort == "undefined" or values == expected
        if not (is_right and (is_disputed or values == expected == with_32_bits)):
            wrong.append((*sample.qasm, sample.term.qasm, values, expected, with_32_bits, sort))
    return counts, wrong


@pytest.mark.parametrize("measured", [False, True], ids=["known", "measured"])
def test_values_are_those_of_c_and_undisputed_ones_hold_for_any_plain_width(measured):
    counts, wrong = check(range(300), measured)
    assert not wrong
    assert counts["refused"] <= 3 * measured
    assert min(counts["disputed"], counts["undisputed"]) > 50


def test_the_judge_catches_a_wrong_conversion(monkeypatch):
    monkeypatch.setattr(integers, "common", lambda left, right: left)
    assert check(range(100), measured=False)[1]


if __name__ == "__main__":
    for is_measured in (False, True):
        total = Counter()
        for first in range(0, int(sys.argv[1]), 1000):
            found, mistakes = check(range(first, first + 1000), is_measured)
            total += found + Counter(wrong=len(mistakes))
            for mistake in mistakes:
                print(*mistake)
        print("measured:" if is_measured else "known:", dict(total))
