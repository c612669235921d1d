import gzip
import json
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from app.cli import main
from app.cli.sources import load_log
from replays.log.files import Unreadable
from tests.helpers.replays.logs import short


class Exports(BaseHTTPRequestHandler):
    def do_GET(self):
        game = self.path.removeprefix("/behind").removeprefix("/v1/games/").removesuffix("/export")
        if game == "private" and self.headers["Authorization"] != "Bearer secret":
            self.reply(403, json.dumps({"code": "not_yours", "detail": "Not \x1b[31myours."}).encode())
        elif game in ("g1", "private") and self.path.endswith("/export"):
            self.reply(200, short().export())
        elif game == "packed":
            self.reply(200, gzip.compress(short().export()), ("Content-Encoding", "gzip"))
        elif game == "moved":
            self.reply(308, b"", ("Location", "/v1/games/g1/export"))
        else:
            self.reply(502, b"<html>")

    def reply(self, status, body, *headers):
        self.send_response(status)
        for header in (("Content-Length", len(body)), *headers):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server():
    with HTTPServer(("127.0.0.1", 0), Exports) as running:
        thread = Thread(target=running.serve_forever)
        thread.start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()
        thread.join()


@pytest.mark.parametrize(
    "path",
    [
        "/v1/games/g1",
        "/v1/games/g1/export",
        "/#/games/g1",
        "/v1/games/g1/?at=3",
        "/#/games/g1?at=3",
        "/behind/#/games/g1",
        "/v1/games/packed",
        "/v1/games/moved",
    ],
)
def test_each_form_of_a_games_url_fetches_its_export(server, path):
    assert load_log(server + path).export() == short().export()


def test_a_token_comes_from_the_option_or_the_environment_and_a_refusal_shows_its_detail(server):
    def verify(*options, token=None):
        return CliRunner(env={"TURNBOOK_TOKEN": token}).invoke(
            main, ["verify", f"{server}/#/games/private", *options]
        )

    assert verify("--token", "secret").exit_code == verify(token="secret").exit_code == 0
    refused = verify()
    assert refused.exit_code == 2
    assert "403: Not \\x1b[31myours." in refused.stderr


def test_a_failed_fetch_names_its_cause(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for url, token, cause in (
            (f"{server}/v1/games/broken", None, "502: Bad Gateway"),
            (f"{server}/v1/players", None, "URL looks like"),
            (f"{server}/v1/games/g1", "two\nlines", "token holds a character"),
            (f"http://127.0.0.1:{deaf.getsockname()[1]}/v1/games/g1", None, "refused"),
        ):
            with pytest.raises(Unreadable, match=cause):
                load_log(url, token)
