"""A client as a careful user would write it: it sends a request again until it has a real answer."""

import http.client
import json
import time
from collections import Counter
from collections.abc import Callable, Container
from typing import Any, NamedTuple
from urllib.parse import urlsplit


class Surprise(Exception):
    """The service did something that it never should."""


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: http.client.HTTPMessage

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    """One player. Use it from one thread."""

    def __init__(self, url: str, token: str = "", patience: float = 180) -> None:
        self.token = token
        self.patience = patience
        self.loses_reply: Callable[[], bool] = lambda: False
        self.retries: Counter[str] = Counter()
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)

    def sign_up(self, name: str) -> "Client":
        self.token = self.insist("POST", "/v1/players", {"name": name}).json["token"]
        return self

    def once(self, method: str, path: str, body: object = None, key: str = "") -> Reply:
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if key:
            headers["Idempotency-Key"] = key
        try:
            self._connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = self._connection.getresponse()
            reply = Reply(response.status, response.read(), response.headers)
            if path.endswith("/commands") and reply.status == 200 and self.loses_reply():
                raise ConnectionResetError("The move was written, and its reply is thrown away.")
        except (OSError, http.client.HTTPException):
            self.close()
            raise
        return reply

    def insist(
        self, method: str, path: str, body: object = None, key: str = "", expected: Container[str] = ()
    ) -> Reply:
        """The first real answer. A refusal is a `Surprise`, unless its code is expected."""
        deadline = time.monotonic() + self.patience
        while time.monotonic() < deadline:
            try:
                reply = self.once(method, path, body, key)
            except (OSError, http.client.HTTPException):
                self.retries["no reply"] += 1
            else:
                if reply.status < 300 or (expected and reply.json["code"] in expected):
                    return reply
                if reply.status != 503:
                    raise Surprise(f"{method} {path} gave {reply.status}: {reply.body[:200]!r}")
                self.retries["503"] += 1
            time.sleep(0.1)
        raise Surprise(f"{method} {path} had no answer for {self.patience} s.")

    def get(self, path: str) -> Any:
        return self.insist("GET", path).json

    def close(self) -> None:
        self._connection.close()
