"""Whether a Redis user may do all that Turnbook does. Asking changes nothing."""

from typing import Any

from redis.exceptions import NoPermissionError

from app.platform.store import keys

# Each rule, and a command that shows whether the user has it. A key or channel is tried only with a
# command that is allowed, so that the right rule is blamed.
_COMMANDS = {
    "+info": ("INFO",),
    "+@connection": ("PING",),
    "+@scripting": ("EVALSHA", "0", "0"),
    "+@transaction": ("MULTI",),
    "+@pubsub": ("PUBSUB", "NUMPAT"),
    "+time": ("TIME",),
    "+scan": ("SCAN", "0"),
}
_ON_A_KEY = {
    "+@read": ("GET",),
    "+@write": ("DEL",),
    "+@stream": ("XLEN",),
    "+@sortedset": ("ZCARD",),
    "+@hash": ("HLEN",),
    "+@list": ("LLEN",),
    "+@set": ("SCARD",),
}
_ALLOWED = """#!lua flags=no-writes
local known, allowed = pcall(redis.acl_check_cmd, unpack(ARGV))
return not known or allowed
"""


def missing_rules(server: Any, *, store: bool, queues: bool) -> list[str]:
    """The ACL rules to add, for a server that holds the store, RQ's queues or both."""

    def may(*command: str) -> bool:
        return bool(server.eval(_ALLOWED, 0, *command))

    try:
        missing = [rule for rule, command in _COMMANDS.items() if not may(*command)]
    except NoPermissionError:
        return ["+@scripting"]
    for pattern, key in [("tb:*", keys.log("a"))] * store + [("rq:*", "rq:job:a")] * queues:
        refused = [rule for rule, command in _ON_A_KEY.items() if not may(*command, key)]
        missing += [f"~{pattern}"] if len(refused) == len(_ON_A_KEY) else refused
    channels = (keys.news("a"), keys.RELAY_CHANNEL) if store and "+@pubsub" not in missing else ()
    if not all(may("PUBLISH", channel, "") and may("SUBSCRIBE", channel) for channel in channels):
        missing.append("&tb:*")
    return list(dict.fromkeys(missing))
