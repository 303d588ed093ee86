"""An invalid or endless circuit is located, and reaches no SDK."""

from tests.running import program

TOY = ("-b", "toy")


def test_an_invalid_file_is_located_and_the_others_still_run(qdiff):
    qdiff.write("bad.qasm", program("h q[7];"))
    qdiff.write("wrong.qasm", program("x q[0];"))
    alone = qdiff("bad.qasm")
    assert (alone.returncode, alone.stdout) == (2, "")
    assert alone.stderr.startswith("bad.qasm:5:")
    assert alone.stderr.splitlines()[1:2] == ["h q[7];"]
    report = qdiff.json("bad.qasm", "gone.qasm", "wrong.qasm", *TOY, faults="reversed_bits")
    assert [each["verdict"] for each in report["circuits"]] == ["invalid", "invalid", "differ"]
    assert (report["circuits"][0]["error"]["line"], report["exit_status"]) == (5, 1)


def test_a_loop_that_never_ends_reaches_no_sdk(qdiff):
    text = 'OPENQASM 3;\ninclude "stdgates.inc";\nqubit[20] q; bit c; h q;\nwhile (!c) rx(1) q;'
    (circuit,) = qdiff.json(qdiff.write("a.qasm", text), *TOY)["circuits"]
    assert (circuit["verdict"], circuit["error"]["line"]) == ("invalid", 4)
