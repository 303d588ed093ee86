"""What a compiler or an exporter gives must do what the circuit does. No simulator is asked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from qdiff import reference
from qdiff.config.options import Options
from qdiff.ir.circuit import Circuit, Gate, Undo
from qdiff.ir.compact import (
    active_qubits,
    drop_idle_qubits,
    is_measured,
    is_static,
    split_final_measurements,
    with_measurements,
)
from qdiff.ir.observables import Term
from qdiff.oracles import exports, scripts
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.exact import EXACT
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff.oracles.wide_references import value_check, wide_circuit
from qdiff.reference import Expected
from qdiff.reference.wide.circuits import WideCircuit, within_reach
from qdiff.reference.wide.comparing import compare
from qdiff.reference.wide.sides import Difference, Judgement, Side
from qdiff.stats import total_variation
from qdiff.workers import Catalogue, Route, lifted
from qdiff_adapters.protocol import Compilation, Placed

OUT_OF_REACH = "it is too wide for a state vector, and neither Clifford, shallow nor arithmetic"
_ROUNDING = 1e-6
# An observable is held to the promised error of this many operations, however long the circuit.
_OPERATIONS_IN_A_CONE = 1000
_DENSE_QUBITS = 20


class _Output(NamedTuple):
    circuit: Circuit
    starts: Sequence[int] | None
    ends: Sequence[int] | None
    bits: Mapping[int, int] | None


class Compiled(Oracle):
    name = "compiled"
    shows_in_outcomes = False
    places_faults = True
    is_wide = True

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        is_theirs = case.original_for(route) or any(e.name == "import" for e in route.steps[:1])
        is_bare = not (is_theirs or is_measured(case.written)) and is_static(case.written)
        sent = case.once("unmeasured", lambda: _unmeasured(case)) if is_bare else case
        return [Request(sent, route, Compilation(lifted=True))]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        (answer,) = answers
        try:
            output = _output(answer)
        except ValueError as error:
            return self._failure(answer, f"the output has no meaning: {error}")
        if not output:
            return answer.verdict("inconclusive", "what it gave cannot be read back")
        is_theirs = answer.catalogue.imports(answer.route) or case.original_for(answer.route)
        source = with_measurements(answer.given) if is_theirs else answer.case.circuit
        each = max((promise.error for promise in answer.reply.promises), default=0.0)
        tolerance = _ROUNDING + min(2 * answer.tolerance, _OPERATIONS_IN_A_CONE * each)
        return self._judged(answer, source, output, tolerance, options)

    def _judged(
        self, answer: Answer, source: Circuit, output: _Output, tolerance: float, options: Options
    ) -> Verdict:
        sides = within_reach(lambda: _sides(answer, source, output))
        judgement = sides and compare(*sides, tolerance, options.seed)
        notes = answer.notes
        found = judgement and judgement.difference
        if sides and found and found.letters.strip("0") and not _keeps_unitary(answer, source):
            notes += (f"it differs on the input {found.letters[::-1]}, which a step may rule out",)
            ours, theirs = (replace(each, inputs=()) for each in sides)
            judgement = compare(ours, theirs, tolerance, options.seed)
        if not judgement or (judgement.unseen and not judgement.difference):
            judgement = _densely(answer, source, output, tolerance) or judgement
        if not judgement:
            return answer.verdict("inconclusive", OUT_OF_REACH, notes=notes)
        method, found, unseen = judgement
        notes += (
            f"judged by {method}" + f", which do not see {unseen}" * bool(unseen and not found),
        )
        figures: dict[str, Any] = {"notes": notes, "tolerance": tolerance, "method": method}
        if not found:
            return answer.verdict("agree", **figures)
        is_zero = not found.letters.strip("0")
        where = "" if is_zero else f"on the input {found.letters[::-1]}, "
        failure = replace(
            self._failure(answer, where + found.message), distance=found.gap, **figures
        )
        is_shown = is_zero and found.factors is not None and is_static(source)
        return (
            replace(failure, witness=Term(found.value, found.factors))
            if is_shown and found.factors
            else failure
        )

    def _failure(self, answer: Answer, message: str) -> Verdict:
        """Blame takes away the steps that it can. The last that stays is the guilty one."""
        last = answer.route.steps[-1].name if answer.route.steps else "build"
        stage = answer.catalogue.steps[last].stage if answer.route.steps else "build"
        return answer.verdict("differ", message, oracle=self, stage=stage, part=last)

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        if "has no meaning" in failure.message:
            yield scripts.ending_with(_finite_angles, failure, Compilation(lifted=True))
        if failure.case.expected(options):
            yield from EXACT.checks(replace(failure, ran=failure.case), options)

    def wider_checks(self, failure: Verdict, catalogue: Catalogue) -> Iterator[Check]:
        if failure.witness and failure.distance:
            yield from value_check(failure, catalogue, failure.witness, failure.distance)


COMPILED = Compiled()


def _finite_angles(answer: Answer) -> str | None:
    result = answer.reply.expressions
    return result and (
        f"import re\n\nwrong = re.findall(r'\\b(?:inf|nan)\\b', repr(list({result.values})))\n"
        "print(len(wrong), 'angles are not finite')\n"
    ) + scripts.fail_if("wrong", "the circuit has no meaning")


def _unmeasured(case: Case) -> Case:
    gates = [op for op in case.circuit.body if isinstance(op, Gate | Undo)]
    return Case.as_it_is(Circuit.of(case.circuit.num_qubits, 0, gates))


def _output(answer: Answer) -> _Output | None:
    """Raises ValueError."""
    if isinstance(result := answer.reply.result, Placed):
        circuit = lifted.decode(result.payload)
        width = max([circuit.num_qubits, *(each + 1 for each in result.ends or ())])
        circuit = replace(circuit, qubit_registers=Circuit.of(width, 0, ()).qubit_registers)
        bits = None if result.bits is None else dict(result.bits)
        return _Output(circuit, result.starts, result.ends, bits)
    if not (answer.export and isinstance(export := exports.read(answer.export.text), Case)):
        return None
    first = {register.name: register.start for register in export.written.bit_registers}
    bits = {bit: first[name] + index for bit, name, index in answer.export.bits if name in first}
    is_in_place = answer.export.keeps_qubits and "compile" not in answer.catalogue.stages(
        answer.route
    )
    places = range(answer.given.num_qubits) if is_in_place else None
    return _Output(export.written, places, places, bits)


def _bits(source: Circuit, output: _Output) -> tuple[Circuit, list[int | None]]:
    """The output, and its bit for each of the source's. Raises OutOfReach."""
    if output.bits is not None:
        return output.circuit, [output.bits.get(bit) for bit in source.output_bits]
    if output.ends is None or not (is_static(source) and is_static(output.circuit)):
        raise reference.OutOfReach
    final = split_final_measurements(source)[1]
    moved = [replace(each, qubit=output.ends[each.qubit]) for each in final]
    body = [*split_final_measurements(output.circuit)[0], *moved]
    return Circuit.of(output.circuit.num_qubits, source.num_bits, body), [*source.output_bits]


