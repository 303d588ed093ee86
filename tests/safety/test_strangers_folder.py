"""A stranger's circuit and folder get nothing out of qdiff, and nothing into an SDK."""

import pytest

from tests.running import BELL, HEADER

pytestmark = pytest.mark.own_process

SECRET = "hunter2"


@pytest.mark.parametrize("header", [HEADER, "OPENQASM 3.0;\n", ""])
@pytest.mark.parametrize("name", ["credentials", "link.inc"])
def test_an_error_does_not_quote_an_included_file_of_another_kind(qdiff, header, name):
    qdiff.write("credentials", f"{SECRET} = {SECRET};\n")
    (qdiff.folder / "link.inc").symlink_to("credentials")
    path = qdiff.write("a.qasm", f'{header}include "{name}";\n')
    ran = qdiff(path, "--json", "r.json")
    assert (ran.returncode, ran.stderr.startswith(f"{name}:1:")) == (2, True)
    assert SECRET not in ran.stdout + ran.stderr + (qdiff.folder / "r.json").read_text()


def test_an_error_quotes_an_included_circuit(qdiff):
    qdiff.write("gates.inc", "mistaken q;\n")
    assert "mistaken q;" in qdiff(qdiff.write("a.qasm", f'{HEADER}include "gates.inc";')).stderr


def test_an_sdk_reads_no_settings_from_the_current_folder(qdiff):
    (qdiff.folder / "matplotlibrc").write_bytes(b"\xff\xfe")  # which Cirq could not load with
    assert qdiff(qdiff.write("a.qasm", BELL), "-b", "cirq").returncode == 0
