"""Keeps what the server says of a player's games, and notices when it contradicts itself."""

import time
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from replays.log.signing import Receipt, SignedRefusal, receipt_is_genuine
from replays.proof.evidence import Evidence, Reveal, Shown
from turnbook.client.keeping import Keeper


class Witness:
    def __init__(self, keeper: Keeper, warn: Callable[[str, str], None]) -> None:
        self._keeper, self._warn = keeper, warn

    def latest(self, game: str) -> int:
        """The latest version whose hash is kept, or 0."""
        evidence = self._keeper.evidence(game)
        return max(
            [0, *(each.version for each in evidence.shown), *(each.version for each in evidence.receipts)]
        )

    def game(self, game: dict[str, Any], sent: Any) -> None:
        """A reply that shows a game in which the player has a seat."""
        name, seat, events = game["id"], game["seats"][game["seat"]], game.get("events")
        self._shown(name, [Shown(game["version"], game["hash"], events or None)])
        if isinstance(sent, dict) and sent.get("key") and seat["key"] == sent["key"]:
            self.key(name, sent["key"])

    def records(self, game: str, reply: dict[str, Any]) -> None:
        if not self.latest(game):
            return
        entries = [Shown(each["version"], each["hash"], each["events"] or None) for each in reply["records"]]
        if reply.get("receipt"):
            receipt = self._checked(reply["receipt"])
            entries.append(Shown(receipt.version, receipt.hash, receipt=receipt))
        self._shown(game, entries)

    def receipt(self, given: Any) -> None:
        receipt = self._checked(given)
        if receipt not in self._keeper.evidence(receipt.game).receipts:
            self._shown(receipt.game, [Shown(receipt.version, receipt.hash)])
            self._keeper.add(Evidence(receipt.game, receipts=[receipt]))

    def _checked(self, given: Any) -> Receipt:
        receipt = msgspec.convert(given, Receipt)
        if not receipt_is_genuine(receipt):
            self._warn(receipt.game, f"The server's receipt for version {receipt.version} is not genuine.")
        return receipt

    def refusal(self, given: Any) -> None:
        refusal = msgspec.convert(given, SignedRefusal)
        self._keeper.add(Evidence(refusal.game, refusals=[refusal]))

    def key(self, game: str, key: str) -> None:
        if key not in self._keeper.evidence(game).keys:
            self._keeper.add(Evidence(game, keys=[key]))

    def may_reveal(self, game: dict[str, Any]) -> bool:
        """Notes that the share goes out now. False if it went out before, when others were committed."""
        commitments = [seat["commitment"] or "" for seat in game["seats"]]
        own = commitments[game["seat"]]
        reveals = [each for each in self._keeper.evidence(game["id"]).reveals if own in each.commitments]
        if not reveals:
            self._keeper.add(Evidence(game["id"], reveals=[Reveal(game["version"], commitments)]))
        return all(reveal.commitments == commitments for reveal in reveals)

    def _shown(self, game: str, entries: Iterable[Shown]) -> None:
        evidence, new, changed = self._keeper.evidence(game), [], []
        for entry in entries:
            known = [each for each in evidence.shown if each.version == entry.version]
            receipts = [each for each in evidence.receipts if each.version == entry.version]
            if {each.hash for each in known}.union(each.hash for each in receipts) - {entry.hash}:
                changed.append(entry.version)
            alike = [each for each in known if each.hash == entry.hash]
            new_events = entry.events and all(each.events != entry.events for each in alike)
            signed = any(each.receipt for each in alike) or any(each.hash == entry.hash for each in receipts)
            if not alike or new_events or (entry.receipt and not signed):
                new.append(msgspec.structs.replace(entry, seen_at=int(time.time() * 1000)))
        if new:
            self._keeper.add(Evidence(game, shown=new))
        if changed:
            self._warn(
                game,
                f"The server's history has changed: version {changed[0]} is not the one that it "
                "showed before.",
            )
