"""Quil as people write it for quilc, and what a Quil file cannot make qdiff do."""

import math
import time

import pytest

import qdiff as api

TILT = "DEFGATE TILT:\n    0.6, -0.8\n    0.8, 0.6\n"
HALVES, BELL = {"0": 0.5, "1": 0.5}, {"00": 0.5, "11": 0.5}


def turned(angle, zero="0", one="1"):
    return {zero: math.cos(angle / 2) ** 2, one: math.sin(angle / 2) ** 2}


# Each program, and the probabilities of its bits, with the first bit on the right.
PROGRAMS = {
    "include": ('INCLUDE "lib/outer.quil" # TILT\nTILT 0', {"0": 0.36, "1": 0.64}),
    "include twice": ('INCLUDE "lib/turn.quil"; INCLUDE "lib/turn.quil"', turned(1)),
    "no include": ('# INCLUDE "gone"\nPRAGMA NOTE "a;\nINCLUDE \\"gone\\""\nH 0', HALVES),
    "timing": ("H 0\nWAIT\nFENCE\nFENCE 0 1\nDELAY 0 1e-6\nCNOT 0 1", BELL),
    "CAN": ("CAN(0.3, 1.2, 0.2) 0 1", turned(1, "00", "11")),
    "SQISWAP": ("X 0\nSQISWAP 0 1", {"01": 0.5, "10": 0.5}),
    "sequence": (
        "DEFGATE TURN(%t) a b AS SEQUENCE:\n    RY(%t) a\n    CNOT a b\n\nTURN(1.0) 0 1",
        turned(1, "00", "11"),
    ),
    "sequences under modifiers": (
        "DEFGATE A(%t) a idle AS SEQUENCE:\n    RY(%t) a; RY(%t) a\n"
        "DEFGATE B(%t) a b AS SEQUENCE:\n    DAGGER A(%t/2) a b\n"
        "X 0\nRY(1.5) 1\nCONTROLLED B(0.5) 0 1 2",
        turned(1, "001", "011"),
    ),
    "four digits": ("DEFGATE MIX:\n    0.7071, 0.7071\n    0.7071, -0.7071\nMIX 0", HALVES),
    "three digits, loosely laid out": (
        "DEFGATE MIX: # note\n  +0.707,      0.707, # row\n\n  0.707,\n  -0.707\nMIX 0",
        HALVES,
    ),
    "empty parentheses": ("DEFGATE FLIP():\n    0, 1\n    1, 0\nFLIP() 0", {"1": 1}),
    "a permutation without commas": (
        "DEFGATE P AS PERMUTATION:\n    1 0 2 3,\nP 1 0",
        {"01": 1},
    ),
    "powers as pyQuil reads them": ("RY(2^3^0 + -0.5^2) 0", turned(1.25)),
    "a standard name": ("DEFGATE H:\n    0, 1\n    1, 0\nH 0", {"1": 1}),
    "no arguments": ("DEFCIRCUIT PAIR:\n    H 0\n    CNOT 0 1\n\nPAIR", BELL),
    "parameters alone": ("DEFCIRCUIT R(%a):\n    RY(%a) 0; RY(%a) 0\nR(1)\nR(-0.5)", turned(1)),
    "an entry as an argument": (
        "DECLARE ro BIT[2]\nDEFCIRCUIT READ q b:\n    # flip\n    X        q\n    \n"
        "    MEASURE  q b\nREAD 0 ro[1]",
        {"10": 1},
    ),
    "counted loop": (
        "DECLARE ro BIT\nDECLARE n INTEGER\nMOVE n 3\nLABEL @again\nRY(0.5) 0\nSUB n 1\n"
        "GT ro n 0\nJUMP-WHEN @again ro\nMEASURE 0 ro",
        turned(1.5),
    ),
    "an angle that changes in a loop": (
        "DECLARE n INTEGER\nDECLARE t REAL\nDEFCIRCUIT R(%a):\n    RY(%a) 0\n    DIV t 2.0\n"
        "    RY(%a) 0\nMOVE n 2\nMOVE t pi/4\nLABEL @a\nR(t)\nSUB n 1\nJUMP-WHEN @a n",
        turned(math.pi * 9 / 16),
    ),
    "three tries": (
        "DECLARE ro BIT\nDECLARE stop BIT\nDECLARE n INTEGER\nLABEL @try\nH 0\nMEASURE 0 ro\n"
        "ADD n 1\nGE stop n 3\nIOR stop ro\nJUMP-UNLESS @try stop",
        {"1 0": 1 / 8, "1 1": 7 / 8},
    ),
    "a table of angles": (
        "DECLARE all REAL[3]\nDECLARE t REAL\nDECLARE i0 INTEGER\nMOVE i0 5\nDIV i0 2\n"
        "CONVERT t i0\nSTORE all i0 t\nMOVE t 0.0\nLOAD t all i0\nRY(t) 0",
        turned(2),
    ),
    "a measured integer": ("DECLARE ro INTEGER\nRY(1) 0\nMEASURE 0 ro", turned(1)),
    "an integer that a circuit measures": (
        "DECLARE ro INTEGER[2]\nDEFCIRCUIT INNER q b:\n    MEASURE q b\n"
        "DEFCIRCUIT OUTER c:\n    INNER 0 c\nRY(1) 0\nOUTER ro[1]",
        turned(1, "00", "10"),
    ),
}


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes main.quil in the working folder, beside some files to include."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/outer.quil").write_text('INCLUDE "gates.quil"')
    (tmp_path / "lib/gates.quil").write_text(TILT)
    (tmp_path / "lib/turn.quil").write_text("RY(0.5) 0")
    (tmp_path / "lib/back.quil").write_text('\nINCLUDE "../main.quil"')
    (tmp_path / "lib/wrong.quil").write_text("H 0\n\nX $\n")

    def main(text, name="main"):
        path = tmp_path / f"{name}.quil"
        path.write_text(text)
        return path

    return main


