import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from mien import models
from mien.errors import SetupError

FETCH = """
import sys
from mien import SetupError, models
try:
    print(models.fetch("maker/thing", sys.argv[1]).read_text())
except SetupError as error:
    print(type(error).__name__, error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        self.send_response(200 if self.path.endswith("/a/model.bin") else 404)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", '"1234"')
        self.send_header("Content-Length", "7")
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"weights")

    def log_message(self, *args):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(hub, tmp_path):
    """Fetch in a new process, since the hub's library reads its settings on import."""

    def fetch(filename, **settings):
        env = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "MIEN_"))}
        env |= {"HF_HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        env |= {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1", **settings}
        command = [sys.executable, "-c", FETCH, filename]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        assert done.stderr == ""
        return done.stdout.strip()

    return fetch


def test_a_file_is_downloaded_quietly_and_only_once(hub, fetch):
    assert fetch("a/model.bin") == "weights"
    hub.asked.clear()
    assert fetch("a/model.bin") == "weights"
    assert hub.asked == []


def test_a_file_that_the_hub_lacks(fetch):
    assert fetch("other.bin").startswith("NoSuchModelError other.bin cannot be downloaded")


def test_offline_mode_is_named_and_asks_nothing(hub, fetch):
    assert "Unset HF_HUB_OFFLINE" in fetch("a/model.bin", HF_HUB_OFFLINE="1")
    assert hub.asked == []


def test_a_hub_that_does_not_answer_names_the_fix(hub, fetch):
    hub.shutdown()
    message = fetch("a/model.bin", HF_HUB_ETAG_TIMEOUT="1")
    assert "cannot be reached" in message
    assert "MIEN_MODELS to a folder that holds maker/thing/a/model.bin" in message


def test_the_users_folder_comes_before_any_revision_in_the_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("MIEN_MODELS", str(tmp_path / "own"))
    assert models.cached("maker/thing", "model.bin") is None
    for folder in ("hub/models--maker--thing/snapshots/old", "own/thing", "own/maker/thing"):
        file = tmp_path / folder / "model.bin"
        file.parent.mkdir(parents=True)
        file.touch()
        assert models.fetch("maker/thing", "model.bin") == file


def test_the_folder_for_derived_files(monkeypatch, tmp_path):
    monkeypatch.setenv("MIEN_CACHE", str(tmp_path / "new"))
    assert models.cache_dir() == tmp_path / "new"
    (tmp_path / "new" / "file").touch()
    monkeypatch.setenv("MIEN_CACHE", str(tmp_path / "new" / "file"))
    with pytest.raises(SetupError, match="Set MIEN_CACHE"):
        models.cache_dir()