def _sides(answer: Answer, source: Circuit, output: _Output) -> tuple[Side, Side]:
    """Raises OutOfReach."""
    ours = wide_circuit(answer.case) if source is answer.case.circuit else WideCircuit(source)
    if not ours:
        raise reference.OutOfReach
    inputs, starts = (range(source.num_qubits), output.starts) if output.starts else ((), ())
    if is_measured(source):
        circuit, bits = _bits(source, output)
        theirs = Side(WideCircuit(circuit), starts, bits=bits)
        return Side(ours, inputs, bits=source.output_bits), theirs
    if output.ends is None:
        raise reference.OutOfReach
    theirs = Side(WideCircuit(output.circuit), starts, output.ends)
    return Side(ours, inputs, range(source.num_qubits)), theirs


def _keeps_unitary(answer: Answer, source: Circuit) -> bool:
    """To build a wider gate, a compiler may borrow a qubit that it knows to be still at 0."""
    is_plain = all(len(gate.qubits) <= 3 and not gate.library for gate in answer.case.gates())
    promised = all(each.keeps_unitary for each in answer.reply.promises)
    return promised and is_plain and is_static(source)


def _densely(
    answer: Answer, source: Circuit, output: _Output, tolerance: float
) -> Judgement | None:
    """A small circuit on a wide target uses few of its qubits."""
    if max(len(active_qubits(each)) for each in (source, output.circuit)) > _DENSE_QUBITS:
        return None
    if not is_measured(source):
        source, output = with_measurements(source, True), output._replace(bits=None)
    found = within_reach(lambda: _bits(source, output))
    if not found:
        return None
    circuit, bits = found
    whole = replace(circuit, bit_registers=Circuit.of(0, circuit.num_bits, ()).bit_registers)
    ours, theirs = (Case.as_it_is(drop_idle_qubits(each)).simulated() for each in (source, whole))
    if not (isinstance(ours, Expected) and isinstance(theirs, Expected)):
        return None
    gap = total_variation(ours.probabilities, theirs.probabilities.select(bits))
    difference = Difference("", f"the probabilities are off by {gap:.3g}", gap)
    is_off = gap > max(tolerance, answer.tolerance)
    return Judgement("state vectors", difference if is_off else None, "phases, or other inputs")
