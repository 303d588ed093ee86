"""The terminal shows a difference in plain text."""

from tests.running import program

TOY = ("-b", "toy")


def test_a_difference_is_shown_beside_the_reference(qdiff):
    ran = qdiff(qdiff.write("a.qasm", program("x q[0];")), *TOY, faults="reversed_bits")
    assert ran.returncode == 1
    rows = [line.split() for line in ran.stdout.splitlines()]
    assert ["001", "1", "#" * 16, "0"] in rows
    assert ["100", "0", "1", "#" * 16] in rows
    assert "\x1b" not in ran.stdout
