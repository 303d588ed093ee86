import codecs

import pytest

from qdiff.qasm import QasmError, QasmUnsupportedError, read_bytes, read_file, read_text
from qdiff_adapters.circuit import Gate
from tests.qasm.support import QASM2, QASM3, refusal

BODY = "// café\nqreg q[2];\ncreg c[2];\nry(pi/3) q[0];\ncx q[0], q[1];\nmeasure q -> c;\n"
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "no final newline": lambda text: text.rstrip().encode(),
    "no version": lambda text: text.partition(";")[2].encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "form feeds": lambda text: text.replace(";", ";\f").encode(),
    "vertical tabs": lambda text: text.replace(" ", "\v").encode(),
    "narrow spaces": lambda text: text.replace(" ", "\u202f").encode(),
    "U+2028": lambda text: text.replace("\n", "\u2028").encode(),
    "U+2029": lambda text: text.replace("\n", "\u2029").encode(),
    "U+0085": lambda text: text.replace("\n", "\x85").encode(),
    "Ctrl-Z": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.parametrize("header", [QASM2, QASM3], ids=["2", "3"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_how_a_file_was_saved_changes_nothing(header, way):
    clean, saved = read_text(header + BODY), read_bytes(SAVED_AS[way](header + BODY), "a.qasm")
    assert (saved.circuit, saved.version, saved.notes) == (clean.circuit, clean.version, ())
    if way != "no version":  # this is the text that importers are given
        assert read_text(saved.text, strict=True).circuit == clean.circuit
    error = refusal(read_bytes, SAVED_AS[way](header + BODY + "h r;"), name="a.qasm")
    assert (error.line, error.column) == (8, 3)


def test_a_latin_1_comment_does_not_garble_utf_8_elsewhere():
    data = QASM3.encode() + "// café\n".encode("latin-1") + "qubit q; rx(π) q;".encode()
    assert read_bytes(data, "a.qasm").circuit == read_text(QASM3 + "qubit q; rx(pi) q;").circuit


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b" \n// only a comment\n", "only comments"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"openqasm 2.0;", "capitals"),
        (b"OPENQASM;", "expected a version"),
        (b"OPENQASM 2.0\nqreg q[1];", "expected ';'"),
    ],
)
def test_a_file_that_is_not_a_program_is_refused(data, words):
    error = refusal(read_bytes, data, name="a.qasm")
    assert words in error.message
    assert error.file == "a.qasm"


@pytest.mark.parametrize(
    ("text", "words", "place"),
    [
        ("// Bell " + (QASM2 + BODY).replace("\n", " "), "line ends may have been lost", (1, 1)),
        ((QASM3 + BODY).replace("\n", ""), "line ends may have been lost", (1, 38)),
        ("\n /* Bell\n" + QASM2 + BODY, "never closed", (2, 2)),
        ("// a\n// b\u2028" + (QASM2 + BODY).replace("\n", "\u2028"), "U+2028", (2, 1)),
        ("\n/* Bell\n" + QASM2 + BODY + "*/", "only comments", (2, 1)),
    ],
)
def test_a_program_that_is_lost_in_a_comment_is_told_so(text, words, place):
    error = refusal(read_text, text)
    assert words in error.message
    assert (error.line, error.column) == place


@pytest.mark.parametrize("end", ["\u2028", " "])
def test_a_comment_that_may_have_taken_in_some_code_is_noted(end):
    head = QASM2 if end != " " else QASM2.strip()
    program = read_text(f"{head}qreg q[1]; // flip{end}x q;{end}h q;")
    assert program.circuit.body == ()
    assert "seems to take in code" in program.notes[0]


@pytest.mark.parametrize("head", [QASM2, QASM2.strip()])
def test_an_ellipsis_of_windows_does_not_end_a_comment(head):
    program = read_bytes(f"{head}qreg q[1]; // not… x q;".encode("cp1252"), "a.qasm")
    assert (program.circuit.body, program.notes) == ((), ())


