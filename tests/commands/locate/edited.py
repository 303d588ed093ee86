"""This module makes pairs of versions whose guilty lines are known, and locates them."""

from qdiff import qasm
from qdiff.commands.locate import guilty_edits
from qdiff.config.options import Options
from qdiff.equiv.conclusion import Limits
from qdiff.equiv.question import Question, on_reference
from qdiff.inputs.listing import Listing
from tests.running import HEADER

WIDTH = 5


def _gate(rng):
    a, b = rng.sample(range(WIDTH), 2)
    name = rng.choice(["h", "x", "s", "t", "z", "cx", "cz", "cx", "ry"])
    name += f"({rng.uniform(0.3, 2.8):.2f})" * (name == "ry")
    return f"{name} q[{a}], q[{b}];" if name[0] == "c" else f"{name} q[{a}];"


def _harmless(rng, line):
    name, operands = line.rstrip(";").split(" ", 1)
    first, *rest = operands.split(", ")
    other = f"q[{rng.randrange(WIDTH)}]"
    same = {
        "x": [f"h {first};", f"z {first};", f"h {first};"],
        "z": [f"s {first};", f"s {first};"],
        "s": [f"t {first};", f"t {first};"],
        "t": [f"u1(pi/4) {first};"],
        "cz": [f"cz {', '.join([*rest, first])};"],
        "cx": [f"h {''.join(rest)};", f"cz {operands};", f"h {''.join(rest)};"],
    }
    pair = rng.choice([("h", "h"), ("x", "x"), ("s", "sdg"), ("y", "y")])
    around = [f"{pair[0]} {other};", line, f"{pair[1]} {other};"]
    padded = around if other not in line else [line, around[0], around[2]]
    return same[name] if name in same and rng.random() < 0.6 else padded


def _text(lines):
    return f"{HEADER}qreg q[{WIDTH}];\n" + "".join(f"{each}\n" for each in lines)


def are_same(first, second):
    circuits = (qasm.read_text(_text(each)).circuit for each in (first, second))
    return on_reference(Question.of_two(*circuits), Limits())[1].sees_no_difference


def versions(rng, harmful):
    """GOOD, BAD, and BAD's guilty lines. 20 edits are harmless, most of them only as a whole."""
    good = [_gate(rng) for _ in range(40)]
    places = rng.sample(range(len(good)), 20 + harmful)
    bad, guilty = [], []
    for place, line in enumerate(good):
        if place in places[:harmful]:
            wrong = f"rx({rng.uniform(0.4, 2.7):.3f}) q[{rng.randrange(WIDTH)}];"
            bad += rng.choice([[wrong], [line, wrong]])
            guilty.append(len(bad) + 3)
        else:
            bad += _harmless(rng, line) if place in places else [line]
    assert not are_same(good, bad)
    return _text(good), _text(bad), guilty


def located(good, bad):
    old, new = Listing.of_text(good), Listing.of_text(bad)
    return guilty_edits.locate(old, new, guilty_edits.by_equivalence(old, None, Options())).lines
