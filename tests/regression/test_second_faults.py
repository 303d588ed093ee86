"""A failure that was there before hides no other."""

import pytest

from qdiff.commands.regress.baseline import read_baseline
from tests.regression.toy_releases import release_fixture  # noqa: F401
from tests.running import program


@pytest.mark.parametrize(("more", "status"), [("", 0), (",ry_sign", 1)])
def test_a_baseline_shows_a_second_fault_in_the_same_cell(qdiff, more, status):
    path = qdiff.write("a.qasm", program("h q[0]; t q[0]; rx(1) q[0]; h q[1]; ry(1) q[1];", 2))
    command = "regress", path, "-b", "toy", "--no-deep", "--baseline", "b.toml"
    assert qdiff(*command, "--update-baseline", faults="t_conjugated").returncode == 0
    report = qdiff.json(*command, "--seed", 7, faults=f"t_conjugated{more}")
    assert report["exit_status"] == status
    assert any("ry" in each["features"] for each in report["findings"]) == bool(status)


def test_an_accepted_crash_or_wrong_sample_hides_no_second_fault(qdiff):
    crash = qdiff.write("a.qasm", program("h q[1]; cswap q[0], q[1], q[2]; ry(1) q[1];"))
    shots = qdiff.write("b.qasm", program("h q[0]; t q[0]; rx(1) q[0]; h q[1]; ry(1) q[1];"))
    command = "regress", crash, shots, "-b", "toy", "--no-deep", "--mode", "sampled"
    command, old = (*command, "--baseline", "b.toml"), "crash_on_cswap,t_conjugated"
    assert qdiff(*command, "--update-baseline", faults=old).returncode == 0
    stored = read_baseline(qdiff.folder / "b.toml")
    assert (stored.fingerprints[crash], stored.culprits[crash]) == (
        {"toy": "IndexError"},
        {"toy": ["cswap"]},
    )
    assert qdiff(*command, "--seed", 7, faults=old).returncode == 0
    report = qdiff.json(*command, faults=f"{old},ry_sign")
    assert [each["is_worse"] for each in report["changes"]] == [True, True]
    assert all("ry" in each["features"] for each in report["findings"])


def test_where_both_fail_only_a_further_fault_is_a_regression(qdiff, release):
    old = release("old", "t_conjugated,sx_conjugated,crash_on_cswap")
    new = release("new", "t_conjugated,ry_sign,crash_on_cswap")
    bodies = {
        "second": "h q[0]; t q[0]; rx(1) q[0]; h q[1]; ry(1) q[1];",
        "behind": "h q[1]; cswap q[0], q[1], q[2]; ry(1) q[1];",
        "mended": "h q[0]; t q[0]; rx(1) q[0]; sx q[1];",
        "crash": "h q[1]; cswap q[0], q[1], q[2];",
    }
    files = [qdiff.write(f"{name}.qasm", program(body)) for name, body in bodies.items()]
    report = qdiff.json("releases", "toy", old, new, *files, "--no-deep")
    assert [each["kind"] for each in report["changes"]] == ["regression"] * 2 + ["unchanged"] * 2
    assert [("ry" in e["features"], e["confirmed"]) for e in report["findings"]] == [(True, True)]
    assert report["exit_status"] == 1


def test_an_accepted_hang_hides_no_second_fault(shell, monkeypatch):
    shell.write(**{"a.qasm": program("ry(1) q[0]; cz q[0], q[1];")})
    command = "regress a.qasm -b toy --no-deep -j 1 --timeout 0.3 --mode exact --baseline b.toml"
    monkeypatch.setenv("TOY_FAULTS", "hang_on_cz")
    assert shell(f"{command} --update-baseline") == 0
    assert read_baseline(shell.folder / "b.toml").culprits == {"a.qasm": {"toy": ["cz"]}}
    monkeypatch.setenv("TOY_FAULTS", "hang_on_cz,ry_sign")
    assert ["ry" in each["features"] for each in shell.json(command)["findings"]] == [True]
    assert shell.status == 1


def test_an_accepted_broken_law_hides_no_second_fault(shell, monkeypatch):
    shell.write(**{"a.qasm": program("ry(1) q[0]; rx(1) q[0]; ccx q[1], q[0], q[2];")})
    command = "regress a.qasm -b toy --mode exact -j 1 --baseline b.toml"
    monkeypatch.setenv("TOY_FAULTS", "inverse_keeps_order")
    assert shell(f"{command} --update-baseline") == 0
    assert shell(f"{command} --seed 7") == 0
    monkeypatch.setenv("TOY_FAULTS", "inverse_keeps_order,inverse_skips_ccx")
    changes = shell.json(command)["changes"]
    assert "toy (laws)" in {each["backend"] for each in changes if each["is_worse"]}


NEGATES = """
    import os, pyquil.simulation as simulation
    kind = simulation.NumpyWavefunctionSimulator
    def faulty(self, operator, real=kind.expectation):
        letters = os.environ["NEGATED"]
        signs = [(-1) ** sum(e in letters for _, e in term) for term in operator.terms]
        return real(self, type(operator)([s * t for s, t in zip(signs, operator.terms)]))
    kind.expectation = faulty
"""


def test_an_accepted_wrong_value_hides_no_second_fault(shell, monkeypatch, python_with):
    shell.write(**{"a.qasm": program("rx(1) q[0]; ry(0.2) q[1];", 2)})
    route = f"pyquil@{python_with(NEGATES)}"
    command = f"regress a.qasm -b {route} --no-deep --mode exact -j 1 --baseline b.toml"
    command += " --observable Y0 --observable X1"
    monkeypatch.setenv("NEGATED", "Y")
    assert shell(f"{command} --update-baseline") == 0
    assert shell(f"{command} --seed 7") == 0
    monkeypatch.setenv("NEGATED", "XY")
    assert shell(command) == 1
