"""The name of every key and channel. docs/architecture.md says what each one holds.

A game's keys share its partition's hash tag with that partition's outbox and listings, so one
script can write them all, on Redis Cluster too.
"""

from zlib import crc32

PLAIN_PARTITIONS = tuple(f"tb:{{p{number:02}}}" for number in range(16))
# Each of these tags hashes to the middle of one sixteenth of a Cluster's slots.
_EVEN = "pel piy pt6 ppv p0f p3r pe4 pat p0x p48 p9s paj per pa2 p8u pph"
_EVEN_PARTITIONS = tuple(f"tb:{{{tag}}}" for tag in _EVEN.split())
PARTITIONS = list(PLAIN_PARTITIONS)
"""Those of the store that this process uses."""

FORMAT = "tb:format"
DIRECTORY = "tb:{directory}:"
EVEN_TAGS = "tb:even-tags"
SIGNING_KEY = "tb:signing-key"
KEY_HISTORY = "tb:{tb:signing-key}:history"  # The tag puts it in the key's slot.
HEARTBEAT = "tb:{uptime}:heartbeat"
OUTAGES = "tb:{uptime}:outages"
SKIPPED = "tb:{uptime}:skipped"
JUMPS = "tb:{uptime}:jumps"
UNPLAYABLE = "tb:{uptime}:unplayable"
HOST_CLOCKS = "tb:{uptime}:clock:"
ADDRESSES_INDEXED = "tb:addresses-indexed"
LAST_BACKUP = "tb:last-backup"
SERVED = "tb:served"
RESTORES = "tb:restores"
FAILURES = "tb:failures"
INVITES = "tb:{invites}"
MODERATION = "tb:{moderation}"
GENERATIONS = "tb:{stats}:generations"

LOG_PATTERN = "tb:{p??}:log:*"
LISTING_PATTERN = "tb:{p??}:listing:*"
ADDRESS_PATTERN = "tb:{p??}:address:*"
FEED_PATTERN = "tb:{p??}:feed:*"
PLAYER_PATTERN = "tb:{p??}:player:*"
PROJECTION_PATTERN = "tb:{stats}:*:*"

RELAY_CHANNEL = "tb:relay"


def use_tags(*, even: bool) -> None:
    PARTITIONS[:] = _EVEN_PARTITIONS if even else PLAIN_PARTITIONS


def partition(owner: str) -> str:
    """The prefix of the keys of a game or a player."""
    return PARTITIONS[crc32(owner.encode()) % len(PARTITIONS)]


def log(game: str) -> str:
    return f"{partition(game)}:log:{game}"


def beside(game: str, what: str) -> str:
    """Something that is kept with a game but is no part of its hashed log."""
    return f"{partition(game)}:{what}:{game}"


def retry(owner: str, mark: str) -> str:
    """One request's kept answer. `owner` is an id, `INVITES` or `MODERATION`."""
    return f"{owner if owner in (INVITES, MODERATION) else partition(owner)}:retry:{mark}"


def player(player_id: str) -> str:
    return f"{partition(player_id)}:player:{player_id}"


def channels(player_id: str) -> str:
    """Where a player's notices go. It exists only for a player who wants some."""
    return f"{partition(player_id)}:channels:{player_id}"


def deliveries(player_id: str, channel: str) -> str:
    return f"{partition(player_id)}:deliveries:{channel}:{player_id}"


def settled(player_id: str, channel: str) -> str:
    """The order in which a channel's deliveries ended, so that the oldest can go."""
    return f"{partition(player_id)}:settled:{channel}:{player_id}"


def sending(delivery: str) -> str:
    return f"tb:sending:{delivery}"


def confirmations(mark: str) -> str:
    return f"tb:confirmations:{mark}"


def touched(player_id: str) -> str:
    """The games in which a player has a message, a note or a refused command."""
    return f"{partition(player_id)}:touched:{player_id}"


def listing(prefix: str, name: str) -> str:
    return f"{prefix}:listing:{name}"


def outbox(prefix: str, queue: str) -> str:
    return f"{prefix}:outbox:{queue}"


def feed(prefix: str, player_id: str) -> str:
    return f"{prefix}:feed:{player_id}"


def projection(generation: str, *name: str) -> str:
    """Ratings and statistics share one hash tag, so that a game is counted in all of them or in none."""
    return ":".join(("tb:{stats}", generation, *name))


def projection_named(key: bytes) -> tuple[str, str]:
    """A projection's generation, and its name."""
    _, _, generation, name = key.decode().split(":", 3)
    return generation, name


def host_clock(host: str, boot: str) -> str:
    return f"{HOST_CLOCKS}{host}:{boot}"


def news(owner: str) -> str:
    """The channel that wakes whoever waits for a game or a player."""
    return f"tb:news:{owner}"


def owner_of(key: bytes) -> str:
    return key.rpartition(b":")[2].decode()
