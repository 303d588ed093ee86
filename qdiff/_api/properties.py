"""These functions run a circuit on one input, inside a user's own test."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from qdiff import reference
from qdiff._api.arguments import Params, as_inputs, as_options
from qdiff._api.shared_engine import shared_engine
from qdiff._errors import UsageError
from qdiff.assertions.reader import causes_at_the_end, claim_at_the_end
from qdiff.assertions.sites import Site, Start
from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.inputs.circuits import chosen_inputs, measured
from qdiff.inputs.files import Input
from qdiff.inputs.listing import Listing
from qdiff.inputs.states import LETTERS, State
from qdiff.ir import observables
from qdiff.ir.compact import is_static, renumber, split_final_measurements
from qdiff.ir.distribution import Distribution, label
from qdiff.load.listings import read_listings
from qdiff.load.selection import for_run
from qdiff.reference import expectation_values
from qdiff.report.wording import one_line
from qdiff.results.model import Result
from qdiff.run import Run
from qdiff.suites import runner
from qdiff.suites.assertion_checker import Checker
from qdiff.suites.suite import DEFAULT_SHOTS, Suite, SuiteTest
from qdiff_adapters.circuit import Circuit, Operation, Register

Given = State | str | Mapping[str, int] | None
# A test's calls share one risk of a false alarm, and Hypothesis makes far fewer than these.
_CALLS_A_TEST = 100_000
_MOST_SUSPECTS = 12


def _listing(circuit: Any, options: Options) -> Listing:
    return _one_of(as_inputs(circuit), options)


def _one_of(given: Sequence[Input], options: Options, with_lines: bool = False) -> Listing:
    listings = read_listings(given, options, shared_engine(), with_lines)
    if len(listings) != 1:
        raise UsageError("give one circuit")
    return listings[0]


def _start(circuit: Circuit, state: Given, inputs: str | None) -> Start:
    if isinstance(state, Mapping):
        qubits, letters = tuple[int, ...](), ""
        for name, value in state.items():
            own = chosen_inputs(circuit, name) or ()
            if not 0 <= value < 1 << len(own):
                raise UsageError(f"{name} has {len(own)} qubits, which cannot hold {value}")
            qubits, letters = qubits + own, format(value, f"0{len(own)}b") + letters
        if len(set(qubits)) < len(qubits):
            raise UsageError("the state names a qubit twice")
        return Start(State(letters), qubits)
    if state is None:
        return Start(State(""), ())
    state = State(state) if isinstance(state, str) else state
    qubits = chosen_inputs(circuit, inputs) or tuple(range(circuit.num_qubits))
    if len(state.label) != len(qubits) or state.label.strip(LETTERS):
        raise UsageError(f"the state needs one of {LETTERS} for each of {len(qubits)} input qubits")
    return Start(state, qubits)


def _prepared(circuit: Circuit, start: Start) -> Circuit:
    return replace(circuit, body=(*start.state.preparation(start.inputs), *circuit.body))


def _followed_by(first: Circuit, rule: Circuit) -> Circuit:
    """Returns `first` followed by `rule`, whose registers are matched by name, or else added."""
    if rule.num_bits or not is_static(rule):
        raise UsageError("`then` is a circuit of gates alone")
    registers, places = {each.name: each for each in first.qubit_registers}, list[int]()
    for name, size in ((each.name, each.size) for each in rule.qubit_registers):
        own = registers.setdefault(
            name, Register(name, sum(e.size for e in registers.values()), size)
        )
        if own.size != size:
            raise UsageError(f"{name} has {own.size} qubits in the circuit, and {size} in `then`")
        places += own.indices
    body = (*first.body, *renumber(rule.body, dict(enumerate(places))))
    return replace(first, qubit_registers=tuple(registers.values()), body=body)


def _new_run(backend: str | None, shots: int | None, params: Params | None) -> Run:
    if shots is not None and not backend:
        raise UsageError("shots need a backend to draw them from")
    mode = "sampled" if shots else "exact"
    options = as_options(backend or (), params, shots=shots, mode=mode, deep=False)
    options = options.using(outlasts_missing_sdk=False)
    return Run(shared_engine(), for_run(options, _CALLS_A_TEST) if backend else options)


def _conclude(what: str, given: str, result: Result, suspects: str = "") -> None:
    __tracebackhide__ = True
    if result.has_failed:
        raise AssertionError(
            f"{what}, from {given}, on {result.backend}: {result.message}{suspects}"
        )
    if result.status != "agree":
        raise UsageError(f"{what} was not checked on {result.backend}: {result.message}")


def assert_holds(
    circuit: Any,
    claim: str,
    state: Given = None,
    *,
    inputs: str | None = None,
    then: Any = None,
    backend: str | None = None,
    shots: int | None = None,
    params: Params | None = None,
) -> None:
    """Raises AssertionError unless the claim is true just before the final measurements.

    It is written as after `// qdiff: assert`. `then` is a circuit to run first, after this one.
    """
    __tracebackhide__ = True
    run = _new_run(backend, shots, params)
    listing = _one_of(given := as_inputs(circuit), run.options)
    gates = split_final_measurements(listing.circuit)[0]
    whole = replace(listing.circuit, body=gates)
    whole = whole if then is None else _followed_by(whole, _listing(then, run.options).circuit)
    start = _start(whole, state, inputs or _all_of(listing.circuit))
    checker = Checker(claim_at_the_end(whole, claim), [start], run.options, are_all_asked=True)
    routes = run.selection.simulating_routes(Case.of(whole)) if backend else []
    method = "statistical" if shots else "exact"
    exact = list(checker.on_reference())
    # A backend's shots may miss what the reference sees.
    refuted = [each for each in exact if each.result.has_failed]
    outcomes = [*(checker.on_routes(run, routes, method) if routes else exact), *refuted]
    suspects = ""
    if refuted and (site := refuted[0].site):
        if listing.python is not None:  # only a failure pays for its lines
            listing = _one_of(given, run.options, with_lines=True)
        suspects = _suspects(listing, whole.body[len(gates) :], site)
    for each in sorted(outcomes, key=lambda each: not each.result.has_failed):
        _conclude(f"assert {claim}", start.words(whole), each.result, suspects)


def _suspects(listing: Listing, after: Sequence[Operation], site: Site) -> str:
    try:
        lines = causes_at_the_end(listing, after, site)
    except UsageError:  # they cannot be traced, and the claim has failed all the same
        return ""
    rows = [f"\n  {e.file}:{e.number}: {one_line(e.text.strip())}" for e in lines[:_MOST_SUSPECTS]]
    if more := len(lines[_MOST_SUSPECTS:]):
        rows.append(f"\n  ... and {more:,} more")
    return "\nIt can come from these lines, the latest first:" + "".join(rows) if rows else ""


def _all_of(circuit: Circuit) -> str:
    return ",".join(each.name for each in circuit.qubit_registers)


def assert_outcomes(
    circuit: Any,
    expected: Mapping[str, float],
    state: Given = None,
    *,
    inputs: str | None = None,
    backend: str | None = None,
    shots: int | None = None,
    params: Params | None = None,
) -> None:
    """Raises AssertionError unless the outcomes have these probabilities, to within 1e-6."""
    __tracebackhide__ = True
    run = _new_run(backend, shots, params)
    options = run.options
    whole = measured(_listing(circuit, options).circuit)
    start, width = _start(whole, state, inputs), len(whole.output_bits)
    weights = {outcome.replace(" ", ""): weight for outcome, weight in expected.items() if weight}
    is_fit = all(len(key) == width and not key.strip("01") and p > 0 for key, p in weights.items())
    if not (is_fit and abs(sum(weights.values()) - 1) <= 1e-6):
        raise UsageError(f"expected maps outcomes like {label(whole, 0)!r} to shares that sum to 1")
    expect = Distribution.of(width, {int(key, 2): weight for key, weight in weights.items()})
    test = SuiteTest("", start.state, expect, shots=shots or DEFAULT_SHOTS)
    suite = Suite(start.inputs, [test])
    if backend:
        (route,) = run.selection.simulating_routes(Case.of(whole))
        task = run.task(runner.prepared(whole, suite, test), route)
        tested = run.engine.run(runner.examine_test(task, test))
    else:
        (tested,) = runner.on_reference(whole, suite, options.max_qubits)
    _conclude("the outcomes", start.words(whole), tested.result)


def probabilities(
    circuit: Any, state: Given = None, *, inputs: str | None = None, params: Params | None = None
) -> dict[str, float]:
    """Returns the probability of each possible outcome, by qdiff's own simulator."""
    whole = measured(_listing(circuit, as_options((), params)).circuit)
    try:
        found = reference.simulate(_prepared(whole, _start(whole, state, inputs))).probabilities
    except (reference.OutOfReach, reference.EndlessLoop) as error:
        raise UsageError(str(error)) from None
    pairs = zip(found.keys.tolist(), found.weights.tolist(), strict=True)
    return {label(whole, key): weight for key, weight in pairs if weight > 1e-15}


def expectation(
    circuit: Any,
    observable: str,
    state: Given = None,
    *,
    inputs: str | None = None,
    params: Params | None = None,
) -> float:
    """Returns the observable's value just before the final measurements, by qdiff's simulator."""
    whole = _listing(circuit, as_options((), params)).circuit
    if not is_static(whole):
        raise UsageError("a dynamic circuit has no one state to observe")
    try:
        parsed = observables.parse(observable, whole.num_qubits)
        vector = reference.simulate(_prepared(whole, _start(whole, state, inputs))).state
    except (observables.ObservableError, reference.OutOfReach) as error:
        raise UsageError(str(error)) from None
    assert vector is not None
    return float(expectation_values.expectations([parsed], vector)[0])