def test_a_later_version_is_unsupported():
    assert "'4.0'" in refusal(read_text, "OPENQASM 4.0;", QasmUnsupportedError).message


def test_a_path_that_cannot_be_read_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "absent.qasm"):
        assert str(refusal(read_file, path)).startswith(f"{path}: cannot read the file")


@pytest.mark.parametrize(
    ("text", "version", "is_noted"),
    [
        ("qreg q[1]; rx(pi/2) q;", 2, False),
        ("qreg q[1]; rx(pi*1/2) q;", 2, False),
        ("qreg q[1]; rx(1/2) q;", 2, True),
        ("qreg q[1]; rx((1 + 2) / 2) q;", 2, True),
        ("qreg q[1]; rx(2^3) q;", 2, True),
        ("qubit q; rx(1/2) q;", 3, False),
    ],
)
def test_a_guessed_version_is_noted_where_it_matters(text, version, is_noted):
    program = read_text(text)
    assert (program.version, bool(program.notes)) == (version, is_noted)


def test_without_a_version_the_error_is_that_of_the_reading_that_gets_further():
    assert refusal(read_text, "qubit q;\nh q;\nh r;").line == 3
    assert refusal(read_text, "opaque g a;\nqreg q[1];\nh r;").line == 3


def test_the_excerpt_has_a_caret_under_the_place():
    error = refusal(read_text, QASM2 + "\th r; // \x1b[31m", name="a.qasm")
    assert str(error) == "a.qasm:2:4: register 'r' is not declared"
    assert error.excerpt() == " h r; // ?[31m\n   ^"


def test_the_excerpt_of_a_long_line_is_cut_around_the_place():
    line = "qreg q[1]; " + "x q; " * 500 + "h r; " + "x q; " * 500
    shown, caret = refusal(read_text, QASM2 + line).excerpt().split("\n")
    assert len(shown) < 110
    assert shown[len(caret) - 1] == "r"


def save(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder / "main.qasm"


@pytest.mark.parametrize("header", [QASM2, QASM3], ids=["2", "3"])
class TestIncludes:
    def test_they_are_found_beside_the_including_file_and_inlined(self, header, tmp_path):
        files = {
            "main.qasm": header + '// include "no.inc";\nqreg q[1]; include "lib/a.inc"; z q;',
            "lib/a.inc": header + 'x q; include "b.inc";',
            "lib/b.inc": "y q; // and no newline",
        }
        program = read_file(save(tmp_path, files))
        assert program.circuit.body == tuple(Gate(name, (0,)) for name in "xyz")
        assert read_text(program.text).circuit == program.circuit

    def test_an_error_is_placed_in_its_own_file(self, header, tmp_path):
        main = header + 'include "a.inc";\nh r;'
        for included, place in (("\n\n\nh s;", ("a.inc", 4)), ("\n\n\n", ("main.qasm", 3))):
            error = refusal(read_file, save(tmp_path, {"main.qasm": main, "a.inc": included}))
            assert (error.file, error.line) == (str(tmp_path / place[0]), place[1])

    def test_a_cycle_is_refused_where_it_closes(self, header, tmp_path):
        files = {"main.qasm": header + 'include "a.inc";', "a.inc": '\n\ninclude "./main.qasm";'}
        error = refusal(read_file, save(tmp_path, files))
        assert "cycle" in error.message
        assert (error.file, error.line) == (str(tmp_path / "a.inc"), 3)

    def test_a_missing_one_is_named(self, header, tmp_path):
        error = refusal(read_file, save(tmp_path, {"main.qasm": header + 'include "a.inc";'}))
        assert (error.message, error.line) == ("cannot include 'a.inc': there is no such file", 2)

    def test_ones_that_double_are_refused(self, header, tmp_path):
        files = {f"{n}.inc": f'include "{n + 1}.inc";' * 2 for n in range(40)}
        files |= {"40.inc": "", "main.qasm": header + 'include "0.inc";'}
        with pytest.raises(QasmError, match="1,000 includes"):
            read_file(save(tmp_path, files))
