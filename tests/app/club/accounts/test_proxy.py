"""The manual's Caddyfile, run by a real Caddy with a certificate of its own."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import pytest
import urllib3

from rig.servers import ROOT, free_port, wait_until
from tests.helpers.client import together

# Nothing but this test's own port: no admin socket, no redirect on port 80, no authority on the internet.
LOCAL = (
    "admin off\n\tlocal_certs\n\tskip_install_trust\n\tauto_https disable_redirects\n\tdefault_bind 127.0.0.1"
)


class Proxy:
    def __init__(self, port, authority):
        self.port, self.tls = port, ssl.create_default_context(cafile=authority)
        self.tls.verify_flags &= ~ssl.VERIFY_X509_STRICT

    def request(self, method, path, player=None, source="127.0.0.1", headers=(), **options):
        headers = dict(headers) | ({"Authorization": f"Bearer {player.token}"} if player else {})
        pool = urllib3.HTTPSConnectionPool(
            "127.0.0.1",
            self.port,
            ssl_context=self.tls,
            source_address=(source, 0),
            retries=False,
            timeout=60,
        )
        return pool.request(method, path, headers=headers, **options)


@pytest.fixture(scope="module")
def proxy(running_club, tmp_path_factory):
    if not shutil.which("caddy"):
        pytest.skip("The proxy's test needs Caddy on the PATH.")
    folder, port = tmp_path_factory.mktemp("caddy"), free_port()
    manual = re.search(r"```caddyfile\n(.*?)```", (ROOT / "docs/proxy.md").read_text(), re.DOTALL)[1]
    for theirs, ours in (
        ("{\n\tservers", f"{{\n\t{LOCAL}\n\tservers"),
        ("games.example.org", f"https://127.0.0.1:{port}"),
        ("127.0.0.1:8000", f"127.0.0.1:{running_club.port}"),
        ("read_body 2m", "read_body 3s"),
    ):
        assert theirs in manual
        manual = manual.replace(theirs, ours)
    (folder / "Caddyfile").write_text(manual)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command, log = ["caddy", "run", "--config", "Caddyfile"], folder / "caddy.log"
    with log.open("w") as output:
        caddy = subprocess.Popen(command, cwd=folder, env={"PATH": os.environ["PATH"], **home}, stderr=output)

    def ready():
        assert caddy.poll() is None, log.read_text()
        with suppress(OSError, urllib3.exceptions.HTTPError):
            found = Proxy(port, folder / "caddy/pki/authorities/local/root.crt")
            return found.request("GET", "/healthz").status == 200 and found

    try:
        yield wait_until(ready, "Caddy to start")
    finally:
        caddy.kill()
        caddy.wait()


def test_a_stream_brings_a_move_through_tls_and_outlives_an_upload_that_stalled(proxy, club):
    ada, bo = club.member("Ada"), club.member("Bo")
    game = together([ada, bo])
    path, streamed = f"/v1/games/{game['id']}", {"Accept": "text/event-stream"}
    stream = proxy.request("GET", f"{path}/events?after=2", bo, headers=streamed, preload_content=False)
    chunks = stream.read_chunked()
    assert next(chunks).startswith(b"retry:")

    line = socket.create_connection(("127.0.0.1", proxy.port), timeout=60)
    with proxy.tls.wrap_socket(line, server_hostname="127.0.0.1") as stalled:
        stalled.sendall(b"POST /v1/players HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 500\r\n\r\n{")
        while stalled.recv(4096):  # Until the proxy hangs up.
            pass

    move = {"expected_version": 2, "command": ada.legal(game)["commands"][0]}
    assert proxy.request("POST", f"{path}/commands", ada, body=json.dumps(move)).status == 200
    assert next(chunk for chunk in chunks if b"data:" in chunk).startswith(b"id: 3\n")
    stream.close()
    assert proxy.request("GET", "/metrics").status == 404


def test_each_client_has_its_own_limit_whatever_address_it_claims(proxy, club):
    def status(source, claim):
        spellings = [f"X{first}Forwarded{second}For" for first in "-_" for second in "-_"]
        headers = dict.fromkeys(spellings, claim)
        return proxy.request(
            "POST", "/v1/players", source=source, headers=headers, body='{"name":"X"}'
        ).status

    assert any(status("127.0.0.2", f"203.0.113.{number}") == 429 for number in range(250))
    assert status("127.0.0.3", "127.0.0.2") == 403
