"""This module serves tiny wheels on 127.0.0.1, and hides every other index."""

import io
import json
import os
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from qdiff.envs import find_interpreter, list_environments
from qdiff.workers import Unavailable


def wheel(package, version, source="", requires=(), tag="py3-none-any"):
    """A file name and its bytes. The one module is what qdiff imports of that package."""
    stem = f"{package.replace('-', '_')}-{version}"
    module = {"cirq-core": "cirq.py", "ply": "ply/yacc.py"}.get(package, f"{package}.py")
    metadata = ["Metadata-Version: 2.1", f"Name: {package}", f"Version: {version}"]
    metadata += [f"Requires-Dist: {requirement}" for requirement in requires]
    files = {
        module: f"VERSION = {version!r}\n{source}",
        f"{stem}.dist-info/METADATA": "\n".join(metadata) + "\n",
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join(f"{name},,\n" for name in [*files, record])
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return f"{stem}-{tag}.whl", content.getvalue()


class Index(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/simple"
        self.pages, self.files = {}, {}
        self.authorization = None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def publish(self, package, version, day, yanked=False, **details):
        name, self.files[name] = wheel(package, version, **details)
        file = {"filename": name, "url": f"/files/{name}", "hashes": {}, "yanked": yanked}
        self.pages.setdefault(package, []).append(file | {"upload-time": f"{day}T12:00:00Z"})

    def stop(self):
        """The port stays ours, and hangs up on every caller."""
        self.verify_request = lambda *_: False


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rstrip("/").rpartition("/")[2]
        status, body = 200, self.server.files.get(name)
        if name in self.server.pages:
            page = {"meta": {"api-version": "1.1"}, "name": name, "files": self.server.pages[name]}
            body = json.dumps(page).encode()
        if body is None:
            status, body = 404, b""
        if self.server.authorization not in (None, self.headers["Authorization"]):
            status, body = 401, b""
        self.send_response(status)
        self.send_header("Content-Type", "application/vnd.pypi.simple.v1+json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(name="index")
def index_fixture(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("UV_", "PIP_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setattr("site.getsitepackages", list)  # so that no release counts as installed
    (tmp_path / "bin").mkdir()
    with Index() as index:
        variables = {
            "QDIFF_CACHE": tmp_path / "cache",
            "UV_CACHE_DIR": tmp_path / "uv-cache",
            "UV_DEFAULT_INDEX": index.url,
            "UV_HTTP_RETRIES": 0,
            "UV_PYTHON_INSTALL_DIR": tmp_path / "bin",
            "PATH": tmp_path / "bin",  # no other Python to fall back on
            "XDG_CONFIG_HOME": tmp_path / "config",
            "XDG_CONFIG_DIRS": tmp_path / "config",
            "PIP_CONFIG_FILE": os.devnull,
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        index.publish("ply", "3.0", "2020-01-01")
        index.publish("cirq-core", "1.3.0", "2021-01-01")
        index.publish("ply", "3.1", "2021-01-20")
        index.publish("cirq-core", "1.4.0", "2022-01-01")
        yield index
        index.shutdown()


def imported(release, progress=None):
    """The versions of Cirq and ply, as the environment's own Python sees them."""
    script = "import cirq, ply.yacc; print(cirq.VERSION, ply.yacc.VERSION)"
    python = find_interpreter("cirq", release, progress)
    return subprocess.check_output([python, "-I", "-c", script], text=True).strip()


def refusal(release):
    with pytest.raises(Unavailable) as caught:
        find_interpreter("cirq", release)
    assert list_environments() == []
    assert "\n" not in str(caught.value)
    return str(caught.value)
