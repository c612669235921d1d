from app.platform.store import keys
from app.platform.store.connection import connect
from rig.checks import faults_of, faults_of_store
from rig.servers import Service
from tests.helpers.operating import LEAN, new_game


def test_the_checks_notice_a_wrong_count_a_lost_move_and_an_extra_one():
    with Service(*LEAN) as service:
        game = new_game(service.url)
        game.play_out()
        assert faults_of_store(service.redis_url, [game]) == []
        redis = connect(service.redis_url)
        redis.hset(redis.keys(keys.projection("*", "tally", "*"))[0], "counted twice", 1)
        [difference] = faults_of_store(service.redis_url, [game])
        assert "differs from a rebuild" in difference

        last = game.moves.pop()
        assert "moves of people" in " ".join(faults_of(game))
        game.moves += [last, last._replace(receipt={**last.receipt, "version": 999})]
        found = " ".join(faults_of(game))
        assert "lacks the acknowledged moves of versions [999]" in found and "does not verify" in found
