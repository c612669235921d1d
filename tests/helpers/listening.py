"""Streams of live events, as a client reads them."""

import json

from app.platform.store import keys
from app.platform.store.connection import connect
from rig.servers import wait_until

STREAM = {"Accept": "text/event-stream"}


def messages(reply):
    """The id and data of each Server-Sent Event, as it arrives."""
    text = b""
    for chunk in reply.read_chunked():
        *whole, text = (text + chunk).split(b"\n\n")
        for message in whole:
            fields = dict(line.split(": ", 1) for line in message.decode().splitlines())
            if "data" in fields:
                yield fields["id"], json.loads(fields["data"])


def listen(player, path, last=None):
    headers = STREAM | ({"Last-Event-ID": last} if last else {})
    return player.request("GET", path, headers=headers, preload_content=False)


def wait_for_a_listener(server, owner):
    with connect(server.redis_url) as redis:
        wait_until(lambda: redis.pubsub_numsub(keys.news(owner))[0][1], "a subscription")
