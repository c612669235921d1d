"""A server as `turnbook play` talks to it, and what is kept of it on this machine."""

import json
import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import platformdirs
import urllib3

TOKEN = re.compile(r"tb_[!-~]{16,200}")
# A move carries its version and an Idempotency-Key, so sending it twice plays it once.
_RETRY = urllib3.Retry(
    3,
    redirect=False,
    allowed_methods=None,
    status_forcelist=(429, 503),
    backoff_factor=0.5,
    raise_on_status=False,
)


class Refusal(Exception):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class Unreachable(Exception):
    pass


class Remote:
    def __init__(self, url: str) -> None:
        self.url, self.token = url, ""
        self.token_file = platformdirs.user_config_path("turnbook") / "tokens" / quote(url, safe="")
        self._pool = urllib3.PoolManager(timeout=urllib3.Timeout(connect=10, read=60))

    def get(self, path: str) -> Any:
        return self._call("GET", path, None, _RETRY)

    def post(self, path: str, body: object, repeatable: bool = True) -> Any:
        reply = self._call("POST", path, body, _RETRY if repeatable else _RETRY.new(read=0))
        if "receipt" in reply:
            self._keep_receipt(reply["receipt"])
        return reply

    def games(self, path: str) -> Iterator[Any]:
        """Every page of a list. `path` has a query."""
        cursor = ""
        while True:
            page = self.get(path + cursor)
            yield from page["games"]
            if not page["next"]:
                return
            cursor = f"&cursor={page['next']}"

    def _call(self, method: str, path: str, body: object, retry: urllib3.Retry) -> Any:
        headers = {"Idempotency-Key": secrets.token_hex(16)} if method == "POST" else {}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        try:
            reply = self._pool.request(
                method, self.url + path, json=body, headers=headers, retries=retry, redirect=False
            )
        except urllib3.exceptions.HTTPError as fault:
            cause = getattr(fault, "reason", None) or fault
            raise Unreachable(f"{self.url} cannot be reached: {cause.__cause__ or cause}.") from None
        try:
            data = reply.json()
            if reply.status >= 300:
                raise Refusal(
                    reply.status, f"{data['detail']}" + (f" ({data['rule']})" if data.get("rule") else "")
                )
        except (ValueError, LookupError, TypeError):
            raise Unreachable(f"{self.url} answers {reply.status}, and not as Turnbook does.") from None
        return data

    def kept_token(self) -> str:
        return self.token_file.read_text().strip() if self.token_file.exists() else ""

    def keep_token(self) -> None:
        """A token cannot be had again, so one that this replaces stays beside it."""
        folder = self.token_file.parent
        folder.mkdir(0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=folder)  # 0600 from its first byte
        with open(handle, "w") as file:
            file.write(f"{self.token}\n")
        if self.token_file.exists():
            self.token_file.rename(f"{self.token_file}.{secrets.token_hex(4)}.old")
        os.replace(draft, self.token_file)

    def receipts_file(self, game_id: str) -> Path:
        return platformdirs.user_data_path("turnbook") / "receipts" / f"{quote(game_id, safe='')}.jsonl"

    def _keep_receipt(self, receipt: Any) -> None:
        path = self.receipts_file(receipt["game"])
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(f"{json.dumps(receipt)}\n")
