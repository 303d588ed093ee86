"""This module notes which lines of the user's code were running when each operation came to be.

A profile function watches the code as it builds the circuit. Where an SDK's operations are Python
objects, it sees each one being made. Where a circuit keeps them in compiled code, it sees what each
call from the user's code adds to the circuit. An operation that it did not see gets no line.
"""

from __future__ import annotations

import contextlib
import inspect
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from types import CodeType, FrameType
from typing import Any

from qdiff_adapters.lifter_interface import Contents
from qdiff_adapters.tracebacks import users_file

Stack = tuple[tuple[str, int, str], ...]  # each line's file, number and text, the innermost first

_MOST_WORK = 400_000  # operations that are read or compared, past which no line is given
_COMPARED = 32  # of a circuit's last operations, to tell that a call only added to its end
_RECENT = 4  # circuits, to which the end of a `with` may add


class _Record:
    """A record holds a circuit's operations as they were last seen, each with its lines."""

    def __init__(self, circuit: Any) -> None:
        self.circuit = circuit  # kept, so that no other takes its id
        self.operations: list[Any] = []
        self.stacks: list[Stack] = []


# The other circuits that a call was given, each with whether the call was one of its own methods.
_Donors = Sequence[tuple[_Record, bool]]


class LineWatcher:
    """A watcher follows the user's code, and then gives the lines of a circuit's operations."""

    def __init__(self, contents: Contents, is_circuit: Callable[[Any], bool]) -> None:
        self._contents, self._is_circuit = contents, is_circuit
        self._files: dict[tuple[CodeType, str], str] = {}
        self._objects: dict[int, tuple[Any, Stack]] = {}
        self._records: dict[int, _Record] = {}
        self._recent: list[Any] = []
        self._given: dict[FrameType, list[Any]] = {}  # the circuits that each open call was given
        self._work = 0

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        linecache.checkcache()
        earlier = sys.getprofile()
        sys.setprofile(self._on_object if self._contents.operation_type else self._on_call)
        try:
            yield
        finally:
            sys.setprofile(earlier)

    def stacks(self, circuit: Any) -> list[Stack]:
        """Returns the lines of each of the circuit's operations, in the order of `Contents`."""
        operations = self._contents.operations(circuit)
        if self._contents.operation_type:
            return [self._objects.get(id(each), (None, ()))[1] for each in operations]
        if self._work > _MOST_WORK or id(circuit) not in self._records:
            return [()] * len(operations)
        record = self._records[id(circuit)]
        self._align(record, list(operations), (), ())
        return record.stacks

    def _file(self, frame: FrameType) -> str:
        key = frame.f_code, frame.f_code.co_filename  # equal code may stand in two files
        if key not in self._files:
            self._files[key] = users_file(frame)
        return self._files[key]

    def _stack(self, frame: FrameType | None) -> Stack:
        lines = []
        while frame:
            if file := self._file(frame):
                number = frame.f_lineno
                lines.append((file, number, linecache.getline(file, number).strip()))
            frame = frame.f_back
        return tuple(dict.fromkeys(lines))

    def _on_object(self, frame: FrameType, event: str, _: Any) -> None:
        code, kind = frame.f_code, self._contents.operation_type
        if kind and event == "call" and code.co_name == "__init__" and code.co_argcount:
            made = frame.f_locals.get(code.co_varnames[0])
            if issubclass(type(made), kind) and id(made) not in self._objects:
                self._objects[id(made)] = made, self._stack(frame.f_back)

    def _on_call(self, frame: FrameType, event: str, returned: Any) -> None:
        try:
            caller = frame.f_back
            if event == "call" and caller and self._file(caller) and not self._file(frame):
                self._before(frame)
            elif event == "return" and frame in self._given:
                self._after(frame, returned)
        except Exception:  # it would surface in the user's code
            self._work = _MOST_WORK + 1
        if self._work > _MOST_WORK:
            sys.setprofile(None)

    def _before(self, frame: FrameType) -> None:
        """Notes the circuits that a call is given. What changed since the last has no line."""
        values = inspect.getargvalues(frame)
        given: list[Any] = [values.locals.get(name) for name in values.args]
        given += values.locals.get(values.varargs or "", ())
        circuits = list(filter(self._is_circuit, given))
        self._given[frame] = self._recent if frame.f_code.co_name == "__exit__" else circuits
        for each in self._given[frame]:
            self._update(each, (), ())

    def _after(self, frame: FrameType, returned: Any) -> None:
        given = self._given.pop(frame)
        changed = {id(each): each for each in [*given, returned] if self._is_circuit(each)}
        stack = self._stack(frame.f_back) if changed else ()
        for key, each in changed.items():
            known = (e for e in given if id(e) != key and id(e) in self._records)
            self._update(each, stack, [(self._records[id(e)], e is given[0]) for e in known])
        others = (each for each in self._recent if id(each) not in changed)
        self._recent = [*changed.values(), *others][:_RECENT]

    def _update(self, circuit: Any, stack: Stack, donors: _Donors) -> None:
        try:
            operations = self._contents.operations(circuit)
            count = len(operations)
        except AttributeError:  # its __init__ has yet to run
            return
        record = self._records.setdefault(id(circuit), _Record(circuit))
        known = len(record.operations)
        self._work += count * isinstance(operations, list)
        last = max(0, known - _COMPARED)
        if count >= known and self._match(record.operations[last:], operations[last:known]):
            added = list(operations[known:])
            record.stacks += self._inherited(added, stack, donors)
            record.operations += added
        else:
            self._align(record, list(operations), stack, donors)

    def _match(self, old: Sequence[Any], new: Sequence[Any]) -> bool:
        return len(old) == len(new) and all(map(self._contents.is_same, old, new))

    def _align(self, record: _Record, operations: list[Any], stack: Stack, donors: _Donors) -> None:
        """Follows any change. Only an insertion at one place is surely this call's work."""
        old, stacks, is_same = record.operations, record.stacks, self._contents.is_same
        self._work += len(operations)
        most = min(len(old), len(operations))
        head = next((i for i in range(most) if not is_same(old[i], operations[i])), most)
        ends = range(1, most - head + 1)
        tail = next((i - 1 for i in ends if not is_same(old[-i], operations[-i])), most - head)
        middle = operations[head : len(operations) - tail]
        is_insertion = head + tail == len(old)
        between = self._inherited(middle, stack, donors) if is_insertion else [()] * len(middle)
        record.operations = operations
        record.stacks = [*stacks[:head], *between, *stacks[len(old) - tail :]]

    def _inherited(self, added: list[Any], stack: Stack, donors: _Donors) -> list[Stack]:
        """Returns the lines of new operations. A circuit that was copied whole keeps its own."""
        self._work += len(added)
        stacks: list[Stack] = []
        for donor, is_copy in donors:
            if self._match(donor.operations, added[len(stacks) :][: len(donor.operations)]):
                stacks += [own if is_copy else (*own, *stack) for own in donor.stacks]
        return stacks + [stack] * (len(added) - len(stacks))
