"""HTTP to one server. A request that is safe to repeat is repeated until it is answered."""

import json
import re
import secrets
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import urllib3

_PASSING = (429, 502, 503, 504)
_LONGEST_PAUSE = 8
# These take an Idempotency-Key, or change nothing when they are sent again.
_REPEATABLE = re.compile(
    r"/v1/(players|imports|reports|moderation|invites|sign-in(/mail)?"
    r"|me/(token|devices|recovery-code|vacation|channels(/[^/]+/test)?)"
    r"|games(/[^/]+/(commands|join|leave|cancel|fork|rematch|resign|why|chat))?"
    r"|leagues(/[^/]+/(withdraw|rounds))?)"
)
# Under /v1/, only a path with a file's ending is answered with text. Other text is a stranger's.
_NEVER_TEXT = re.compile(r"/v1/[^.]*")


class Refused(Exception):
    """The server said no. `problem` is its whole answer."""

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        super().__init__(status, problem)
        self.status, self.problem = status, problem
        self.code: str = problem["code"]
        self.detail: str = problem["detail"]

    def __str__(self) -> str:
        return f"{self.detail} ({self.problem['rule']})" if self.problem.get("rule") else self.detail


class Unproven(Refused):
    """The client said no: a reply does not hold, so nothing is signed on it."""

    def __init__(self, sentence: str) -> None:
        super().__init__(409, {"code": "unproven", "detail": sentence})


class Unreachable(Exception):
    """No Turnbook answered in time, so a change may or may not have been made."""


class Connection:
    minimal = False
    """Whether a command's reply may leave out the view."""

    def __init__(self, url: str, patience: float) -> None:
        if not re.fullmatch(r"https?://[^\s?#]+", url, re.IGNORECASE):
            raise ValueError(f"A server's URL looks like http://HOST:PORT, not {url!r}.")
        self.url, self.patience = url.rstrip("/"), patience
        self._pool = urllib3.PoolManager(
            timeout=urllib3.Timeout(connect=10, read=90), retries=False, maxsize=8
        )

    def call(
        self,
        method: str,
        path: str,
        body: object,
        query: Mapping[str, object],
        token: str | None,
        key: str = "",
    ) -> Any:
        """JSON data, or bytes for any other reply. A body of bytes is sent as it is."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if method == "POST":
            headers["Idempotency-Key"] = key or secrets.token_hex(16)
            if self.minimal:
                headers["Prefer"] = "return=minimal"
        if body is not None and not isinstance(body, bytes):
            body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        asked = {
            name: str(value).lower() if isinstance(value, bool) else value
            for name, value in query.items()
            if value is not None
        }
        url = self.url + path + (("&" if "?" in path else "?") + urlencode(asked) if asked else "")
        route = path.partition("?")[0]
        repeatable = method != "POST" or _REPEATABLE.fullmatch(route) is not None
        reply = self._exchange(method, url, body, headers, repeatable)
        return None if reply.status == 204 and method != "GET" else self._outcome(reply, route)

    def _exchange(
        self, method: str, url: str, body: bytes | None, headers: dict[str, str], repeatable: bool
    ) -> urllib3.BaseHTTPResponse:
        pause, until = 0.1, None
        while True:
            try:
                reply = self._pool.request(method, url, body, headers=headers, redirect=False)
            except urllib3.exceptions.HTTPError as fault:
                reply, cause = None, fault.__cause__ or fault
                again = repeatable or isinstance(fault, urllib3.exceptions.ConnectTimeoutError)
            else:
                assert reply
                again = reply.status == 429 or (repeatable and reply.status in _PASSING)
            asked = reply.headers.get("Retry-After", "") if reply else ""
            wait = max(pause, int(asked) if asked.isdecimal() else 0)
            until = until or time.monotonic() + self.patience
            if not again or time.monotonic() + wait > until:
                if reply:
                    return reply
                raise Unreachable(f"{self.url} cannot be reached: {cause}.")
            time.sleep(wait)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _outcome(self, reply: urllib3.BaseHTTPResponse, route: str) -> Any:
        kind = reply.headers.get("Content-Type", "").partition(";")[0]
        try:
            if reply.status >= 300:
                raise Refused(reply.status, reply.json())
            foreign = kind.startswith("text/") and _NEVER_TEXT.fullmatch(route)
            return reply.json() if foreign or kind in ("", "application/json") else reply.data
        except (ValueError, LookupError, TypeError):
            raise Unreachable(f"{self.url} answers {reply.status}, and not as Turnbook does.") from None
