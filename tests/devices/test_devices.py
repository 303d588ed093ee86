import importlib.util
import shutil

import pytest

from tests.devices import factories
from tests.running import program

SDKS = {"noisy_cirq": "cirq", "cirq_grid": "cirq", "mixed": "pennylane", "pyqvm": "pyquil"}
# Not symmetric, and with a gate between qubits that are not neighbours.
SHALLOW = program("ry(1) q[0]; cx q[0], q[2]; x q[1]; x q[2]; measure q -> c;")


@pytest.fixture
def lab(qdiff):
    def configure(*names, more=""):
        tables = (
            f'[backends.{name}]\nsdk = "{SDKS.get(name, "qiskit")}"\n'
            f'factory = "factories:{name}"\n{more}\n'
            for name in names
        )
        qdiff.write("qdiff.toml", "".join(tables))
        backends = (word for name in names for word in ("-b", name))
        return [qdiff.write("a.qasm", SHALLOW), *backends, "--config", "qdiff.toml"]

    shutil.copy(factories.__file__, qdiff.folder)
    return configure


def results(report, circuit=0):
    return report["circuits"][circuit]["results"]


def test_sound_devices_of_every_sdk_agree_within_their_noise(qdiff, lab):
    found = results(qdiff.json(*lab("generic", "noisy_cirq", "mixed", "pyqvm")))
    assert [(each["status"], each["message"]) for each in found] == [("agree", "")] * 4
    assert all(0.01 < each["distance"] < each["tolerance"] < 0.5 for each in found[:3])


@pytest.mark.skipif(
    not importlib.util.find_spec("qiskit_ibm_runtime"), reason="the extra `ibm` is not installed"
)
def test_a_fake_ibm_device_is_local_and_agrees(qdiff, lab):
    (result,) = results(qdiff.json(*lab("ibm")))
    assert (result["status"], result["device"]["remote"]) == ("agree", False)


def test_cirq_compiles_for_the_device_that_a_sampler_names(qdiff, lab):
    (result,) = results(qdiff.json(*lab("cirq_grid", more="local = true")))
    assert (result["status"], result["device"]["two_qubit_gates"]) == ("agree", 2)


def test_a_fault_is_found_and_a_deep_circuit_is_not_run(qdiff, lab):
    qdiff.write("deep.qasm", program("cx q[0], q[1]; ry(1) q[1]; cx q[1], q[2]; t q[2];" * 150))
    report = qdiff.json(*lab("flipping", more="local = true"), "deep.qasm")
    (wrong,), (deep,) = results(report), results(report, 1)
    assert (wrong["status"], wrong["stage"]) == ("differ", "simulate")
    assert [each["confirmed"] for each in report["findings"]] == [True]
    assert (deep["status"], deep["device"]["shots_spent"]) == ("inconclusive", 0)
    assert report["stats"]["shots_saved"] == 4096


def test_the_tolerance_overrides_the_bound(qdiff, lab):
    assert results(qdiff.json(*lab("generic"), "--tolerance", 0.001))[0]["status"] == "differ"


def test_without_a_reference_the_variants_name_the_outlier(qdiff, lab):
    options = "--variants", 5, "--no-reference"
    found = results(qdiff.json(*lab("flipping_once", more="local = true"), *options))
    assert [index for index, each in enumerate(found) if "outlier" in each["message"]] == [2]


def test_nothing_remote_is_submitted_without_the_flag_and_a_budget(qdiff, lab):
    arguments, bill = lab("elsewhere"), qdiff.folder / "bill.txt"
    refused = qdiff(*arguments, "--submit")
    assert refused.returncode == 2
    assert "--shot-budget" in refused.stderr
    planned = qdiff(*arguments, "--dry-run", "--variants", 2, "--shots", 100)
    assert planned.returncode == 0
    assert "Would submit 3 jobs, 300 shots" in planned.stdout
    assert not bill.exists()
    options = "--variants", 2, "--shots", 500, "--submit", "--shot-budget", 1200
    found = results(qdiff.json(*arguments, *options))
    assert [each["status"] for each in found] == ["agree", "agree", "limit"]
    assert bill.read_text().split() == ["500", "500"]


def test_a_factory_runs_only_when_it_is_named(qdiff, lab):
    lab("locked_out")
    assert qdiff("a.qasm", "-b", "toy").returncode == qdiff("backends", "-b", "toy").returncode == 0
    fuzzed = qdiff("fuzz", "-b", "locked_out", "--config", "qdiff.toml")
    assert "only diff, regress and test" in fuzzed.stderr
    with (qdiff.folder / "qdiff.toml").open("a") as stream:
        stream.write('[defaults]\nbackends = ["locked_out"]')
    assert "only when -b names it" in qdiff("a.qasm").stderr
    assert not (qdiff.folder / "ran.txt").exists()


@pytest.mark.parametrize(
    ("name", "said"), [("locked_out", "ValueError"), ("refusing", "Permission")]
)
def test_a_credential_in_an_error_reaches_no_report(qdiff, lab, name, said):
    ran = qdiff(*lab(name), "--submit", "--shot-budget", 10_000, "--json", "-")
    assert ran.returncode == 2
    assert said in ran.stdout + ran.stderr
    assert factories.TOKEN not in ran.stdout + ran.stderr
