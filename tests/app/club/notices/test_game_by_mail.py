import random
import re
from email import message_from_bytes, policy

import pytest

from app.club.accounts import players
from app.club.mail_moves.receiving import receive
from app.club.notices import channels, letter_parts
from app.games.queries import exports
from app.platform.settings import Settings
from app.wiring import wire
from rig.servers import RedisServer, wait_until
from tests.helpers.by_post import MailServer, moves_in, reply, text_of
from tests.helpers.inside import new_game, work
from turnbook import replay


@pytest.mark.parametrize("ruleset", ["dartmoor", "renature", "shamazantha"])
def test_a_whole_game_is_played_by_mail_alone_and_its_log_verifies(ruleset, monkeypatch):
    # Drawing would take most of the time, and the player here reads only the words.
    for drawing in ("board_svg", "as_png"):
        monkeypatch.setattr(letter_parts, drawing, lambda *given, **more: b"")
    with RedisServer() as redis, MailServer() as post:
        service = wire(
            Settings(redis.url, smtp_url=f"smtp://127.0.0.1:{post.port}", reply_address="moves@turnbook.test")
        )

        def next_letter():
            wait_until(lambda: post.received or work(service, "bots", "notices"), "a mail")
            return message_from_bytes(post.received.pop(0)[1], policy=policy.default)

        (ada, _), chance, answered = players.register(service, "Ada"), random.Random(1), set()
        channels.add(service, ada.id, "email", "ada@post.test", ["your_turn", "game_over"], replies=True)
        channels.confirm(service, re.search(r"/confirm/(\S+)", text_of(next_letter()))[1])
        game = new_game(service, "me", "bot:random", ruleset=ruleset, host=ada)
        while not (letter := next_letter())["Subject"].endswith("is over"):
            # A turn's mail and the answer to the move before may offer the same move.
            if (address := letter["Reply-To"]) and address not in answered:
                answered.add(address)
                assert receive(service, reply(letter, chance.choice(moves_in(letter)))) == "played"
        game = service.games.load(game.id)
        own = [step.actor.via for step in game.table.moves() if step.actor.role == "player"]
        assert game.table.result.ending == "played" and own.count("mail") == len(answered) > 3
        assert replay.load(exports.sealed_export(service, game)).verify().sound
