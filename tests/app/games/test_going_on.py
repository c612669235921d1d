"""Floods of table commands in games of each format."""

from functools import partial

import msgspec
import pytest

from app.games.commands import moves, pacing, tables
from app.platform.errors import Refused
from app.platform.idempotency import Attempt
from domain import registry
from domain.table import messages as m
from domain.table.setup import Settings, Setup
from replays.log.chain import new_chain
from replays.log.signing import seat_signer
from replays.proof.verify import verify
from rig.servers import RedisServer
from tests.helpers.club import Club
from tests.helpers.replays.javascript import in_javascript

FLOOD = [{"type": "pause"}, {"type": "resume"}]


@pytest.fixture(scope="module")
def club():
    with RedisServer() as server:
        yield Club(server.url)


class Pair:
    def __init__(self, club, monkeypatch, log_format, signed):
        monkeypatch.setattr(tables, "new_chain", partial(new_chain, log_format=log_format))
        self.club, self.service, self.people = club, club.service, club.register("Ada", "Bo")
        self.signers = [seat_signer("s", label) for label in "ab" if signed]
        first, second = [signer.public_key for signer in self.signers] or ["", ""]
        wish = m.CreateGame(("me", "open"), Settings(signed_moves=signed), Setup(seed=1), key=first)
        game = tables.create(self.service, self.people[0], registry.find("renature"), wish, Attempt()).game
        self.id = tables.join(self.service, game.id, self.people[1], game.private.invite, "", second).game.id

    def now(self):
        return self.service.games.load(self.id)

    def send(self, seat, *commands, seen=None):
        chain = (seen or self.now()).chain
        version = chain.table.version
        signature = (
            self.signers[seat].move(self.id, seat, version, chain.hash, commands) if self.signers else None
        )
        return moves.send(self.service, self.id, self.people[seat], version, commands, signature=signature)

    def two_steps(self):
        table = self.now().table
        first = table.rules.legal(table.game, 0)[0]
        after = table.rules.fold(table.game, table.rules.decide(table.game, 0, first))
        return msgspec.to_builtins([first, table.rules.legal(after, 0)[0]])

    def assert_sound(self):
        self.send(1, {"type": "resign"})
        log = self.club.export(self.id)
        assert verify(log).sound and in_javascript(log)["sound"]


@pytest.mark.parametrize(("log_format", "signed"), [(1, False), (2, False), (3, False), (3, True)])
def test_a_list_of_moves_holds_through_a_flood_and_is_played_once(club, monkeypatch, log_format, signed):
    pair = Pair(club, monkeypatch, log_format, signed)
    seen, steps = pair.now(), pair.two_steps()
    for command in FLOOD * 10:
        pair.send(1, command)
    assert len(pair.send(0, *steps, seen=seen).records) == 2
    with pytest.raises(Refused, match="Look at it again"):
        pair.send(0, *steps, seen=seen)
    pair.assert_sound()


def test_a_move_that_meets_a_dispute_which_its_sender_has_not_seen_is_stale(club, monkeypatch):
    pair = Pair(club, monkeypatch, 3, True)
    seen, steps = pair.now(), pair.two_steps()
    pair.send(1, {"type": "open_dispute", "version": 1, "reason": "Wait."})
    for version, code in ((seen, "stale_version"), (None, "in_dispute")):
        with pytest.raises(Refused) as refused:
            pair.send(0, *steps, seen=version)
        assert refused.value.code == code


def test_a_flood_dries_up_in_a_signed_game_of_format_2(club, monkeypatch):
    pair, taken = Pair(club, monkeypatch, 2, True), 0
    for _ in range(600):
        club.clock.time += 100
        try:
            pair.send(1, FLOOD[taken % 2])
            taken += 1
        except Refused as refused:
            assert refused.code == "rate_limited" and "refusal" not in refused.facts
    # In a minute there is time for waits of 1, 2, 4, 8 and 16 seconds.
    assert taken == pacing.FREE_COMMANDS + 5
    pair.send(0, *pair.two_steps())
    pair.assert_sound()
