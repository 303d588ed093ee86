"""The adapter for `toysdk`. qdiff finds it as it would anyone's: through an entry point."""

import operator
from typing import NamedTuple

import toysdk

from qdiff_adapters import circuit as ir
from qdiff_adapters.interface import (
    Adapter,
    Cost,
    Exact,
    Exported,
    Samples,
    Simulator,
    Size,
    Step,
    Unsupported,
)
from qdiff_adapters.protocol import Accepts


class Native(NamedTuple):
    program: list
    width: int
    bits: int


def _test(condition):
    if isinstance(condition, ir.Equals):
        return "equals", list(condition.bits), condition.value
    if isinstance(condition, ir.Not):
        return "not", _test(condition.operand)
    return condition.operator, *map(_test, condition.operands)


def _program(script, body):
    program = []
    for op in body:
        if isinstance(op, ir.Gate):
            program.append((op.name, list(op.qubits), list(op.params)))
        elif isinstance(op, ir.If):
            arms = (_program(script, arm) for arm in (op.then, op.otherwise))
            program.append(("if", _test(op.condition), *arms))
        elif isinstance(op, ir.Undo):
            program += script.module("toysdk").inverse(_program(script, op.body))
        elif isinstance(op, ir.While):
            raise Unsupported("it has no loops")
        else:
            program.append((type(op).__name__.lower(), *op))
    return program


def build(script, circuit):
    program = script.let("program", _program(script, circuit.body))
    return Native(program, circuit.num_qubits, circuit.num_bits)


def _dynamic_operations(program):
    measured, count = set(), 0
    for name, *fields in program:
        touched = fields[0] if name in toysdk.GATES else []
        count += name in ("if", "reset") or not measured.isdisjoint(touched)
        measured.update(fields[:1] if name == "measure" else ())
    return count


def size(native):
    program = native.program
    return Size(native.width, native.bits, len(program), _dynamic_operations(program))


def exact(script, native):
    program = script.peek(native.program)
    if _dynamic_operations(program):
        raise Unsupported("a dynamic circuit can only be sampled")
    state = script.module("toysdk").state(native.program, native.width)
    reads = {op[2]: op[1] for op in program if op[0] == "measure" and op[1] < native.width}
    return Exact("state", state, reads, list(range(native.width)))


def sample(script, native, shots, seed):
    return Samples(script.module("toysdk").run(*native, shots, seed), range(native.bits))


def load(script, source):
    program = script.let("program", script.module("toysdk").from_qasm(source.text))
    final = [("measure", *each) for each in source.final]
    bits = [r.start + r.size for r in source.bit_registers] + [m.bit + 1 for m in source.final]
    return Native(script.let("program", program + final), source.num_qubits, max(bits, default=0))


def optimise(script, native):
    toy = script.module("toysdk")
    width = script.peek(toy.trim(native.program, native.width))
    return Native(script.let("program", toy.optimise(native.program)), width, native.bits)


def bind(script, native):
    return native._replace(
        program=script.let("bound", script.module("toysdk").bind(native.program))
    )


def export(script, native):
    places = {bit: ("c", bit) for bit in range(native.bits)}
    return Exported(script.module("toysdk").to_qasm(*native), places)


ACCEPTS = Accepts(frozenset(toysdk.GATES), reset=True, blocks=True)

ADAPTER = Adapter(
    packages=("toysdk",),
    plain=ACCEPTS,
    with_modifiers=ACCEPTS,
    build=build,
    size=size,
    is_same=operator.eq,
    is_refusal=lambda error, stage: isinstance(error, toysdk.Refusal),
    simulators=[Simulator("numpy", "Its simulator", exact, sample, lambda _: Cost(0, 0, 0), 10)],
    steps=[
        Step("import", "import", "Its reader", load),
        Step("optimise", "compile", "Joins neighbouring gates", optimise),
        Step("bind", "compile", "Binds angles late", bind),
        Step("qasm2", "export", "Its writer", export),
    ],
    routes=("+import", "+optimise", "+qasm2"),
)
