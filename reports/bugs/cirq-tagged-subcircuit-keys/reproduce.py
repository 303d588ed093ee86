# Fails on cirq-core 1.8.0; passes once mended.
import cirq

measuring = cirq.FrozenCircuit(cirq.measure(cirq.LineQubit(0), key="m"))
tagged = cirq.FrozenCircuit(cirq.CircuitOperation(measuring).with_tags("tag"))
circuit = cirq.Circuit(cirq.CircuitOperation(tagged, repetitions=2, use_repetition_ids=True))
found = [circuit]
for each in found:
    inside = getattr(each, 'circuit', each).all_operations()
    bare = (op.without_classical_controls().untagged for op in inside)
    found += [op for op in bare if isinstance(op, cirq.CircuitOperation)][:12 - len(found)]
subcircuit = found[::-1][1]
claimed, held = cirq.measurement_key_objs(subcircuit), cirq.measurement_key_objs(subcircuit.mapped_circuit())
assert claimed == held, f"WRONG: it lists {claimed}, and its operations {held}"
