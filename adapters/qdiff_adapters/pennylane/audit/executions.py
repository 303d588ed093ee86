"""These observers take calls of a QNode, of `qml.execute`, and of a device's own `execute`.

They give their subjects after the call, so that nothing of a tape is worked out before PennyLane
has met it.
"""

from __future__ import annotations

import threading
from functools import partial
from operator import itemgetter
from typing import Any

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.pennylane.audit import matrices, snapshots, traces
from qdiff_adapters.pennylane.audit.callers import is_pennylanes_own_call
from qdiff_adapters.pennylane.audit.runs import Run
from qdiff_adapters.pennylane.audit.tapes import Snapshot, is_tape, tapes_in
from qdiff_adapters.pennylane.audit.tensors import differentiators_of
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.recording.hooks import Afterwards, Begun, Subject, not_judged
from qdiff_adapters.recording.observations import entry_of
from qdiff_adapters.recording.taps import tap


class _Thread(threading.local):
    called: Any = None  # the QNode that is being observed
    run: Run | None = None  # of the tape that it has built


_thread = _Thread()


def _note_tape(tape: Any, built_by: Any, *_: Any) -> None:
    if built_by is _thread.called:
        settings = built_by.execute_kwargs
        method = settings.get("mcm_method") or getattr(settings.get("mcm_config"), "mcm_method", "")
        output = built_by._qfunc_output
        _thread.run = Run(Snapshot.of(tape), built_by.device, built_by, output, method)


tap(qml.QNode, "construct", _note_tape)


def qnode(_: str, called: Any, /, *_positional: Any, **_named: Any) -> Afterwards:
    def subjects(result: Any) -> list[Subject]:
        run, _thread.called, _thread.run = _thread.run, None, None
        if not run:
            raise Unsupported("it has built no tape, as under program capture")
        if matrices.is_matrix_of(called):
            return matrices.of_qnode(called, run.tape) + _unseen_derivatives(result)
        unseen = _unseen_derivatives(result, is_observed=traces.note_run(run, result))
        taken = [] if result is None else snapshots.subjects_of(run)
        return run.tape.subjects(partial(run.begin, result=result)) + taken + unseen

    _thread.called, _thread.run = called, None
    return subjects


def execute(
    _: str, /, tapes: Any, device: Any, *_others: Any, **named: Any
) -> Afterwards | list[Subject]:
    if is_pennylanes_own_call():
        return []
    if named.get("transform_program"):
        raise Unsupported("it is given transforms, which are not known to keep its results")
    method = named.get("mcm_method")
    return _of_batch([Run(each, device, mcm_method=method) for each in _readable(tapes)])


def device_execute(
    _: str, device: Any, /, circuits: Any, *_others: Any, **_named: Any
) -> Afterwards | list[Subject]:
    if is_pennylanes_own_call():
        return []
    runs = [Run(each, device, is_preprocessed=False) for each in _readable(circuits)]
    if is_tape(circuits):
        return lambda result: [
            *runs[0].tape.subjects(partial(runs[0].begin, result=result)),
            *_unseen_derivatives(result),
        ]
    return _of_batch(runs)


def _unseen_derivatives(result: Any, is_observed: bool = False) -> list[Subject]:
    """Counts the derivative of a result. One that `is_observed` is judged, if it is Autograd's."""
    libraries = differentiators_of(result) - ({"Autograd"} if is_observed else set())
    return [not_judged(f"its derivative is left to {each}") for each in sorted(libraries)]


def _readable(tapes: Any) -> list[Snapshot]:
    if not (is_tape(tapes) or isinstance(tapes, (list, tuple))):
        raise Unsupported("its tapes are not in a list or a tuple")
    return tapes_in(tapes)


def _of_batch(runs: list[Run]) -> Afterwards:
    def begin(place: int, results: Any, row: int | None) -> Begun:
        own = None if results is None else results[place]
        return entry_of(runs[place].begin(row, own), itemgetter(place))

    def subjects(results: Any) -> list[Subject]:
        return [
            each
            for place, run in enumerate(runs)
            for each in run.tape.subjects(partial(begin, place, results))
        ] + _unseen_derivatives(results)

    return subjects
