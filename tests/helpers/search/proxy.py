"""A proxy on loopback that changes one thing in one request or reply."""

import json
import re
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import urllib3

from tests.helpers.search.changes import DROPPED, at, changed

_ABOUT_A_GAME = re.compile(r"/v1/games(?:/\w+(/join|/commands|/events|/export)?)?(?:\?.*)?")
_PASSED_ON = ("Authorization", "Content-Type", "Idempotency-Key")
_STRAYED = 418, "application/json", b'{"status": 418, "code": "strayed", "detail": ""}'


class Message(NamedTuple):
    """Names the same message in every run of a game."""

    posts: int
    """How many the client has sent, this one included."""
    route: str
    repeat: int
    side: str


class Lie(NamedTuple):
    message: Message
    path: tuple
    how: str
    value: object


class Proxy(ThreadingHTTPServer):
    """Call `begin` before each run."""

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream, self.url = upstream, f"http://127.0.0.1:{self.server_port}"
        self._pool = urllib3.PoolManager(maxsize=8, retries=False, timeout=60)
        self.begin()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, *request):
        """A browser hangs up on its long polls."""

    def begin(self, lie=None, after_post=lambda reply: None, tape=None):
        """With the `tape` of an earlier run, the server's replies come from that, which is much cheaper."""
        self.lie, self._after_post, self.replaying = lie, after_post, tape is not None
        self.tape, self.messages, self._repeats = tape or {}, {}, Counter()
        self.posts = 0
        self.told = self.refused = self.strayed = self.lose_a_reply = False

    def exchange(self, method, path, headers, body):
        """The reply's status, type and body, or None if it is lost."""
        about = _ABOUT_A_GAME.fullmatch(path)
        self.posts += method == "POST"
        place = self.posts, f"{method} {(about and about[1]) or '/'}"
        self._repeats[place] += bool(about)
        message = Message(*place, self._repeats[place], "request")
        if about and body:
            body = self._pass(message, body)
        status, kind, data = self.fetch(method, path, headers, body)
        self.refused |= self.told and self.lie.message == message and 400 <= status < 500
        if about and status < 300:
            if method == "POST" and not self.replaying:
                self._after_post(json.loads(data))
                if self.lose_a_reply:
                    self.lose_a_reply = False
                    return None
            data = self._pass(message._replace(side="reply"), data)
        return status, kind, data

    def fetch(self, method, path, headers, body=b""):
        asked = self.posts, method, path, body
        if not self.replaying:
            reply = self._pool.request(method, self.upstream + path, body or None, headers=headers)
            self.tape[asked] = reply.status, reply.headers.get("Content-Type", ""), reply.data
        self.strayed |= asked not in self.tape
        return self.tape.get(asked, _STRAYED)

    def _pass(self, message, body):
        is_log, lie = message.route == "GET /export", self.lie
        data = self.messages[message] = [*map(json.loads, body.splitlines())] if is_log else json.loads(body)
        if not lie or lie.message != message or at(data, lie.path) in (DROPPED, lie.value):
            return body
        self.told, data = True, changed(data, lie.path, lie.value)
        return "".join(json.dumps(each) + "\n" for each in (data if is_log else [data])).encode()


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm, wbufsize = "HTTP/1.1", True, -1

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name: self.headers[name] for name in _PASSED_ON if name in self.headers}
        if not (reply := self.server.exchange(self.command, self.path, headers, body)):
            self.close_connection = True
            return
        status, kind, data = reply
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_PATCH = do_GET

    def log_message(self, *arguments):
        pass
