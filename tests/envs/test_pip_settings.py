"""The index of pip is used unless uv has one, and its password stays secret."""

import base64

import pytest

from qdiff.envs import list_releases
from qdiff.envs.installer import failure
from tests.envs.support import (
    imported,
    index_fixture,  # noqa: F401
    refusal,
)

pytestmark = pytest.mark.usefixtures("index")


def test_pips_index_is_used_and_its_password_is_never_shown_or_stored(index, tmp_path, monkeypatch):
    index.authorization = "Basic " + base64.b64encode(b"user:sesame").decode()
    settings = tmp_path / "pip.conf"
    settings.write_text(f"[global]\nindex_url = {index.url.replace('//', '//user:sesame@')}\n")
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(settings))
    monkeypatch.setenv("PIP_INDEX_URL", index.url.replace("//", "//user:mistyped@"))
    message = refusal("1.3.0")
    assert "refuses access" in message and "mistyped" not in message
    monkeypatch.delenv("PIP_INDEX_URL")
    assert imported("1.3.0") == "1.3.0 3.0"
    stored = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert not any(b"sesame" in path.read_bytes() for path in stored if not path.is_symlink())
    assert "sesame" not in str(failure("error: http://user:sesame@host/simple?token=sesame"))


def test_uvs_index_wins_over_pips(index, tmp_path, monkeypatch):
    (tmp_path / "uv.toml").write_text(f'[[index]]\nurl = "{index.url}"\ndefault = true\n')
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv("UV_CONFIG_FILE", str(tmp_path / "uv.toml"))
    monkeypatch.setenv("PIP_INDEX_URL", tmp_path.as_uri())
    assert list_releases("cirq") == ["1.3.0", "1.4.0"]
