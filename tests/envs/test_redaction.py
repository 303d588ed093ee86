"""No secret of an index reaches a message, whatever uv says of it."""

import pytest

from qdiff.envs import find_interpreter
from qdiff.envs.redaction import redacted
from qdiff.workers import Unavailable
from tests.envs.support import index_fixture  # noqa: F401


@pytest.mark.parametrize("variable", ["UV_DEFAULT_INDEX", "UV_FIND_LINKS", "PIP_INDEX_URL"])
@pytest.mark.parametrize("trouble", ["refuses", "hangs up"])
@pytest.mark.parametrize(
    "address",
    [
        "http://sesame@{host}/simple",
        "http://{host}/t/sesame/simple",
        "http://{host}/simple?sesame",
        "http://{host}/" + "long-" * 60 + "sesame/simple",
        "http://{host}/a(b)'c,sesame/simple",
        "{host}/sesame/simple",
    ],
    ids=["user", "path", "query", "long", "punctuated", "no scheme"],
)
def test_what_uv_says_of_an_index_holds_no_token(index, monkeypatch, variable, trouble, address):
    index.authorization = "something else"
    if trouble == "hangs up":
        index.stop()
    if variable == "PIP_INDEX_URL":
        monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    monkeypatch.setenv(variable, address.format(host=f"127.0.0.1:{index.server_port}"))
    told = []
    with pytest.raises(Unavailable) as caught:
        find_interpreter("cirq", "1.3.0", told.append)
    assert "sesame" not in " ".join([str(caught.value), *told])


@pytest.mark.parametrize(
    "line", ['index-url = "http:/u:sesame@127.0.0.1" x', 'index-url = "127.0.0.1/sesame/simple"']
)
def test_nor_does_what_it_says_of_a_mistyped_uv_toml(index, tmp_path, monkeypatch, line):
    (tmp_path / "uv.toml").write_text(line)
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv("UV_CONFIG_FILE", str(tmp_path / "uv.toml"))
    with pytest.raises(Unavailable) as caught:
        find_interpreter("cirq", "1.3.0")
    assert "sesame" not in str(caught.value)


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("fetch `https://u:p@host:8/t/secret/x/`.", "fetch `https://host:8/…`."),
        ("for url (https://host?key=secret)", "for url (https://host/…)"),
        ("http://[::1]:80/secret, http://host", "http://[::1]:80/…, http://host"),
        ("https://user:p@ss@host/simple", "https://host/…"),
        ("https://secret/more@host/simple", "https://…"),
        ("https://host/simple?key=a@secret", "https://…"),
        ("https://user:secret", "https://…"),
    ],
)
def test_the_host_is_still_named_where_it_is_beyond_doubt(said, shown):
    assert redacted(said, {}) == shown
