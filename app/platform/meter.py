"""The meter: what each account and each address really uses, and how much of it they may.

A request or a job runs inside a `Tab`, which measures it and charges its payer afterwards. A process counts
in memory, and once a second adds its counts to those that all processes share in Redis. So no request waits
for the meter, and while Redis is away each process goes by what it has counted itself.
"""

import logging
import math
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from datetime import UTC, datetime
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Literal, NamedTuple, Self, TypeAlias

from app.platform.errors import Refused
from app.platform.settings import Settings, factors
from app.platform.store import usage
from domain.phrases import Phrase, chained, phrase, phrase_in, quantity

_log = logging.getLogger(__name__)
_DAY = 86_400
_SHARE_SECONDS = 1.0
_IDLE_SECONDS = 120
_AT_ONCE, _TURN_SECONDS = 4, 20
_LOW = 0.9
"""With less than this part of their processor time left, a user's requests run one at a time."""
_LONGEST_REST_SECONDS = 2.0
_LEAST_OF_A_RUSH = 0.001
"""A request counts for at least this long, as the HTTP server's and Redis's parts are not measured."""

Resource: TypeAlias = Literal[
    "requests", "processor", "play", "rush", "storage", "workers", "quick", "notices"
]
Kind: TypeAlias = Literal["player", "address", "share", "visitor", "monitor"]
"""An `address` is all the players there, and a `visitor` all that comes from it without a token. A player's
`share` is what is left to them while the others have used their address's allowance up. A `monitor` is an
address's requests for health and metrics, counted apart so that no other load makes the server look down."""


class Size(NamedTuple):
    burst: float
    a_second: float
    words: str


# docs/allowances.md gives the reason for each size. Times are in seconds of processor time.
ALLOWANCES: dict[Resource, Size] = {
    "requests": Size(2000, 100, phrase_in("an allowance", "requests")),
    "processor": Size(10, 0.04, phrase_in("an allowance", "processor time")),
    "play": Size(
        10, 0.06, phrase_in("an allowance", "processor time")
    ),  # kept back for playing, once `processor` is used up
    # Counted while others play. Beyond it nothing is refused, but each request rests first.
    "rush": Size(0.25, 0.12, phrase_in("an allowance", "processor time")),
    "storage": Size(100e6, 50e6 / _DAY, phrase_in("an allowance", "storage")),
    "workers": Size(600, 0.25, phrase_in("an allowance", "time for bots and analyses")),
    "quick": Size(1, 0.1, phrase_in("an allowance", "time for bots")),  # on the queue of deadlines
    "notices": Size(200, 500 / _DAY, phrase_in("an allowance", "notices")),
}
_TIMES: dict[Kind, float] = {"player": 1, "address": 3, "share": 0.1, "visitor": 1, "monitor": 1}


class _Use:
    """One user's counts. Each is the time that it takes to drain, so it needs no upkeep."""

    def __init__(self, kind: Kind, who: str, sizes: dict[Resource, Size]) -> None:
        self.kind, self.who, self.sizes = kind, who, sizes
        self.full = {resource: size.burst / size.a_second for resource, size in sizes.items()}
        """How long each allowance takes to come back whole."""
        self.drained_at = dict.fromkeys(ALLOWANCES, 0.0)
        self.unshared = dict.fromkeys(ALLOWANCES, 0.0)
        self.seen = 0.0
        # A semaphore, at a fraction of the cost of Python's own.
        self.turns = SimpleQueue[None]()
        for _ in range(_AT_ONCE):
            self.turns.put(None)
        self.only_turn = SimpleQueue[None]()
        self.only_turn.put(None)
        self.download = SimpleQueue[None]()
        self.download.put(None)

    def wait(self, resource: Resource, now: float) -> float:
        """Above zero while the allowance is used up."""
        return self.drained_at[resource] - now - self.full[resource]

    def is_over(self, now: float) -> bool:
        return any(self.wait(resource, now) > 0 for resource in ALLOWANCES)


