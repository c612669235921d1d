"""Check, then sign: holds each reply against the chain, and tells the player what was done in their seat."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import NoReturn

import msgspec

from domain.shuffle import digest
from replays.log.public import TABLE_COMMANDS
from replays.log.signing import Signer, drawn_signer
from replays.proof.evidence import Confirmed, Evidence, Shown, Terms
from turnbook.client.connection import Unproven
from turnbook.client.keeping import Keeper
from turnbook.client.outline import Data, Key, Outline, Unsigned, Untrue
from turnbook.client.seat_keys import own_shares, own_signer

_GAMES_IN_MEMORY = 200
_WAYS = {
    None: "Unless you sent that some other way, the server has played in your name.",
    "mail": "The server says that it came by mail. Was it yours?",
    "token": "The server says that it came with one of your tokens. Was it yours?",
}
FAULTS = (Untrue, LookupError, TypeError, ValueError, AttributeError, msgspec.MsgspecError)
"""A reply can be malformed in any way."""


class Checker:
    """One player's. Games of formats 1 and 2 have no public parts, so little of them can be checked."""

    def __init__(self, keeper: Keeper, warn: Callable[[str, str], None]) -> None:
        self.keeper, self._warn = keeper, warn
        self._outlines = OrderedDict[str, Outline]()
        self._lock = threading.RLock()

    def outline(self, game: str) -> Outline | None:
        return self._outlines.get(game)

    def version(self, game: str) -> int:
        """The last that is checked."""
        return outline.version if (outline := self.outline(game)) else 0

    def refuse(self, game: str, sentence: str) -> NoReturn:
        self._warn(game, sentence := f"{sentence} Nothing is signed on that.")
        raise Unproven(sentence)

    def check(self, game: Data, since: int, all_links: Callable[[], list[Data]]) -> None:
        """Raises `Unproven` unless a reply with the links after `since` holds."""
        name = game["id"]
        if any(move.get("type") in TABLE_COMMANDS for move in game.get("legal", ())):
            self.refuse(name, "The server lists a table command among your moves.")
        # Nobody sits at an import, so that word cannot excuse a player's game from the checks.
        if game.get("imported") and game.get("seat") is not None:
            self.refuse(name, "The server gives you a seat in an imported game.")
        if not self.has_chain(game):
            return
        with self._lock:
            outline = self._outlines.pop(name, None) or Outline(name)
            try:
                try:
                    self._follow(outline, game, game.get("links", []), since)
                except FAULTS:
                    if not since:
                        raise
                    # A server that was restored from a backup has another history, which may hold in itself.
                    links = [link for link in all_links() if link["public"]["version"] <= game["version"]]
                    self._follow(outline := Outline(name), game, links, 0)
            except FAULTS as fault:
                self.refuse(
                    name, str(fault) if isinstance(fault, Untrue) else "The server's log is malformed."
                )
            self._outlines[name] = outline
            if len(self._outlines) > _GAMES_IN_MEMORY:
                self._outlines.popitem(last=False)

    def has_chain(self, game: Data) -> bool:
        """Whether the game must come with public parts. One that had them once always must."""
        if self.outline(game["id"]) or any(
            each.format == 3 for each in self.keeper.evidence(game["id"]).terms
        ):
            return True
        return game["table_version"] > 2 and not game["imported"]

    def _follow(self, outline: Outline, game: Data, links: list[Data], since: int) -> None:
        before, version = outline.version, game["version"]
        outline.follow(links)
        # Another thread may have been shown later versions meanwhile.
        if max(since, 1) <= version < before and outline.hashes[version - 1] == game["hash"]:
            return
        if version != outline.version:
            raise Untrue(f"The server does not show how the game came to version {version}.")
        outline.compare(game)
        msgspec.convert(game["league"], str | None)
        receipt, evidence = game.get("receipt"), self.keeper.evidence(outline.game)
        if receipt and [receipt[each] for each in ("game", "version", "hash")] != [
            outline.game,
            version,
            game["hash"],
        ]:
            raise Untrue("The server's receipt is for something else than its reply.")
        if evidence.terms and any(_differ(terms, outline.terms) for terms in evidence.terms):
            raise Untrue("The game has other terms than those that you sat down to.")
        if game["seat"] is not None:
            self._check_seat(outline, game["seat"], evidence)
        if not before:
            self._compare_history(outline, evidence)

    def _check_seat(self, outline: Outline, seat: int, evidence: Evidence) -> None:
        own = [place for place, chair in enumerate(outline.chairs) if chair.keys[-1].public in evidence.keys]
        if seat not in (own or range(len(outline.chairs))):
            raise Untrue("The server gives you another seat than the one that has your key.")
        chair = outline.chairs[seat]
        if chair.kind != "player":
            raise Untrue("The server gives you a seat that no person has.")
        if chair.unopened and self._is_own(outline.game, chair.unopened):
            raise Untrue("The server does not show a move that it says you signed.")
        first = chair.keys[0]
        # Our clients always sign for a seat, so the server must have copied this key from elsewhere.
        if first.public and not chair.signed_for:
            drawn = (drawn_signer(secret, first.entropy) for secret in self.keeper.all_secrets())
            if any(signer.public_key == first.public for signer in drawn):
                raise Untrue("Your key has a seat in this game, but did not sign for it.")

    def _compare_history(self, outline: Outline, evidence: Evidence) -> None:
        kept = [(each.version, each.hash) for each in evidence.shown if 0 < each.version <= outline.version]
        if changed := [version for version, hashed in kept if outline.hashes[version - 1] != hashed]:
            sentence = f"version {min(changed)} is not the one that it showed before."
            self._warn(outline.game, f"The server's history has changed: {sentence}")

    def _is_own(self, game: str, key: Key) -> bool:
        return key.public in self.keeper.evidence(game).keys or bool(own_signer(self.keeper, game, key))

    def tell(self, game: Data) -> None:
        """Warns of what was done in the player's name, and keeps what a checked reply proves."""
        name, seat = game["id"], game["seat"]
        evidence, outline = self.keeper.evidence(name), self.outline(name)
        if outline:
            self._tell_of_records(outline, evidence)
        if seat is None or (outline and outline.version != game["version"]):
            return
        if outline:
            if outline.terms not in evidence.terms:
                self.keeper.add(Evidence(name, terms=[outline.terms]))
            end = outline.end
            if end and not any(each.public == end for each in evidence.shown):
                ending = Shown(end["version"], outline.hashes[end["version"] - 1], public=end)
                self.keeper.add(Evidence(name, shown=[ending]))
            keys = outline.chairs[seat].keys
            left = {key.public for chair, _, unseated in outline.gone if not unseated for key in chair.keys}
            sent = set(evidence.keys) - left
        else:
            shown = game["seats"][seat]
            keys, sent = [self.key(game)], set() if shown["key_replaced"] else set(evidence.keys)
            if shown["unsigned"] > len(evidence.confirmed) and sent:
                self._warn(name, "Your seat has a command that no device of yours signed.")
        if sent and game["table_version"] > 1 and not any(self._is_own(name, key) for key in keys):
            self._warn(name, "The server does not show the key that was sent for your seat.")

    def _tell_of_records(self, outline: Outline, evidence: Evidence) -> None:
        for record in self.unconfirmed(outline.game):
            told = f"No device of yours signed the {record.kind} at version {record.version} in your seat."
            self._warn(outline.game, f"{told} {_WAYS.get(record.via, _WAYS[None])}")
        for chair, version, unseated in outline.gone:
            lost = unseated and any(key.public in evidence.keys for key in chair.keys)
            if lost and not any(self._is_own(outline.game, each.keys[-1]) for each in outline.chairs):
                self._warn(outline.game, f"You were unseated at version {version}.")

    def unconfirmed(self, game: str) -> list[Unsigned]:
        if not (outline := self.outline(game)) or not outline.unsigned:
            return []
        confirmed = set(self.keeper.evidence(game).confirmed)
        records = [
            each
            for each in outline.unsigned
            if Confirmed(each.version, outline.hashes[each.version - 1]) not in confirmed
        ]
        keys = {key for each in records for key in (each.key, each.new_key) if key}
        own = {key for key in keys if self._is_own(game, key)}
        return [each for each in records if each.key in own and each.new_key not in own]

    def confirm(self, game: str, version: int, hashed: str) -> None:
        self.keeper.add(Evidence(game, confirmed=[Confirmed(version, hashed)]))

    def sent_unsigned(self, game: Data, after: int, kinds: list[str]) -> None:
        """Notes that the records which end with this reply are the player's own commands, of these types."""
        if not (outline := self.outline(game["id"])):
            return self.confirm(game["id"], game["version"], game["hash"])
        for record in self.unconfirmed(outline.game):
            is_sent = record.kind in kinds or ("move" in kinds and record.kind not in TABLE_COMMANDS)
            if is_sent and max(after, game["version"] - len(kinds)) < record.version <= game["version"]:
                self.confirm(outline.game, record.version, outline.hashes[record.version - 1])
        return None

    def lost_end(self, game: str) -> Data | None:
        """The receipt for an end that the chain no longer holds, with its public part."""
        evidence, outline = self.keeper.evidence(game), self.outline(game)
        for end in evidence.shown:
            if end.public and outline and end.hash not in outline.hashes[end.version - 1 : end.version]:
                for receipt in evidence.all_receipts:
                    if receipt.hash == end.hash:
                        return {"receipt": msgspec.to_builtins(receipt), "public": end.public}
        return None

    def key(self, game: Data) -> Key:
        """That of the player's seat in a checked game."""
        if game["seat"] is None:
            return Key()
        seat = game["seats"][game["seat"]]
        chairs = outline.chairs if (outline := self.outline(game["id"])) else []
        known = (key for chair in chairs for key in chair.keys if key.public == seat["key"])
        return next(known, Key(seat["key"] or "", seat.get("key_entropy") or ""))

    def has_key_seated(self, game: str) -> bool:
        chairs = outline.chairs if (outline := self.outline(game)) else []
        return any(chair.keys[-1].public in self.keeper.evidence(game).keys for chair in chairs)

    def signer(self, game: Data) -> Signer | None:
        return own_signer(self.keeper, game["id"], self.key(game))

    def share(self, game: Data) -> str | None:
        """The player's share, if it was drawn for this very game. An old game's share is no secret."""
        name, seat = game["id"], game["seats"][game["seat"]]
        sent, entropy = self.keeper.evidence(name).keys, seat.get("key_entropy") or ""
        if outline := self.outline(name):
            chair = outline.chairs[game["seat"]]
            entropy, vouched = chair.keys[0].entropy, [chair.keys[0].public] * chair.signed_for
        for key, share in own_shares(self.keeper, name, entropy):
            # An older game has no signed join, so a second device has only the server's word.
            is_for_this_game = key in sent or (key in vouched if outline else not sent)
            if is_for_this_game and digest("share", share) == seat["commitment"]:
                return share
        return None


def _differ(asked: Terms, found: Terms) -> bool:
    return any(getattr(asked, name) not in (None, getattr(found, name)) for name in Terms.__struct_fields__)
