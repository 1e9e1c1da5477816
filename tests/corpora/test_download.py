import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from colingua.corpora import download as module
from colingua.corpora.download import download
from colingua.errors import InputError

CONTENT, PATH = b"scores" * 100, "owner/repo/commit/raw data.xlsx"
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def server(monkeypatch):
    """Plays `replies` in turn, each a status and the bytes sent of a promised 600."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.paths.append(self.path)
            status, body = httpd.replies.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.paths = []
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("COLINGUA_MIRROR", f"http://user:secret@127.0.0.1:{httpd.server_port}/")
        yield httpd
        httpd.shutdown()


def test_retries_a_busy_server_a_cut_transfer_and_wrong_bytes(server, tmp_path):
    server.replies = [(503, b""), (200, CONTENT[:9]), (200, CONTENT[::-1]), (200, CONTENT)]
    for _ in range(2):  # the second call finds the file and asks for nothing
        download(PATH, SHA256, tmp_path / "file", pause=0)
    assert (tmp_path / "file").read_bytes() == CONTENT
    assert server.paths == ["/owner/repo/commit/raw%20data.xlsx"] * 4


@pytest.mark.parametrize(
    ("replies", "message"), [([(200, CONTENT[::-1])] * 4, "SHA-256"), ([(404, b"")], "404")]
)
def test_a_failure_leaves_no_file_and_shows_no_password(server, tmp_path, replies, message):
    server.replies = replies
    with pytest.raises(InputError, match=message) as raised:
        download(PATH, SHA256, tmp_path / "file", pause=0)
    assert "secret" not in str(raised.value)
    assert not server.replies
    assert not list(tmp_path.iterdir())


def test_no_network_is_reported_without_retrying(tmp_path, monkeypatch):
    monkeypatch.delenv("COLINGUA_MIRROR", raising=False)
    monkeypatch.setattr(module.time, "sleep", lambda _: pytest.fail("it retried"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr(module, "GITHUB", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(InputError, match="Connect to the network, or set COLINGUA_MIRROR"):
            download(PATH, SHA256, tmp_path / "file")


def test_a_folder_serves_as_mirror_and_mends_a_corrupt_file(tmp_path, monkeypatch):
    monkeypatch.setenv("COLINGUA_MIRROR", str(tmp_path))
    (tmp_path / "file").write_text("corrupt")
    with pytest.raises(InputError, match="lacks"):
        download(PATH, SHA256, tmp_path / "file")
    (tmp_path / PATH).parent.mkdir(parents=True)
    (tmp_path / PATH).write_bytes(CONTENT)
    download(PATH, SHA256, tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == CONTENT
