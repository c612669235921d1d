"""What tests of play by post share: a service whose days pass on request, and receivers on loopback."""

import html
import json
import os
import re
import secrets
import tempfile
import threading
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from aiosmtpd.controller import Controller
from standardwebhooks import Webhook

from app.platform.settings import Settings
from app.platform.store import keys
from app.wiring import wire
from rig.servers import Service, free_port, wait_until
from tests.helpers.client import Client
from workers.relay import Relay

HOUR, DAY = 3600, 86_400


class PostOffice(Service):
    """`turnbook serve` with a clock that tests set forward. Its webhooks may reach 127.0.0.1."""

    def __init__(self, **environment):
        super().__init__(
            "--api-processes", 1, environment={"TURNBOOK_WEBHOOK_ALLOW": "127.0.0.1"} | environment
        )
        self._clock_file, self._ahead = self.folder / "clock", 0
        self.environment["TURNBOOK_CLOCK_FILE"] = str(self._clock_file)
        self.skip(0)
        self.inside = wire(Settings(self.redis_url, clock_file=str(self._clock_file)))
        self._relay = Relay(self.inside)

    def start(self):
        began = self.now()
        super().start()
        self.beats(began)
        return self

    def beats(self, since=None):
        """A skip looks like downtime unless the same API process beats both before and after it."""
        since = since or self.now()
        wait_until(lambda: self.inside.store.uptime.last_beat() >= since, "a heartbeat")

    def now(self):
        return self.inside.clock.now()

    def skip(self, seconds):
        self._ahead += seconds
        handle, draft = tempfile.mkstemp(dir=self.folder)
        os.close(handle)
        Path(draft).write_text(str(self._ahead))
        os.replace(draft, self._clock_file)

    def players(self, *names):
        return [Client(self.url).register(name) for name in names]

    def until(self, condition, what="the condition"):
        """Waits as a second relay, which saves waiting for the first one's next sweep."""
        return wait_until(lambda: condition() or self._relay.sweep(), what)

    def settle(self, notices=True):
        """Waits until every job that is due has run, so that a test can say what did not happen."""

        def busy(queue, horizon):
            pipeline = self.inside.store.redis.pipeline(transaction=False)
            for prefix in keys.PARTITIONS:
                pipeline.zrange(keys.outbox(prefix, queue), 0, -1, withscores=True)
            tasks = [divmod(int(score), 100) for owed in pipeline.execute() for _, score in owed]
            return any(claimed or due < self.now() + horizon for due, claimed in tasks)

        def settled():
            return not busy("bots", 10_000) and not (notices and busy("notices", 2500))

        self.until(settled, "the jobs that are due")

    def errors(self):
        return [line for line in self.output().splitlines() if '"level": "error"' in line]


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes


class Receiver:
    """Takes requests. `answer` is a status, or a function that is given the request's handler instead."""

    def __init__(self, tls=None):
        self.answer, self.tried, self.taken, self.closing = 204, [], [], threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                post, answer = Post(self.path, dict(self.headers), body), receiver.answer
                receiver.tried.append(post)
                if callable(answer):
                    return answer(self)
                if answer < 300:
                    receiver.taken.append(post)
                self.send_response(answer)
                return self.end_headers()

            do_GET = do_POST

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *request: None  # a sender that hangs up
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class Hook(Receiver):
    """A player's channel with its own receiver. Leaving it deletes the channel, so nothing more is sent."""

    def __init__(self, player, kind="webhook", **options):
        super().__init__()
        self.player, self._verified, self._read = player, {}, 0
        wish = {"kind": kind, "address": f"{self.url}/hush-hush", **options}
        self.channel = player.post("/v1/me/channels", wish, expect=201)
        self.path = f"/v1/me/channels/{self.channel['id']}"

    def notices(self, kind=None):
        """Each with a good signature, and once for each id, as a receiver should count them."""
        for post in self.taken[self._read :]:
            notice = Webhook(self.channel["secret"]).verify(post.body, post.headers)
            self._verified.setdefault(post.headers["webhook-id"], notice)
            self._read += 1
        return [notice for notice in self._verified.values() if kind in (None, notice["type"])]

    def messages(self):
        return [json.loads(post.body) for post in self.taken]

    def log(self):
        return self.player.get(f"{self.path}/deliveries")["deliveries"]

    def __exit__(self, *error):
        try:
            self.player.request("DELETE", self.path)
        finally:
            super().__exit__(*error)


class MailServer:
    def __init__(self, **options):
        self.port, self.received, self.answer = free_port(), [], None
        self.senders, self.answer_to_data = [], None
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="mail.test",
            ready_timeout=60,
            **options,
        )

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answer or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append((envelope.rcpt_tos, envelope.content))
        self.senders.append(envelope.mail_from)
        return self.answer_to_data or "250 OK"

    def to(self, address):
        found = (raw for recipients, raw in self.received if address in recipients)
        return [message_from_bytes(raw, policy=policy.default) for raw in found]

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()


def text_of(message, kind="plain"):
    return message.get_body((kind,)).get_content().replace("\r\n", "\n")


class Correspondent:
    """A player with a confirmed address of their own at the office's mail server."""

    def __init__(self, office, player, **choices):
        self.office, self.player, self.address = office, player, f"{secrets.token_hex(6)}@post.test"
        wish = {"kind": "email", "address": self.address, **choices}
        self.path = f"/v1/me/channels/{player.post('/v1/me/channels', wish, expect=201)['id']}"
        self._read = 0
        Client(office.url).post(re.search(r"/v1/mail/confirm/\S+", text_of(self.next()))[0])

    def unread(self):
        return [raw for to, raw in self.office.mail.received if self.address in to][self._read :]

    def next(self):
        raw = self.office.until(self.unread, "a mail")[0]
        self._read += 1
        return message_from_bytes(raw, policy=policy.default)


def reply(letter, words, **headers):
    """The bytes of an answer, with the letter quoted below the words."""
    message = EmailMessage()
    usual = {"From": f"Me <{letter['To']}>", "To": letter["Reply-To"], "Subject": f"Re: {letter['Subject']}"}
    for name, value in (usual | {"Message-ID": make_msgid(domain="post.test")} | headers).items():
        message[name] = value
    quoted = "".join(f"> {line}\n" for line in text_of(letter).splitlines())
    message.set_content(f"{words}\n\nOn 1 Jan 2027, at 10:00, Games wrote:\n{quoted}")
    return message.as_bytes()


def moves_in(letter):
    """The moves that a mail offers, in notation."""
    return list(map(html.unescape, re.findall(r"<code[^>]*>(.*?)</code>", text_of(letter, "html"))))


def finish_turn(player, game, choose=lambda moves: moves[0]):
    """Makes every step of the player's turn."""
    while (legal := player.legal(game))["commands"]:
        game = player.send(game, choose(legal["commands"]), legal["version"])
    return game


def records(player, game):
    found = []
    while page := player.game(game, f"/events?after={len(found)}&limit=1000")["records"]:
        found += page
    return found


def happened(player, game, kind):
    return [event for record in records(player, game) for event in record["events"] if event["type"] == kind]
