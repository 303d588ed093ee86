"""A run answers for all that it owes the user, and for nothing else."""

import os

from tests.running import BELL, ROOT, program

OBSERVED = program("h q[0]; t q[0]; h q[0];\n// qdiff: observable Z0", 1)
SKIPS_T = {
    "PYTHONPATH": f"{ROOT}/tests/planted/real{os.pathsep}{os.environ['PYTHONPATH']}",
    "REAL_FAULT": "NumPy simulator skips T",
}


def test_a_failure_on_a_circuit_with_an_observable_can_be_accepted(qdiff):
    command = "regress", qdiff.write("a.qasm", OBSERVED), "-b", "pyquil", "--no-deep"
    assert qdiff(*command, env=SKIPS_T).returncode == 1
    for more in (["--update-baseline"], []):
        assert qdiff(*command, "--baseline", "b.toml", *more, env=SKIPS_T).returncode == 0


def test_every_seed_file_runs_however_small_the_count(qdiff):
    paths = qdiff.write("a.qasm", BELL), qdiff.write("b.qasm", program("x q;"))
    report = qdiff.json("fuzz", *paths, "-b", "toy", "--no-deep", "--count", 2, "--shard", "2/2")
    assert (report["exit_status"], report["stats"]["circuits"]) == (0, 2)


def test_a_shard_answers_for_its_files_and_not_for_the_routes(qdiff):
    dynamic = program("h q[0]; measure q[0] -> c[0]; if (c == 1) x q[1]; reset q[0];")
    paths = qdiff.write("a.qasm", dynamic), qdiff.write("b.qasm", dynamic)

    def unjudged(*options):
        return qdiff.json("regress", *paths, "-b", "toy+qasm2", *options)["unjudged"]

    assert unjudged("-b", "toy") == ["the backend toy+qasm2"]
    assert unjudged("-b", "toy", "--shard", "2/2") == []
    assert unjudged("--shard", "2/2") == ["b.qasm"]
