import pytest

from qdiff import qasm
from qdiff._errors import InvalidFile
from qdiff.assertions.reader import read_assertions
from qdiff.inputs.listing import Listing
from tests.assertions.support import HEADING, statuses
from tests.running import ROOT


@pytest.mark.parametrize(
    "comment",
    [
        "// QDiff: assert zero r",
        "// qdiff: ASSERT zero r",
        "//qdiff:assert zero r",
        "//\tqdiff : assert  zero r",
        "// qdiff assert zero r",
        "// qdiff assert r == 0",
        "// qdiff:: assert: zero r",
        "// qdiff; assert zero r",
        "// qdiff_assert(r == 0)",
        "// q-diff: assert zero r",
        "/// qdiff: assert zero r",
        "//! qdiff: assert zero r",
        "// qdiff\uff1aassert zero r",
        "//\u00a0qdiff:\u3000assert zero r",
        "/* qdiff: assert zero r */ x r;",
        "/** qdiff: assert zero r **/",
        "/*\n * qdiff: assert zero q\n * qdiff: assert zero r\n */",
    ],
)
def test_the_right_words_are_run(comment):
    assert statuses(f"x r; {comment}")[-1] == "differ"
    assert set(statuses(f"z r; {comment}")) == {"agree"}


@pytest.mark.parametrize(
    "comment",
    [
        "// qdiff: asert zero r",
        "// QDIFF: asserts zero r",
        "// qdiff assret r == 0",
        "// qdif: assert zero r",
        "// qdfif asert zero r",
        "// QDiff: zero r",
        "// QDiff: expect r == 0",
        "// qdiff expect r == 0",
        "// qdiff check zero r",
        "// qdiff ensure: r[0] != 1",
        "// qdiff:",
        "// assert zero r",
        "// // qdiff: assert zero r",
        "// qdiff: assert zero q // qdiff: assert zero r",
        "/* qdiff: assert q == 0\n && r == 0 */",
        "/* x r; // qdiff: assert zero r */",
        "pragma qdiff assert zero r",
        "// assert zero(r)",
        "// assert zero r (the ancilla is clean)",
        "// Assert r[0] == 0 since it was uncomputed",
        "// asert zero r",
        "// assert zeros R",
        "// check: qdiff: assert zero r",
        "// 1. qdiff: assert zero r",
        "// TODO qdiff assert zero r",
        "// Step 2: it's clean. qdiff: assert zero r",
        "// Step 2: assert zero r",
    ],
)
def test_a_near_miss_is_refused_at_its_line(comment):
    with pytest.raises(InvalidFile) as caught:
        statuses(f"{comment}\nx r;")
    assert caught.value.details[2] == 6 and "directive" in str(caught.value)


@pytest.mark.parametrize(
    "comment",
    [
        "// qdiff assert zero(r)",
        "// qdiff assert zero r  -- the ancilla is clean",
        "// qdiff assert zero R",
        "// qdiff assert zero undeclared",
        "// qdiff assert undeclared == 0",
        "// qdiff: assert q == 0\n//   and r == 0",
    ],
)
def test_a_claim_that_cannot_be_read_is_refused(comment):
    with pytest.raises(InvalidFile):
        statuses(f"x r; {comment}\n@zero q")


@pytest.mark.parametrize(
    "comment",
    [
        "// Found by qdiff: observable effects are small",
        "// Written for qdiff: see its manual",
        '// a line "qdiff: assert zero r" would fail',
        "// OFF: qdiff: assert zero r",
        "// Note: assert nothing here",
        "// qdiff found this circuit",
        "// qdiff measures r[0]",
        "// qdiff found r == 1 on some backends",
        "// qdiff asserts that r is zero",
        "// qdiff assertions follow",
        "// qdiff assert comments are below",
        "// qdiff gradient checks use this file",
        "// QDiff: a harness for SDKs",
        "// qdiff test a.qasm --inputs q",
        "// assert that r is zero",
        "// assert uniform superposition",
        "// we assert r == 0 below",
        "// diff: observable effects are small",
        "// write `// qdiff: assert zero r` here",
        "// off qdiff: assert zero r",
        "/* Checked with qdiff.\n Assert nothing. */",
    ],
)
def test_prose_stays_a_comment(comment):
    assert statuses(f"x r; {comment}\n@zero q") == ["agree"]


def test_the_annotation_of_a_library_operation_is_no_directive():
    listing = Listing.of_file(str(ROOT / "corpus/bugs/cirq-phasor-identity.qasm"))
    assert "@qdiff" in listing.text and not read_assertions(listing).claims


def test_observables_and_gradients_are_read_alike():
    def read(comments):
        return qasm.read_text(f"{HEADING}input float a;\nrx(a) r;\n{comments}", params={"a": 1})

    wanted = read("// qdiff: observable Z2\n// qdiff: gradient at a=0.5")
    found = read("/* QDiff: Observable Z2 */\n/// qdiff gradient at a=0.5")
    assert found.circuit.observables == wanted.circuit.observables != ()
    assert found.point == wanted.point and found.point
    for comment in ("// qdiff: observabel Z2", "// qdif: observable Z2", "// qdiff: grad at a=1"):
        with pytest.raises(qasm.QasmError, match="a directive begins") as caught:
            read(comment)
        assert caught.value.line == 8
    with pytest.raises(qasm.QasmError, match="needs an observable"):
        read("// qdiff: gradient at a=0.5")


def test_an_included_file_is_read_alike(tmp_path):
    def claims(included):
        (tmp_path / "b.inc").write_text(included)
        (tmp_path / "a.qasm").write_text(HEADING + 'include "b.inc";\n')
        return read_assertions(Listing.of_file(str(tmp_path / "a.qasm"))).claims

    assert [each.text for each in claims("/* QDIFF: assert zero r */")] == ["zero r"]
    for included in ("// qdif: assert zero r", "// qdiff: assert zero r\nOPENQASM 3.0;"):
        with pytest.raises(InvalidFile, match=r"b\.inc:1:"):
            claims(included)
