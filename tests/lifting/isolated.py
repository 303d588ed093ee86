"""Runs a file of checks in a process of its own, and holds what such files share."""

import contextlib
import subprocess
import sys
from pathlib import Path

import numpy as np

from qdiff.checks import Case
from qdiff.inputs.corpus import corpus_inputs
from qdiff.ir.lowering import lower
from qdiff.ir.matrices import has_disputed_root, state_distance
from qdiff.reference import simulate
from qdiff.workers.wire import circuit_payload
from qdiff_adapters import results
from qdiff_adapters.circuit import Gate, walk
from qdiff_adapters.circuit.wire import decode
from qdiff_adapters.interface import Exact, Unsupported
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script
from tests.lifting.meanings import received


def assert_checks_pass(name):
    command = [sys.executable, "-m", "pytest", "-q", "--noconftest", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [*command, str(Path(__file__).with_name(name))], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr


def built_corpus(adapter):
    """Each circuit's name, the circuit that was sent, and its native; plain and with modifiers."""
    for each in corpus_inputs():
        circuit = Case.of_text(each.path.read_text(encoding="utf-8")).circuit
        forms = [lower(circuit, each).circuit for each in (adapter.plain, adapter.with_modifiers)]
        gates = (op for op in walk(forms[1].body) if isinstance(op, Gate))
        if forms[0] == forms[1] or any(map(has_disputed_root, gates)):
            forms.pop()
        for sent in forms:
            given = decode(circuit_payload(sent).data)
            with contextlib.suppress(Unsupported):
                yield each.name, sent, adapter.build(Script(), given)


def assert_corpus_lifts(adapter, bits_of, no_circuit=(), misbuilt=()):
    """`bits_of(native, lifted)` maps the lifted circuit's bits to those that were sent."""
    count = 0
    for name, sent, native in built_corpus(adapter):
        if not isinstance(native, no_circuit) and Path(name).stem not in misbuilt:
            lifted = received(adapter.lifter.lift(adapter.lifter.circuit_of(native)))
            bits = {
                new: bit for new, bit in bits_of(native, lifted).items() if bit in sent.output_bits
            }
            assert distance(outcomes(lifted, bits), outcomes(sent)) < 1e-9, name
            assert_same_state(lifted, sent)
            count += 1
    assert count > 200


def outcomes(circuit, bits=None):
    """By the reference. `bits` says where each of the circuit's bits goes; others are left out."""
    found = simulate(circuit).probabilities
    bits = bits or {bit: bit for bit in circuit.output_bits}
    places = {place: bits[bit] for place, bit in enumerate(circuit.output_bits) if bit in bits}
    return moved(found.keys.tolist(), found.weights, places)


def moved(keys, weights, bits):
    totals = {}
    for key, weight in zip(keys, weights, strict=True):
        new = sum((key >> old & 1) << new for old, new in bits.items())
        totals[new] = totals.get(new, 0) + weight
    return totals


def distance(first, second):
    return sum(abs(first.get(key, 0) - second.get(key, 0)) for key in {*first, *second}) / 2


def assert_same_state(first, second):
    states = [simulate(each).state for each in (first, second)]
    if all(state is not None for state in states) and first.num_qubits == second.num_qubits:
        assert state_distance(*states) < 1e-9


def tallied(adapter, native, result, bits):
    """What a simulator returned, as probabilities of these bits."""
    result = real(result)
    if hasattr(result, "bits"):
        tally = results.pack_samples(result)
    else:
        result = result._replace(places=None) if isinstance(result, Exact) else result
        tally = results.pack_exact(result, adapter.size(real(native)).qubits, False)
    weights = np.frombuffer(tally.weights)
    keys = np.frombuffer(tally.keys, dtype="<i8").tolist()
    return moved(keys, weights / weights.sum(), {bit: bit for bit in bits})
