"""The Flask app in the test's own process, on a real Redis that can be cut off at any call.

Time and chance are the test's, so two runs that do the same things store the same bytes.
"""

import secrets
import sys
from collections import Counter
from hashlib import shake_128
from itertools import count
from types import SimpleNamespace

from redis.client import Pipeline
from redis.exceptions import ConnectionError

from app import wiring
from app.api import wsgi
from app.club.notices import delivering
from app.games.repository import GameRepository
from app.platform.clock import Clock
from app.platform.store.direct import DirectRedis
from app.platform.store.outbox import task_named
from tests.helpers.client import Client
from workers import jobs

_START = 1_800_000_100_000
_CONTENTS = """
local read = {string = {'GET'}, hash = {'HGETALL'}, set = {'SMEMBERS'}, list = {'LRANGE', 0, -1},
  zset = {'ZRANGE', 0, -1, 'WITHSCORES'}, stream = {'XRANGE', '-', '+'}}
local found = {}
for _, key in ipairs(redis.call('KEYS', '*')) do
  local kind = redis.call('TYPE', key).ok
  local value = redis.call(read[kind][1], key, unpack(read[kind], 2))
  found[#found + 1] = {key, kind, value, redis.call('TTL', key) >= 0 and 1 or 0}
end
return found
"""
_DATABASES = {"club": 1, "case": 2}
_COPY = """
redis.call('SELECT', ARGV[2])
redis.call('FLUSHDB')
redis.call('SELECT', ARGV[1])
for _, key in ipairs(redis.call('KEYS', '*')) do redis.call('COPY', key, key, 'DB', ARGV[2]) end
"""
_DUE = """
local found = {}
for _, key in ipairs(redis.call('KEYS', '*:outbox:*')) do
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', key, '-inf', ARGV[1])) do
    found[#found + 1] = {key:match('[^:]+$'), name}
  end
end
return found
"""
# These stay in the outbox and are compared there: the one would send, and the other is slow.
_NOT_RUN = ("deliver", "analyse")


class Caller(Client):
    def __init__(self, http, token=None, id=None, name=None):
        super().__init__("", token, id, name)
        self._http = http

    def register(self, name="Ada"):
        return Caller(self._http, **self.post("/v1/players", {"name": name}, expect=201))

    def request(self, method, path, body=None, headers=None):
        headers = (headers or {}) | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        content = {"data" if isinstance(body, bytes) else "json": body}
        reply = self._http.open(path, method=method, headers=headers, **content)
        return SimpleNamespace(
            status=reply.status_code, data=reply.data, headers=reply.headers, json=reply.get_json
        )


class Bench:
    def __init__(self, settings, patch):
        self.now, self._luck, self._drawn = _START, "set-up", Counter()
        self._calls_left, self._reply_lost, self._cut_at = None, False, None
        patch.setattr(Clock, "steady", lambda clock: self.now)
        patch.setattr(secrets, "token_bytes", self._draw)
        patch.setattr(DirectRedis, "execute_command", self._cuttable(DirectRedis.execute_command))
        patch.setattr(Pipeline, "execute", self._cuttable(Pipeline.execute))
        patch.setattr(delivering, "deliver", lambda service, task: None)
        self.service = wiring.wire(settings)
        self.service.key_ring()
        self.redis = self.service.store.redis
        patch.setattr(wsgi, "wire", lambda settings: self.service)
        patch.setattr(wsgi, "keep_beating", lambda service: None)
        self.nobody = Caller(wsgi.create_app(settings).test_client(use_cookies=False))

    def _draw(self, size):
        """By the function that asks, so that one draw more or less elsewhere changes nothing here."""
        frame = sys._getframe(1)
        while frame.f_globals["__name__"] == "secrets":
            frame = frame.f_back
        place = frame.f_globals["__name__"], frame.f_code.co_name
        self._drawn[place] += 1
        return shake_128(repr((self._luck, place, self._drawn[place])).encode()).digest(size)

    def _cuttable(self, send):
        def call(*arguments, **options):
            if self._calls_left is None:
                return send(*arguments, **options)
            self._calls_left -= 1
            if self._calls_left >= 0:
                return send(*arguments, **options)
            if self._cut_at is None:
                self._cut_at = str(arguments[1:5] or "a pipeline")
                if self._reply_lost:
                    send(*arguments, **options)
            raise ConnectionError("The test cut the line.")

        return call

    def begin(self, luck, seconds):
        """As a new process would, this long after the start and with random values of its own."""
        self.now, self._luck, self._drawn = _START + seconds * 1000, luck, Counter()
        self.service.games = GameRepository(self.service.store, self.service.clock, self.service.policies)

    def each_cut(self, send, saved, moment):
        """Sends a request from the saved store, cut off ever later. All calls after the cut fail too."""
        for calls in count():
            for self._reply_lost in (False, True):
                self.restore(saved)
                self.begin(*moment)
                self._calls_left, self._cut_at = calls, None
                try:
                    status, _ = send()
                finally:
                    self._calls_left = None
                if self._cut_at is None:
                    return
                yield f"{'after' if self._reply_lost else 'before'} call {calls + 1}, {self._cut_at}", status

    def work(self):
        """Runs the tasks that are due, and those that follow from them."""
        for _ in range(20):
            found = self.redis.eval(_DUE, 0, self.now * 100 + 99)
            due = [task_named(queue.decode(), name.decode()) for queue, name in sorted(found)]
            if not (due := [task for task in due if task.kind not in _NOT_RUN]):
                assert not self.service.store.outbox.failures()
                return
            for task in due:
                jobs.perform(self.service, task)
        raise AssertionError(f"The outbox does not run dry: {due}")

    def save(self, name):
        self.redis.eval(_COPY, 0, 0, _DATABASES[name])

    def restore(self, name):
        self.redis.eval(_COPY, 0, _DATABASES[name], 0)

    def contents(self):
        """Each key with its value, and whether it expires."""
        found = {}
        for key, kind, value, expires in self.redis.eval(_CONTENTS, 0):
            if b":feed:" in key:
                value = sorted(value[::2])  # Its scores come from Redis's own clock.
            elif kind in (b"hash", b"zset"):
                value = dict(sorted(zip(value[::2], value[1::2], strict=True)))
            found[key.decode()] = sorted(value) if kind == b"set" else value, bool(expires)
        return found
