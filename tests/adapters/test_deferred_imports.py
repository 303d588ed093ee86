import builtins
import importlib
import sys
import traceback

import pytest

from qdiff_adapters.deferred_imports import deferring

DEFERRED = ["charts", "charts.pie", "charts.pie.cut", "charts.Count"]
FILES = {
    "charts/__init__.py": "SIZE, Count = 3, int",
    "charts/pie.py": "PIECES = 8\ndef cut(pieces): return 1 / pieces",
    "stranger.py": "import charts",
}


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    """Imports a package `kit` of this text, whose imports of `charts` are deferred."""

    def load(text):
        (tmp_path / "charts").mkdir()
        for name, content in {**FILES, "kit.py": text}.items():
            (tmp_path / name).write_text(content)
        monkeypatch.syspath_prepend(tmp_path)
        with deferring("kit", DEFERRED):
            return importlib.import_module("kit")

    before = builtins.__import__
    yield load
    assert builtins.__import__ is before
    for name in ("kit", "stranger", "charts", "charts.pie"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("statement", "use", "value"),
    [
        ("import charts", "charts.SIZE", 3),
        ("import charts.pie", "charts.pie.PIECES", 8),
        ("import charts.pie as pie", "pie.cut(2)", 0.5),
        ("from charts import pie", "pie.PIECES", 8),
        ("from charts.pie import cut", "cut(pieces=4)", 0.25),
        ("from charts import Count", "isinstance(1, Count), isinstance('', Count)", (True, False)),
    ],
)
def test_a_library_is_imported_at_its_first_use(loaded, statement, use, value):
    kit = loaded(f"{statement}\ndef use(): return {use}")
    assert "charts" not in sys.modules
    assert kit.use() == value


@pytest.mark.parametrize(
    "text", ["from charts.pie import cut, PIECES", "from stranger import charts"]
)
def test_other_names_and_other_importers_get_the_real_thing(loaded, text):
    assert "_StandIn" not in repr(vars(loaded(text)))
    assert "charts" in sys.modules


def test_an_error_passes_through_no_frame_of_ours(loaded):
    with pytest.raises(ZeroDivisionError) as caught:
        loaded("from charts.pie import cut").cut(0)
    assert [frame.name for frame in traceback.extract_tb(caught.tb)[1:]] == ["cut"]