@pytest.mark.parametrize("name", PROGRAMS)
def test_ordinary_quil_has_its_meaning(write, name):
    text, expected = PROGRAMS[name]
    found = api.probabilities(write(text))
    assert {key: value for key, value in found.items() if value > 1e-12} == pytest.approx(expected)


def test_pyquil_runs_what_it_can_and_is_not_blamed_for_the_rest(write):
    runs = ["include", "timing", "a standard name", "a measured integer"]
    lacks = ["four digits", "counted loop", "no arguments", "CAN"]
    paths = [write(PROGRAMS[name][0], name) for name in runs + lacks]
    report = api.diff(paths, backends="pyquil", jobs=1)
    statuses = [circuit.results[0].status for circuit in report.circuits]
    assert statuses == ["agree"] * len(runs) + ["unsupported"] * len(lacks)
    assert not report.findings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'H 0\nINCLUDE "gone.quil"',
            r"main.quil:2:9: cannot include 'gone.quil': there is no such",
        ),
        ('INCLUDE "lib"', "not a regular file"),
        ('INCLUDE "lib/back.quil"', r"lib/back.quil:2:9: .* the includes form a cycle"),
        ('INCLUDE "lib/turn.quil"\n' * 1001, "limit of 1,000 includes"),
        ('INCLUDE "qelib1.inc"', "there is no such file"),
        ('H 0\nINCLUDE "lib/wrong.quil"', "lib/wrong.quil, line 3, column 3: a syntax error"),
        ('INCLUDE "lib/gates.quil"\n\nX $', "main.quil, line 3, column 3: a syntax error"),
        ("DEFGATE G:\n    0.7071, 0.7071\n    0.7071, -0.7171\nG 0", "G is not unitary"),
        ("DEFGATE G a AS SEQUENCE:\n    RESET a", "line 2, column 5: a SEQUENCE holds only gates"),
        ("DEFGATE G a AS SEQUENCE:\n    X 0", "only on its own arguments"),
        ("DEFGATE G a AS SEQUENCE:\n    G a\nG 0", "G uses itself"),
        ("DECLARE t REAL\nRX(t[1]) 0", r"main.quil: `RX\(t\[1\]\) 0`: t has no entry 1"),
        ("DEFGATE P AS PERMUTATION:\n    1 1 2 3\nP 1 0", "P is no permutation"),
        ("PAIR", "`PAIR`: the gate PAIR is not defined"),
        (f"RX({'(' * 50_000}1{')' * 50_000}) 0", "past the limit of 200 levels"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_says_what_and_where(write, text, message):
    with pytest.raises(api.UsageError, match=message):
        api.probabilities(write(text))


def test_an_endless_count_is_refused_quickly(write):
    text = (
        "DECLARE n INTEGER\nDECLARE t REAL\nMOVE t 1.0\nLABEL @a\nRX(t) 0\nADD n 1\nJUMP-WHEN @a n"
    )
    api.probabilities(write("H 0"))  # starts the worker
    began = time.monotonic()
    with pytest.raises(api.UsageError, match="not ended after 500,000 steps"):
        api.probabilities(write(text))
    assert time.monotonic() - began < 20


def test_nothing_in_a_file_runs_as_code(write, qdiff):
    code = "__import__('pathlib').Path('ran').touch()"
    texts = [
        f"RX({code}) 0",
        f"DECLARE t REAL\nMOVE t {code}\nRX(t) 0",
        f"DEFGATE G:\n    {code}, 0\n    0, 1\nG 0",
        'INCLUDE "code.py"',
        f"PRAGMA NOTE \"''');{code}#\"\nH 0",
    ]
    qdiff.write("code.py", code)
    paths = [write(text, number) for number, text in enumerate(texts)]
    report = qdiff.json(*paths, "-b", "pyquil", "-j", "1")
    assert [each["verdict"] for each in report["circuits"]] == ["invalid"] * 4 + ["agree"]
    assert not (qdiff.folder / "ran").exists()
