"""E-utilities as far as fetching needs them, on the loopback interface."""

import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest

from abbrev_core.formats.literature import eutils
from tests.formats import samples


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.requests.append({"path": self.path, "at": time.monotonic(), **form})
        scripted = self.server.script.pop(0) if self.server.script else None
        status, body = scripted or (200, self._answer(form))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def _answer(self, form):
        if "term" in form:
            ids = "".join(f"<Id>{pmid}</Id>" for pmid in self.server.matches[: int(form["retmax"])])
            count = len(self.server.matches)
            return f"<eSearchResult><Count>{count}</Count><IdList>{ids}</IdList></eSearchResult>"
        return samples.pubmed_xml([p for p in samples.PAPERS if p[0] in form["id"].split(",")])

    def log_message(self, *_):
        pass


@pytest.fixture(name="server")
def pubmed_server(monkeypatch):
    """Its `script` lists the next replies, as status and body; None is an ordinary one."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.script, server.matches = [], [], samples.PMIDS
        server.url = f"http://127.0.0.1:{server.server_port}/eutils"
        monkeypatch.setenv("ABBREV_PUBMED_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("NCBI_API_KEY", raising=False)
        monkeypatch.setattr(eutils, "RETRY_SECONDS", (0.01, 0.25))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