class Meter:
    def __init__(self, settings: Settings, redis: object, derived: Callable[..., str]) -> None:
        self.on = settings.rate_limit == "on"
        self._store, self._derived = usage.Usage(redis, tuple(ALLOWANCES)), derived
        self.sizes = {kind: _sizes(kind, factors(settings.allowances)) for kind in _TIMES}
        self._uses: dict[tuple[Kind, str], _Use] = {}
        self._shared_at = 0.0
        self._playing: list[str] = []
        self._lock = Lock()

    def tab(self, time_is: Resource) -> "Tab":
        return Tab(self, time_is)

    def use_of(self, kind: Kind, who: str) -> _Use:
        with self._lock:
            if (use := self._uses.get((kind, who))) is None:
                use = self._uses[kind, who] = _Use(kind, who, self.sizes[kind])
            use.seen = time.monotonic()
        return use

    def charge(self, uses: Sequence[_Use], *amounts: tuple[Resource, float]) -> None:
        with self._lock:
            now = time.monotonic()
            for use in uses:
                use.seen = now
                self._uses.setdefault((use.kind, use.who), use)
                for resource, amount in amounts:
                    seconds = amount / use.sizes[resource].a_second
                    use.drained_at[resource] = max(use.drained_at[resource], now) + seconds
                    use.unshared[resource] += seconds

    def is_over(self, player: str, resource: Resource) -> bool:
        return self.on and self.use_of("player", player).wait(resource, time.monotonic()) > 0

    def others_play(self, use: _Use) -> bool:
        """Whether another player has lately stored something, such as a move, through any process."""
        return len(self._playing) > 1 or any(name != self.name(use.kind, use.who) for name in self._playing)

    def keep_sharing(self) -> None:
        """Starts the thread that shares this process's counts."""

        def run() -> None:
            while True:
                time.sleep(_SHARE_SECONDS)
                try:
                    self.share()
                except Exception as error:
                    _log.debug("the meter's counts were not shared", extra={"error": repr(error)})

        if self.on:
            Thread(target=run, name="meter", daemon=True).start()

    def share(self) -> None:
        """Adds the new counts to the shared ones, and learns the totals, for whoever was seen meanwhile.

        Those who have used an allowance up are asked about too, as the operator may have given it back.
        """
        with self._lock:
            since, self._shared_at = self._shared_at, time.monotonic()
            self._uses = {key: use for key, use in self._uses.items() if use.seen > since - _IDLE_SECONDS}
            due = [use for use in self._uses.values() if use.seen >= since or use.is_over(since)]
            sent = {use: use.unshared for use in due}
            for use in sent:
                use.unshared = dict.fromkeys(ALLOWANCES, 0.0)
        totals = self._store.add({self.name(use.kind, use.who): [*new.values()] for use, new in sent.items()})
        with self._lock:
            now = time.monotonic()
            for use, total in zip(sent, totals, strict=True):
                for resource, seconds in zip(ALLOWANCES, total, strict=True):
                    use.drained_at[resource] = now + seconds + use.unshared[resource]
        storing = [use.who for use, new in sent.items() if use.kind == "player" and new["storage"] > 0]
        self._playing = self._store.playing([self.name("player", who) for who in storing[:2]])

    def name(self, kind: Kind, who: str) -> str:
        """A keyed hash, so that the store holds no address, and nothing of a player who was deleted."""
        return f"{kind}:{self._derived('meter', who)[:16]}"

    def used(self) -> dict[str, dict[Resource, float]]:
        """By `name`, the part of each allowance that is used now: 1 is all of it."""
        names, found = sorted(self._store.users()), {}
        totals = self._store.add(dict.fromkeys(names, [0.0] * len(ALLOWANCES)))
        for kind, sizes in self.sizes.items():
            for name, total in zip(names, totals, strict=True):
                if name.startswith(kind):
                    both = zip(sizes.items(), total, strict=True)
                    found[name] = {each: seconds * s.a_second / s.burst for (each, s), seconds in both}
        return found

    def clear(self, who: str) -> None:
        """Gives a player or an address their whole allowances back."""
        self._store.clear([self.name(kind, who) for kind in _TIMES])

    def clear_marked(self, mark: str) -> bool:
        """The same, for those whose hash begins so. Tells whether there were any."""
        if names := [name for name in self._store.users() if name.partition(":")[2].startswith(mark)]:
            self._store.clear(names)
        return bool(names)


def _sizes(kind: Kind, chosen: dict[str, float]) -> dict[Resource, Size]:
    sizes = {}
    for resource, size in ALLOWANCES.items():
        times = _TIMES["address" if (kind, resource) == ("visitor", "requests") else kind]
        times *= chosen.get("processor" if resource in ("play", "rush") else resource, 1)
        sizes[resource] = Size(size.burst * times, size.a_second * times, size.words)
    return sizes


