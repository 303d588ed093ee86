"""A script holds the code that makes the user's circuit, and not its path."""

import subprocess
import sys

from qdiff.scripts.tidy import tidied
from qdiff.scripts.users_file import with_code_of


def script_for(path):
    return (
        f"import runpy\nimport sys\n\nsys.path.insert(0, {str(path.parent)!r})\n"
        f"names = runpy.run_path({str(path)!r})\nsize = 1\nprint(names['make'](), size)\n"
    )


def test_the_script_runs_without_the_file_and_keeps_its_names_apart(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        'size = 5\n\ndef make():\n    return size\n\nif __name__ == "__main__":\n    1 / 0\n'
    )
    script = tidied(with_code_of(str(path), "make", script_for(path)))
    path.unlink()
    assert str(tmp_path) not in script
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "5 1\n"


def test_a_file_with_a_class_is_still_read_since_the_fault_may_be_there(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("class Gate: ...\n\nmake = Gate\n")
    assert with_code_of(str(path), "make", script_for(path)) == script_for(path)


def test_a_file_as_windows_saves_it_is_copied_like_a_clean_one(tmp_path):
    path = tmp_path / "mine.py"
    path.write_bytes(b"\xef\xbb\xbfdef make():\r\n    return 5\r\n")
    assert "def make():\n    return 5\n" in with_code_of(str(path), "make", script_for(path))
