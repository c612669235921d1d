"""The load client. It shares the cores with the server, so it is one thread on raw keep-alive sockets.

A conversation is a generator. It yields a line with the request to send there, and is sent the reply's body.
"""

import select
import socket
import time
from collections.abc import Callable, Generator, Iterable
from typing import Any, Self, TypeAlias, TypeVar

import msgspec

T = TypeVar("T")
Talk: TypeAlias = Generator[tuple["Line", bytes], bytes, T]
LISTEN = b""
"""In place of a request: wait for an event stream's next chunk."""
_SILENCE_SECONDS = 90
_IDLE_SECONDS = 15
"""Granian closes a connection that has been idle for twice as long."""


class WrongReply(Exception):
    pass


def request(path: str, token: str = "", body: object = None, headers: str = "") -> bytes:
    """A POST if it has a body. Each of `headers` ends with CRLF."""
    if token:
        headers += f"Authorization: Bearer {token}\r\n"
    if body is None:
        return f"GET {path} HTTP/1.1\r\nHost: bench\r\n{headers}\r\n".encode()
    data = msgspec.json.encode(body)
    headers += f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n"
    return f"POST {path} HTTP/1.1\r\nHost: bench\r\n{headers}\r\n".encode() + data


class Line:
    """One connection."""

    def __init__(self, port: int, poll: select.epoll) -> None:
        self._port, self._poll = port, poll
        self._unread = b""
        self._streaming = False
        self._connect()

    def _connect(self) -> None:
        self.socket = socket.create_connection(("127.0.0.1", self._port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._poll.register(self.socket, select.EPOLLIN)
        self._used_at = time.monotonic()

    def send(self, data: bytes) -> None:
        if (now := time.monotonic()) - self._used_at > _IDLE_SECONDS:
            self.socket.close()
            self._connect()
        self._used_at = now
        self.socket.sendall(data)

    def receive(self) -> None:
        if not (data := self.socket.recv(65536)):
            raise WrongReply("The server closed a connection.")
        self._unread += data

    def reply(self) -> bytes | None:
        """The next body or chunk, once all of it has come. Any status but 2xx ends the benchmark."""
        head, found, rest = self._unread.partition(b"\r\n" if self._streaming else b"\r\n\r\n")
        if not found:
            return None
        if self._streaming:
            length, gap = int(head, 16), 2
        elif declared := head.partition(b"content-length: ")[2]:
            length, gap = int(declared.partition(b"\r")[0]), 0
        elif head.startswith(b"HTTP/1.1 200"):
            self._unread, self._streaming = rest, True
            return self.reply()
        else:
            raise WrongReply(head.decode())
        if len(rest) < length + gap:
            return None
        if not self._streaming and not head.startswith(b"HTTP/1.1 2"):
            raise WrongReply(self._unread.decode())
        self._unread = rest[length + gap :]
        return rest[:length]


class Wire:
    """Any number of conversations with one loopback server."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._poll = select.epoll()
        self._lines: list[Line] = []
        self._waiting: dict[int, tuple[Line, Talk[Any]]] = {}
        self._ended: dict[Talk[Any], Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for line in self._lines:
            line.socket.close()
        self._poll.close()

    def line(self) -> Line:
        self._lines.append(line := Line(self._port, self._poll))
        return line

    def start(self, talk: Talk[Any]) -> None:
        """It goes on whenever the wire runs."""
        self._advance(talk, None)

    def run(self, talks: Iterable[Talk[T]]) -> list[T]:
        """What each returns, once all have."""
        talks = list(talks)
        for talk in talks:
            self.start(talk)
        for talk in talks:
            while talk not in self._ended:
                self._turn(_SILENCE_SECONDS, must_hear=True)
        return [self._ended.pop(talk) for talk in talks]

    def run_until(self, done: Callable[[], object]) -> None:
        until = time.monotonic() + _SILENCE_SECONDS
        while not done():
            if time.monotonic() > until:
                raise WrongReply("What was waited for did not come.")
            self._turn(0.05)

    def _turn(self, seconds: float, must_hear: bool = False) -> None:
        ready = self._poll.poll(seconds)
        if must_hear and not ready:
            raise WrongReply("The server has stopped answering.")
        for number, _ in ready:
            if number not in self._waiting:
                self._poll.unregister(number)  # The server has closed an idle line.
        for number, (line, talk) in [(n, self._waiting[n]) for n, _ in ready if n in self._waiting]:
            line.receive()
            while number in self._waiting and (body := line.reply()) is not None:
                del self._waiting[number]
                self._advance(talk, body)

    def _advance(self, talk: Talk[Any], body: Any) -> None:
        try:
            line, data = talk.send(body)
        except StopIteration as end:
            self._ended[talk] = end.value
        else:
            if data:
                line.send(data)
            self._waiting[line.socket.fileno()] = line, talk


def ask(line: Line, path: str, token: str = "", body: object = None) -> Talk[Any]:
    return msgspec.json.decode((yield line, request(path, token, body)))


def timed(line: Line, data: bytes, seconds: list[float]) -> Talk[bytes]:
    began = time.perf_counter()
    body = yield line, data
    seconds.append(time.perf_counter() - began)
    return body
