"""A running game as its public parts prove it. docs/log-format.md lists what a client checks."""

from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from domain.shuffle import digest
from domain.table.setup import Settings
from replays.log.public import TABLE_COMMANDS, digest_of
from replays.log.record import NO_HASH
from replays.log.signing import creation_is_genuine, join_is_genuine, move_is_genuine
from replays.proof.evidence import Terms

Data: TypeAlias = dict[str, Any]
_OWN_ACTS = {
    "player_joined": "join",
    "seat_substituted": "join",
    "player_left": "leave",
    "player_resigned": "resign",
    "key_replaced": "replace_key",
    "share_revealed": "reveal_share",
}
"""The events that only this command of their own seat can give."""
_AS_CREATED = ("fixed", "components_hash", "parent", "commitment", "simultaneous")
_RESEATING = ("player_joined", "player_left", "player_unseated")
_SERVERS_ACTS = {
    "game_rewound": "rewound the game",
    "score_adjusted": "adjusted a score",
    "player_forfeited": "recorded a forfeit",
    "player_removed": "took a player out of the game",
    "turn_timed_out": "recorded a timeout",
    "seat_taken_over": "let a bot stand in",
    "seat_opened": "opened a seat to a substitute",
    "player_unseated": "unseated a player",
    "game_ended": "ended the game",
}


class Untrue(Exception):
    """What the server says does not hold. The message is a sentence for the player."""


class Key(Struct, frozen=True):
    """A public key, and the entropy that came with it."""

    public: str = ""
    entropy: str = ""


class Unsigned(Struct, frozen=True):
    """A record in a seat that had a key, which that key did not sign."""

    version: int
    kind: str
    """The command's type, or `move` if it is secret."""
    key: Key
    new_key: Key | None
    """What it put in that key's place."""
    via: str | None
    """`mail` or `token`, if the server says that it came that way."""


class Chair(Struct):
    kind: str
    keys: list[Key] = msgspec.field(default_factory=lambda: [Key()])
    """Those of whoever sits here now, in turn."""
    commitment: str = ""
    signed_for: bool = False
    """The first key signed for taking the chair."""
    revealed: bool = False
    last_record: int = 0
    unopened: Key | None = None
    """A key that signed a move which came without its opening."""


