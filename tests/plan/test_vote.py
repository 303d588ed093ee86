"""Without a reference, routes are compared with each other."""

from tests.running import program

TOY = ("-b", "toy")


def test_without_a_reference_many_routes_do_not_outvote_another_sdk(qdiff):
    options = qdiff.write("a.qasm", program("ry(1) q[0];")), "--no-reference", *TOY
    report = qdiff.json(*options, "-b", "toy+optimise", "-b", "pyquil", faults="ry_sign")
    assert all("either may be wrong" in r["message"] for r in report["circuits"][0]["results"])
    assert qdiff(*options, "-b", "pyquil").returncode == 0
    assert qdiff(*options, "--variants", 2).returncode == 2
