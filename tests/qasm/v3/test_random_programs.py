"""Random classical control flow, checked against running the same program in Python.

Three coin flips seed it. After them every qubit is in a basis state, so each run is determined.
"""

import operator
import random
from collections import Counter

import pytest

from qdiff.qasm import read_text, write
from tests.qasm.support import outcomes, read3

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
ARITHMETIC |= {"&": operator.and_, "|": operator.or_, "^": operator.xor}
COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">=": operator.ge}
SUBROUTINE = """
def first_set(qubit[3] r) -> uint[3] {
  for int k in [0:2] { bit m = measure r[k]; if (m) return k; x r[k]; }
  return 7;
}
def drain(qubit a) -> bit {
  bit m = measure a;
  bit last;
  while (m) { x a; if (last) return false; last = !last; m = measure a; }
  return last;
}
"""


def first_set(memory):
    for k in range(3):
        if memory[f"q[{k}]"]:
            return k
        memory[f"q[{k}]"] = 1
    return 7


def drain(memory, qubit):
    was_set, memory[qubit] = memory[qubit], 0
    return was_set


def register(memory):
    return sum(memory[f"c[{k}]"] << k for k in range(3))


def run_all(actions, memory):
    """The first exit that an action asks for: "break", "continue" or "end"."""
    return next(filter(None, (action(memory) for action in actions)), None)


class Generator:
    """Each method gives a piece of OpenQASM, and a function of the memory that means the same."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.loops = 0

    def element(self, name):
        return f"{name}[{self.random.randrange(3)}]"

    def number(self, depth=1):
        kind = self.random.randrange(4 if depth else 3)
        if kind == 0:
            value = self.random.randrange(8)
            return str(value), lambda _: value
        if kind == 1:
            name = self.random.choice("nm")
            return name, lambda memory: memory[name]
        if kind == 2:
            return "uint[3](c)", register
        return self.pair(ARITHMETIC, self.number(depth - 1), self.number(depth - 1))

    def pair(self, table, left, right):
        symbol = self.random.choice(list(table))
        return f"({left[0]} {symbol} {right[0]})", lambda m: table[symbol](left[1](m), right[1](m))

    def truth(self, depth=1):
        kind = self.random.randrange(5 if depth else 3)
        if kind < 2:
            name = self.random.choice([self.element("c"), "flag"])
            return name, lambda memory: memory[name]
        if kind == 2:
            return self.pair(COMPARISONS, self.number(), self.number(0))
        if kind == 3:
            text, value = self.truth(0)
            return f"!{text}", lambda memory: not value(memory)
        logic = {"&&": operator.and_, "||": operator.or_}
        return self.pair(logic, self.truth(0), self.truth(0))

    def assignment(self):
        qubit, bit, name = self.element("q"), self.element("c"), self.random.choice("nm")
        number, truth = self.number(), self.truth()
        text, target, value = self.random.choice(
            [
                (f"x {qubit};", qubit, lambda memory: 1 - memory[qubit]),
                (f"{bit} = measure {qubit};", bit, lambda memory: memory[qubit]),
                (f"flag = measure {qubit};", "flag", lambda memory: memory[qubit]),
                (f"{bit} = {truth[0]};", bit, truth[1]),
                (f"flag = {truth[0]};", "flag", truth[1]),
                (f"{name} = {number[0]};", name, number[1]),
                (f"{name} += 1;", name, lambda memory: memory[name] + 1),
                (f"{name} = first_set(q);", name, first_set),
                (f"{bit} = drain({qubit});", bit, lambda memory: drain(memory, qubit)),
            ]
        )
        return text, lambda memory: memory.update({target: value(memory) % 8})

    def block(self, depth, in_loop):
        parts = [self.statement(depth, in_loop) for _ in range(self.random.randint(1, 3))]
        actions = [action for _, action in parts]
        return "{ " + " ".join(text for text, _ in parts) + " }", lambda m: run_all(actions, m)

    def statement(self, depth, in_loop):
        kind = self.random.randrange(9 if depth else 5)
        condition, holds = self.truth()
        if kind == 0 and (in_loop or self.random.random() < 0.2):
            word = self.random.choice(["break", "break", "continue", "continue", "end"])
            word = word if in_loop else "end"
            return f"if ({condition}) {word};", lambda memory: word if holds(memory) else None
        if kind == 1:
            index, place = self.number(0)

            def flip(memory):
                memory[f"q[{place(memory) % 3}]"] ^= 1

            return f"x q[{index} % 3];", flip
        if kind < 5:
            return self.assignment()
        if kind < 7:
            then, other = self.block(depth - 1, in_loop), self.block(depth - 1, in_loop)
            text = f"if ({condition}) {then[0]} else {other[0]}"
            return text, lambda memory: (then if holds(memory) else other)[1](memory)
        return self.loop(depth, condition, holds)

    def loop(self, depth, condition, holds):
        body, action = self.block(depth - 1, in_loop=True)
        self.loops += 1
        counter, counts = f"i{self.loops}", self.random.random() < 0.5

        def run(memory):
            for _ in range(2):
                if not (counts or holds(memory)):
                    break
                if (exit_ := action(memory)) in ("break", "end"):
                    return "end" if exit_ == "end" else None
            return None

        if counts:
            return f"for int {counter} in [0:1] {body}", run
        head = f"int {counter} = 0; while ({counter} < 2 && {condition})"
        return f"{head} {{ {counter} += 1; {body} }}", run


def check(seed):
    generator = Generator(seed)
    parts = [generator.statement(2, in_loop=False) for _ in range(5)]
    text = SUBROUTINE + "qubit[3] q; bit[3] c; bit[3] d; bit[3] e; bit f;\n"
    text += "uint[3] n = 1; uint[3] m; bool flag; h q; c = measure q;\n"
    text += "\n".join(part for part, _ in parts) + "\nd = measure q; e = bit[3](n); f = flag;"
    expected = Counter()
    for coins in range(8):
        memory = {f"{name}[{k}]": coins >> k & 1 for name in "qc" for k in range(3)}
        memory |= {"n": 1, "m": 0, "flag": 0}
        rest = 0
        if not run_all([action for _, action in parts], memory):
            rest = sum(memory[f"q[{k}]"] << k for k in range(3))
            rest |= memory["n"] << 3 | memory["flag"] << 6
        expected[register(memory) | rest << 3] += 1 / 8
    circuit = read3(text).circuit
    assert outcomes(circuit) == pytest.approx(expected), text
    return circuit, expected


@pytest.mark.parametrize("seed", range(80))
def test_reading_keeps_the_meaning(seed):
    check(seed)


@pytest.mark.parametrize("seed", range(100, 110))
def test_so_does_writing_and_reading_back(seed):
    circuit, expected = check(seed)
    assert outcomes(read_text(write(circuit), strict=True).circuit) == pytest.approx(expected)
