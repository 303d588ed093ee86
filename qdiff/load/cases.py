"""This module makes an input's case. OpenQASM is read here, and a worker lifts an SDK's circuit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from qdiff import qasm
from qdiff._errors import InvalidFile
from qdiff.checks.case import Case, NativeCircuit
from qdiff.config.options import Options
from qdiff.engine.engine import Engine
from qdiff.inputs.files import Input
from qdiff.inputs.native import CodeError, likely_sdk, sdk_of, with_text
from qdiff.inputs.params import InputValues
from qdiff.load.given_angles import gates_with_given_angles
from qdiff.load.hessians import hessians_of
from qdiff.load.observables import with_observables, with_slopes, with_symbols
from qdiff.load.returned_slopes import returned_slopes
from qdiff.workers import Installation, Unavailable
from qdiff.workers.sdks import built_in_sdks
from qdiff_adapters.protocol import FailedOwnCall, Foreign, LiftedCircuit, Original, Result, Unbound


def read_case(
    engine: Engine,
    options: Options,
    given: Input,
    installations: Sequence[Installation] = (),
    values: InputValues | None = None,
) -> Case:
    """Returns the input's case.

    Raises QasmError. A function is called in the first of `installations` that is of its SDK.
    """
    values = values or InputValues(options, given.values)
    if given.original is None or given.error:
        case = Case.of_program(given.read(values.for_qasm))
    else:
        try:
            case = _lifted(engine, options, given, installations, values)
        except qasm.QasmError as error:
            error.file = error.file if error.line else given.name  # a line may be an include's
            raise
        case.inputs = tuple(values.used)
    try:
        case = _with_questions(engine, options, case, values)
    except qasm.QasmError as error:
        error.file = error.file or given.name
        raise
    case.notes = (*case.notes, *values.notes)
    return case


def _with_questions(engine: Engine, options: Options, case: Case, values: InputValues) -> Case:
    case, program, native = with_observables(case, options), case.program, case.native

    def read(more: qasm.Params) -> qasm.Program:
        assert program
        return qasm.read_text(program.unbound or program.text, params={**values.for_qasm, **more})

    def lift(point: Mapping[str, float]) -> Case:
        assert native
        original = native.original._replace(values=point)
        lifted = _ask(engine, options, native.installation, original)
        assert isinstance(lifted, LiftedCircuit)
        return Case.of_native(replace(native, original=original, lifted=lifted))

    given = gates_with_given_angles(case, read, lift) if options.deep else frozenset()
    if program and (options.asked.gradient or program.point):
        case = with_symbols(case, options, read)
    else:
        case = with_slopes(case, options, lift) if options.asked.gradient else case
        case.hessians = hessians_of(case, options, lift)
        case.returned_slopes = returned_slopes(case, options, lift)
    case.given_angles = given
    return case


def read_or_refuse(
    engine: Engine,
    options: Options,
    given: Input,
    installations: Sequence[Installation] = (),
    values: InputValues | None = None,
) -> Case:
    try:
        return read_case(engine, options, given, installations, values)
    except qasm.QasmError as error:
        place = error.file or given.name, error.line, error.column
        raise InvalidFile(error.message, *place, error.excerpt()) from None


def in_other_releases(
    engine: Engine,
    options: Options,
    given: Input,
    case: Case,
    installations: Sequence[Installation],
) -> dict[Installation, Case]:
    """Returns the case as each other release of its SDK makes it.

    An object cannot be made again.
    """
    if not case.native or case.native.original.pickled:
        return {}
    home = case.native.installation
    others = (each for each in installations if each.sdk == home.sdk and each != home)
    return {each: read_case(engine, options, given, [each]) for each in others}


def in_earlier_release(engine: Engine, options: Options, given: Input, case: Case) -> Case | None:
    """Returns the case as its baseline's release makes it. If that cannot, the case gets a note."""
    if not (case.native and case.native.original.name):
        return None
    home = case.native.installation
    release = options.installations.earlier_releases.get(home.sdk)
    if release in (None, engine.pool.catalogue(home).version):
        return None
    try:
        return read_case(engine, options, given, [Installation(home.sdk, release)])
    except qasm.QasmError as error:
        note = f"its meaning was not held to that in {home.sdk} {release}: {error.message}"
        engine.tell(f"{given.name}: {note}")
        case.notes = (*case.notes, note)
        return None


def with_operations(
    engine: Engine, options: Options, case: Case, kept: Sequence[int]
) -> Case | None:
    """Returns the user's object with these of its operations alone, if that is still a circuit."""
    assert case.native
    original = case.native.original._replace(kept=list(kept))
    try:
        lifted = _ask(engine, options, case.native.installation, original)
        assert isinstance(lifted, LiftedCircuit)
        smaller = Case.of_native(replace(case.native, original=original, lifted=lifted))
    except qasm.QasmError:
        return None
    return smaller if smaller.written.num_qubits else None


def _lifted(
    engine: Engine,
    options: Options,
    given: Input,
    installations: Sequence[Installation],
    values: InputValues,
) -> Case:
    def installation_of(sdk: str) -> Installation:
        usable = () if original.pickled else installations
        return next((each for each in usable if each.sdk == sdk), Installation(sdk))

    assert given.original
    original = given.original
    sdk = given.sdk or (likely_sdk(original, given.name) if original.path else None)
    original = with_text(original, given.name)
    named = (each.sdk for each in installations if each.sdk in built_in_sdks())
    home = installation_of(sdk or next(named, built_in_sdks()[0]))
    result = _ask(engine, options, home, original)
    notes = []
    if isinstance(result, FailedOwnCall):
        notes.append(
            f"the file ran only as far as its own call of {original.name}: {result.message}"
        )
        result = _ask(engine, options, home, original := original._replace(may_stop_early=True))
    if isinstance(result, Foreign) and (sdk := sdk_of(result.packages)) and sdk != home.sdk:
        result = _ask(engine, options, home := installation_of(sdk), original)
    if isinstance(result, Foreign):
        raise qasm.QasmError(
            f"expected a circuit of {', '.join(built_in_sdks())}, not {result.kind}"
        )
    if isinstance(result, Unbound):
        original = original._replace(values=values.numbers(result.names))
        result = _ask(engine, options, home, original)
    if not isinstance(result, LiftedCircuit):
        raise qasm.QasmError("its parameters change from one call to the next")
    case = Case.of_native(NativeCircuit(given.name, home, original, result))
    case.notes = (*notes, *case.notes)
    return case


def _ask(
    engine: Engine, options: Options, installation: Installation, original: Original
) -> Result | None:
    try:
        engine.pool.catalogue(installation)
    except Unavailable as error:
        raise qasm.QasmError(str(error)) from None
    reply = engine.sender.lift(installation, original, options)
    if reply.status != "ok":
        where = f"in {installation}: " if installation.release else ""
        raise CodeError(where + reply.message, None)
    return reply.result