class Outline:
    """It is of no further use once a method has raised."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.hashes: list[str] = []
        self.header: Data = {}
        self.created: Data = {}
        self.setup: Data | None = None
        """As the creator is shown it."""
        self.chairs: list[Chair] = []
        self.started = False
        self.end: Data | None = None
        """The public part that ended the game, unless a rewind followed."""
        self.unsigned: list[Unsigned] = []
        self.gone: list[tuple[Chair, int, bool]] = []
        """Who gave up a chair, at which version, and whether they were unseated."""
        self.acts: list[str] = []
        self.signatures: set[str] = set()

    @property
    def version(self) -> int:
        return len(self.hashes)

    @property
    def settings(self) -> Settings:
        return msgspec.convert(self.created["settings"], Settings)

    @property
    def terms(self) -> Terms:
        settings, header = self.settings, self.header
        return Terms(
            header["ruleset"],
            header["format"],
            len(self.chairs),
            settings.sealed_deal,
            settings.signed_moves,
            tuple(self.created["fixed"]),
        )

    @property
    def full(self) -> bool:
        return all(chair.kind != "open" for chair in self.chairs)

    def follow(self, links: list[Data]) -> None:
        """Takes in the links that are new. They must not end in the middle of a signed list."""
        links = [link for link in links if link["public"]["version"] > self.version]
        opened = [_opened(link) for link in links]
        for place, link in enumerate(links):
            public, version = link["public"], self.version + 1
            if (public["version"], public["prev"]) != (version, self.hashes[-1] if self.hashes else NO_HASH):
                raise Untrue(f"Version {version} does not build on the one before.")
            if version == 1:
                self._create(public, opened[place])
            else:
                self._check_sender(public, opened, place)
            for event in public["events"][version == 1 :]:
                self._apply(public, event)
            kinds = {event["type"] for event in public["events"]}
            if version > 1 and public["actor"]["role"] not in ("player", "bot"):
                acts = [act for kind, act in _SERVERS_ACTS.items() if kind in kinds]
                self.acts += [f"At version {version} the server {act}." for act in acts[:1]]
            self.hashes.append(digest_of(public))

    def _create(self, public: Data, opened: Data) -> None:
        self.header, self.created = header, created = public["header"], public["events"][0]
        if (header["game"], header["format"], created["type"]) != (self.game, 3, "game_created"):
            raise Untrue("Version 1 begins another game.")
        signature = public.get("signature")
        if signature and not creation_is_genuine(signature["value"], self.game, header["ruleset"], created):
            raise Untrue("The terms are not those that the game's creator signed.")
        self.setup = opened["command"]["setup"] if opened else None
        key, commitment = Key(created.get("key", ""), created["entropy"]), created.get("share_commitment", "")
        self.chairs = [
            Chair(seat, [key], commitment, bool(signature)) if seat == "player" else Chair(seat.split(":")[0])
            for seat in created["seats"]
        ]

    def _check_sender(self, public: Data, opened: list[Data], place: int) -> None:
        actor, version, own = public["actor"], public["version"], opened[place]
        if actor["role"] != "player":
            return
        chair, command, signature = self._chair(actor["seat"]), own.get("command", {}), own.get("signature")
        key, kind = chair.keys[-1], command.get("type", "move")
        if kind == "join":
            holds = not signature or join_is_genuine(
                signature["value"], self.game, signature["version"], self._hash(signature), command
            )
        elif not signature:
            holds = True
            if actor.get("signed") and not own:
                chair.unopened = key
            elif key.public:
                new = Key(command["key"], command.get("entropy", "")) if kind == "replace_key" else None
                self.unsigned.append(Unsigned(version, kind, key, new, actor.get("via")))
        elif place and opened[place - 1].get("signature") == signature:
            holds = kind not in TABLE_COMMANDS and chair.last_record == version - 1
        else:
            run = place + 1
            while run < len(opened) and opened[run].get("signature") == signature:
                run += 1
            commands = [*(each["command"] for each in opened[place:run]), *signature.get("unplayed", ())]
            signed = actor["seat"], signature["version"], self._hash(signature), commands
            # A seat's first key signs for itself.
            signer = key.public or (command["key"] if kind == "replace_key" else "")
            holds = chair.last_record <= signature["version"] and move_is_genuine(
                signer, signature["value"], self.game, *signed
            )
        if not holds:
            raise Untrue(f"Version {version} does not match its player's signature.")
        chair.last_record = version
        if signature:
            self.signatures.add(signature["value"])

    def _hash(self, signature: Data) -> str:
        return self.hashes[signature["version"] - 1] if 0 < signature["version"] <= self.version else ""

    def _chair(self, seat: int) -> Chair:
        if not 0 <= seat < len(self.chairs):
            raise Untrue(f"Version {self.version + 1} names a seat that the game does not have.")
        return self.chairs[seat]

    def _apply(self, public: Data, event: Data) -> None:
        if not self._allows(public, event):
            raise Untrue(
                f"Version {public['version']} holds a {event['type']} that the table's rules refuse."
            )
        seat, command = _seat_in(event), public.get("command", {})
        match event["type"]:
            case "player_joined" | "seat_substituted":
                key = Key(event.get("key", ""), command.get("entropy", ""))
                old, signed = self.chairs[seat], "signature" in public
                commitment = event.get("share_commitment", old.commitment)
                self.chairs[seat] = Chair(
                    "player", [key], commitment, signed, old.revealed, public["version"]
                )
            case "player_left" | "player_unseated":
                self.gone.append((self.chairs[seat], public["version"], event["type"] == "player_unseated"))
                self.chairs[seat] = Chair("open")
            case "key_replaced":
                self.chairs[seat].keys.append(Key(event["key"], command.get("entropy", "")))
            case "share_revealed":
                self.chairs[seat].revealed = True
            case "game_started":
                self.chairs, self.started = [self.chairs[chair] for chair in event["seating"]], True
            case "game_ended" | "game_rewound":
                self.end = public if event["type"] == "game_ended" else None

    def _allows(self, public: Data, event: Data) -> bool:
        kind, seat, command = event["type"], _seat_in(event), public.get("command", {})
        if kind in _OWN_ACTS:
            sender = public["actor"]["role"], public["actor"].get("seat"), command.get("type")
            if sender != ("player", seat, _OWN_ACTS[kind]) or event.get("key", "") != command.get("key", ""):
                return False
        if kind in _RESEATING and (self.started or any(chair.revealed for chair in self.chairs)):
            return False
        match kind:
            case "player_joined":
                due = command.get("commitment", "") if self.settings.sealed_deal else ""
                return self._chair(seat).kind == "open" and event.get("share_commitment", "") == due
            case "share_revealed":
                return self.full and digest("share", event["share"]) == self._chair(seat).commitment
            case "game_started":
                sealed = all(chair.revealed for chair in self.chairs if chair.commitment)
                each_once = sorted(event["seating"]) == list(range(len(self.chairs)))
                return self.full and sealed and each_once and not self.started
            case "seat_substituted":
                return self.started
        return bool(kind != "game_created")

    def compare(self, game: Data) -> None:
        """Raises unless this summary of the latest version says what the public parts say."""
        created, events = self.created, self.end["events"] if self.end else ()
        end = next((event for event in reversed(events) if event["type"] == "game_ended"), None)
        status = "finished" if end else "playing" if self.started else "waiting"
        owing = [seat for seat, chair in enumerate(self.chairs) if chair.commitment and not chair.revealed]
        may_count = self.settings.rated and not (created["fixed"] or self.settings.hints or game["imported"])
        # Only the rules know whether its ending has cost the game its rating.
        rated = may_count and (game["rated"] or not end)
        proven = {
            "hash": self.hashes[-1],
            "ruleset": self.header["ruleset"],
            "rules_version": self.header["rules_version"],
            "table_version": self.header["format"],
            "settings": self.settings,
            **{name: created.get(name) for name in _AS_CREATED},
            "rated": rated,
            "status": status,
            "ending": end and end["ending"],
            "result": end and {"scores": end["scores"], "winners": end["winners"]},
            "awaiting_shares": owing if status == "waiting" and self.full else [],
            "seats": [
                (n, c.kind, c.keys[-1].public, c.commitment, c.revealed) for n, c in enumerate(self.chairs)
            ],
        }
        seats = [
            (s["seat"], s["kind"], s["key"] or "", s["commitment"] or "", s["revealed"])
            for s in game["seats"]
        ]
        told = game | {"settings": msgspec.convert(game["settings"], Settings), "seats": seats}
        for name, value in proven.items():
            if (told[name] or None) != (value or None):
                raise Untrue(
                    f"What the server says of the {name.replace('_', ' ')} is not what its log holds."
                )


def _seat_in(event: Data) -> int:
    seat: int = event["chair"] if "chair" in event else event.get("seat", -1)
    return seat


def _opened(link: Data) -> Data:
    """A record's command and signature, or nothing if they are another seat's secret."""
    public, opening = link["public"], link.get("opening")
    if link.keys() - {"public", "opening"}:
        raise ValueError("A link has a field that no hash covers.")
    if "command" in public:
        return dict(public)
    if opening and digest_of(opening) != public["command_hash"]:
        raise Untrue(f"The command of version {public['version']} is not the one that its log holds.")
    return opening or {}