class Tab:
    """Measures this thread's processor time and stored bytes, each time that it is entered."""

    def __init__(self, meter: Meter, time_is: Resource) -> None:
        self._meter, self._time_is = meter, time_is
        self._uses: list[_Use] = []
        self._may_rush = False
        self._bytes: list[int] = []
        self._turn: SimpleQueue[None] | None = None
        self._download: SimpleQueue[None] | None = None

    def __enter__(self) -> Self:
        if self._meter.on:
            self._began = time.thread_time()
            _TAB.set(self)
            usage.count_bytes(self._bytes)
        return self

    def __exit__(self, *_: object) -> None:
        if self._meter.on:
            seconds = time.thread_time() - self._began
            self._meter.charge(self._uses, (self._time_is, seconds), ("storage", sum(self._bytes)))
            if self._may_rush and self._uses and self._meter.others_play(use := self._uses[0]):
                # One long request must not hold up the next several.
                most = _LONGEST_REST_SECONDS * use.sizes["rush"].a_second
                self._meter.charge([use], ("rush", min(max(seconds, _LEAST_OF_A_RUSH), most)))
            self._bytes.clear()
            self.step_aside()
            _TAB.set(None)
            usage.count_bytes(None)

    def bill(self, player: str | None, address: str = "", *, is_monitor: bool = False) -> None:
        """Names who pays. A job has no address, and a request without a token has no player."""
        meter = self._meter
        if not meter.on:
            return
        if player is None:
            self._uses = [meter.use_of("monitor" if is_monitor else "visitor", address)]
        elif not address:
            self._uses = [meter.use_of("player", player)]
        else:
            self._uses = [meter.use_of("player", player), there := meter.use_of("address", address)]
            now = time.monotonic()
            for resource, drained_at in there.drained_at.items():
                if drained_at - now > there.full[resource]:
                    self._uses.append(meter.use_of("share", player))
                    break

    def admit(self, *, playing: bool) -> None:
        """Counts a request, or refuses it. One that is part of `playing` may draw on the reserve."""
        try:
            self.spend("requests")
            # Time is charged afterwards, so a thousand costly requests must not all get in before that.
            self._take_turn()
            if self.lack("processor"):
                self._time_is = "play" if playing else "processor"
                self.require(self._time_is)
        except Refused:
            self._uses = []  # The refusal is free, or the time that it names would not hold.
            raise
        self._may_rush = True
        self.rest()

    def rest(self) -> None:
        """Spreads a burst out. On a small server, one core kept busy slows everyone's moves."""
        if self._uses and (wait := self._uses[0].wait("rush", time.monotonic())) > 0:
            time.sleep(min(wait, _LONGEST_REST_SECONDS))

    def _take_turn(self) -> None:
        use, now = self._uses[0], time.monotonic()
        # With little time left, several at once would all be let in, and overdraw it several times over.
        is_low = use.wait("processor", now) > -use.full["processor"] * _LOW
        turns = use.only_turn if is_low or use.wait("rush", now) > 0 else use.turns
        self._turn = _taken(turns)

    def begin_download(self) -> None:
        """One at a time: a download is charged as it is made, so many could begin on the last second left."""
        if self._uses:
            self.step_aside()
            self._download = _taken(self._uses[0].download)
            try:
                self.require(self._time_is)
            except Refused:
                self.end_download()
                raise

    def end_download(self) -> None:
        if download := self._download:
            self._download = None
            download.put(None)

    def step_aside(self) -> None:
        if self._turn:
            self._turn.put(None)
            self._turn = None

    def lack(self, resource: Resource) -> tuple[float, bool] | None:
        """If it is used up: the seconds until there is some again, and whether it is the player's own."""
        uses, now = self._uses, time.monotonic()
        if uses and (wait := uses[0].wait(resource, now)) > 0:
            return wait, uses[0].kind == "player"
        if len(uses) == 3 and (wait := min(use.wait(resource, now) for use in uses[1:])) > 0:
            return wait, False
        return None

    def require(self, resource: Resource) -> None:
        if lacking := self.lack(resource):
            wait, name = math.ceil(lacking[0]), "processor" if resource == "play" else resource
            detail = _used_up(resource, lacking[1], datetime.fromtimestamp(time.time() + wait, UTC))
            raise Refused("too_many", "rate_limited", detail, retry_after=wait, allowance=name)

    def spend(self, resource: Resource) -> None:
        self.require(resource)
        self.spent(resource, 1)

    def spent(self, resource: Resource, amount: float) -> None:
        self._meter.charge(self._uses, (resource, amount))


def _taken(turns: SimpleQueue[None]) -> SimpleQueue[None]:
    try:
        turns.get(timeout=_TURN_SECONDS)
    except Empty:
        detail = phrase("Your earlier requests are still being answered. Send fewer at once.")
        raise Refused("too_many", "rate_limited", detail, retry_after=1, allowance="processor") from None
    return turns


_TAB: ContextVar[Tab | None] = ContextVar("tab", default=None)


def bill(player: str) -> None:
    """Names the player who pays for the job at hand."""
    if tab := _TAB.get():
        tab.bill(player)


def has_left(resource: Resource) -> bool:
    return not ((tab := _TAB.get()) and tab.lack(resource))


def require(resource: Resource) -> None:
    """Refuses the request at hand if its payer has used this allowance up."""
    if tab := _TAB.get():
        tab.require(resource)


def spend(resource: Resource) -> None:
    """As `require`, and counts one."""
    if tab := _TAB.get():
        tab.spend(resource)


def spent(resource: Resource, amount: float) -> None:
    if tab := _TAB.get():
        tab.spent(resource, amount)


def step_aside() -> None:
    """For a request that is about to wait, so that its payer's next one need not."""
    if tab := _TAB.get():
        tab.step_aside()


def _used_up(resource: Resource, by_player: bool, until: datetime) -> Phrase:
    told = (
        phrase("The allowance of {what} for this player is used up until {time} UTC on {day}.")
        if by_player
        else phrase("The allowance of {what} for this address is used up until {time} UTC on {day}.")
    ).format(
        what=ALLOWANCES[resource].words,
        time=f"{until:%H:%M:%S}",
        day=quantity(f"{until.day} {until:%B}", until.date()),
    )
    advice = phrase("Deleting cancelled games, imports and forks makes room at once.")
    return chained([told, advice]) if resource == "storage" else told
