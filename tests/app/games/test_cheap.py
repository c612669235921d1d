"""Work that must stay small however much is stored. These tests count work, never time."""

import gzip
import json
import zlib
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import languages
from app.cli.backup import restore
from app.club.accounts import players
from app.games import packing, projections
from app.games.commands import imports, moves, rematches, tables
from app.games.queries import exports, lists, news, replies
from app.games.queries.inbox import inbox_of
from app.games.queries.lobby import open_tables
from app.platform.errors import Refused
from app.platform.idempotency import Attempt
from app.platform.settings import Settings
from app.platform.store import keys
from app.platform.store.backup.file import read_backup, write_backup
from app.platform.store.backup.snapshot import copy_in, copy_out
from app.upkeep import upgrade
from app.web.pictures import board_svg, raster
from app.web.pictures.apart import png_made_apart
from app.wiring import wire
from domain import registry
from domain.table import messages as m
from domain.table import setup
from domain.table.story import since_last_move
from replays.log import chain, files
from replays.proof.verify import verify
from rig.servers import RedisServer
from tests.helpers.club import Club
from tests.helpers.inside import work


@pytest.fixture(scope="module")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def club(redis_server):
    redis_server.client().flushall()
    return Club(redis_server.url)


def another_process(club):
    return wire(Settings(club.service.settings.redis_url, rate_limit="off"))


@pytest.fixture
def folded(monkeypatch):
    """Grows by one with each record that is folded."""
    seen, advance = [], chain.advance
    monkeypatch.setattr(chain, "advance", lambda *given: seen.append(1) or advance(*given))
    return seen


@contextmanager
def at_most_commands(club, most):
    before = club.redis.info("stats")["total_commands_processed"]
    yield
    assert club.redis.info("stats")["total_commands_processed"] - before <= most


def summary(service, game, caller):
    return replies.GameSummary(**replies.summary_fields(game, caller, replies.seated(service, game)))


def with_own_cards(club, host):
    rules = registry.find("dartmoor")
    cards = dict(rules.components())
    wish = m.CreateGame(("me", "open"), setup.Settings("public"), setup.Setup(components={"cards": cards}))
    game = tables.create(club.service, host, rules, wish, Attempt()).game
    return game, len(json.dumps(cards, separators=(",", ":")))


def test_a_past_version_is_folded_from_a_nearby_snapshot(club, folded):
    game_id = club.start("bot:random", "bot:random", ruleset="dartmoor", seed=1)
    games, then = club.service.games, {}
    for _ in range(130):
        club.move(game_id)
        then[club.table(game_id).version] = games.load(game_id)
    game = games.load(game_id)
    games.at(game, 130)
    for version in (129, 2, 50, 51, 52, 100, 101, 102):
        folded.clear()
        past = games.at(game, version)
        assert len(folded) < 50 and games.records(past, version) == games.records(game, version, version)
        assert replies.show(club.service, past, None, 0) == replies.show(club.service, then[version], None, 0)


def test_lists_fold_no_game_and_say_what_the_games_say(club, folded):
    ada, bo = club.register("Ada", "Bo")
    clock = setup.Clock(600, 60, "forfeit", 0)
    ids = [
        club.beat(ada, bo),
        club.start(ada, bo, "bot:random", clock=clock),
        with_own_cards(club, ada)[0].id,
    ]
    tables.remove_player(club.service, club.start(ada, bo), ada.id)
    packing.pack(club.service, ids[0])

    def listed(service, player):
        found = lists.my_games(service, player, None, 50, None).games
        return found + open_tables(service, player, 50, None).games

    for change in (lambda: None, lambda: club.move(ids[1])):
        change()
        listed(club.service, ada)
        players.rename(club.service, bo, "Ada")
        for player in (ada, bo):
            folded.clear()
            shown = listed(another_process(club), player)
            assert len(shown) >= 4 and not folded
            load = club.service.games.load
            assert shown == [summary(club.service, load(each.id), player.id) for each in shown]
    assert not any(b"Ada" in club.redis.get(key) for key in club.redis.keys("*:brief:*"))


@pytest.mark.parametrize("ruleset", ["dartmoor", "renature", "shamazantha"])
def test_the_inbox_folds_no_game_and_tells_what_the_game_tells(club, folded, ruleset):
    people = club.register("ada", "Éloïse")
    game_id, told = club.start(*people, "bot:random", ruleset=ruleset, seed=3), 0
    for _ in range(40):
        club.move(game_id)
        game = club.service.games.load(game_id)
        players.rename(club.service, people[0], f"<{game.chain.hash[:24]} 1>" if told % 2 else "ada")
        for player in people:
            lists.my_games(club.service, player, None, 50, None)
            inbox_of(club.service, player, 50, None)
            folded.clear()
            shown = inbox_of(another_process(club), player, 50, None).games
            assert not folded and len(shown) == (player.id in projections.waited_for(game))
            expected = since_last_move(game.table, game.seat_of(player.id), replies.names(club.service, game))
            for language in map(languages.find, languages.codes() if shown else ()):
                assert language.encode(shown[0].since) == language.encode(expected)
            told += bool(shown and expected)
    assert told > 5


def test_the_list_of_disputes_folds_no_game(club, folded):
    ada, bo, cy = (replace(each, referee=True) for each in club.register("Ada", "Bo", "Cy"))
    game = club.service.games.load(club.start(ada, bo))
    moves.apply(club.service, game, m.Actor("player", 0), [m.OpenDispute(game.table.version, "Why?")])
    lists.disputes(club.service, cy, 50, None)
    folded.clear()
    found = [len(lists.disputes(another_process(club), each, 50, None).games) for each in (ada, bo, cy)]
    assert found == [0, 0, 1] and not folded


def test_a_worker_folds_a_public_table_before_the_lobby_is_asked_for_it(club, folded):
    game, _ = with_own_cards(club, *club.register("Ada"))
    work(club.service, "projections")
    folded.clear()
    assert [each.id for each in open_tables(another_process(club), None, 50, None).games] == [game.id]
    assert not folded


def test_a_list_shows_an_import_as_its_newest_importer_sees_it(club):
    ada, bo, cy = club.register("Ada", "Bo", "Cy")
    log = club.export(club.beat(ada, bo))
    club.redis.delete(*club.redis.keys(keys.LOG_PATTERN))
    service = another_process(club)
    for importer in (cy, bo):
        game, _ = imports.import_log(service, importer, log)
        for _ in ("folded", "stored"):
            [shown] = lists.my_games(service, importer, None, 50, None).games
            assert shown == summary(service, game, importer.id) and shown.host


def test_a_card_file_is_stored_once_and_exported_as_it_was_hashed(club, tmp_path):
    [ada] = club.register("Ada")
    game, size = with_own_cards(club, ada)
    assert len(game.newest_line) > 2 * size * 0.9
    [(_, fields)] = club.redis.xrange(keys.log(game.id))
    assert len(fields[b"record"]) < 1.1 * size
    tables.cancel(club.service, game.id, ada)
    exported = club.export(game.id)
    assert exported.startswith(game.newest_line + b"\n") and verify(exported).sound
    for _ in ("as a stream", "packed"):
        write_backup(tmp_path / "backup.gz", copy_out(club.redis))
        club.redis.flushall()
        copy_in(club.redis, read_backup(tmp_path / "backup.gz"))
        service = another_process(club)
        assert exports.sealed_export(service, service.games.load(game.id)) == exported
        packing.pack(service, game.id)
    assert club.redis.strlen(keys.log(game.id)) < 0.7 * len(zlib.compress(game.newest_line, 9))


def test_a_gzip_file_cannot_hide_work_in_empty_members_names_or_padding():
    empty, text = gzip.compress(b""), gzip.compress(b"text")
    with pytest.raises(files.TooLarge, match="20,000 parts"):
        files.unpacked(empty * 400_000)
    named = text[:3] + b"\x08" + text[4:10] + b"n" * 2**20 + b"\0" + text[10:]
    assert files.unpacked(named + empty * 9 + bytes(2**20) + text + bytes(9)) == b"texttext"


def test_a_png_is_not_rendered_in_the_process_that_takes_moves(monkeypatch):
    svg = board_svg(registry.find("dartmoor"), None, ["Ада", "Bo"])
    expected = raster.as_png(svg)
    raster.as_png.cache_clear()
    monkeypatch.delattr(raster.resvg_py, "svg_to_bytes")
    assert png_made_apart(svg) == expected


def test_cancelled_rematches_do_not_make_a_game_dear_to_read(club):
    ada, bo = club.register("Ada", "Bo")
    game_id, service, offers = club.beat(ada, bo), another_process(club), []

    def ask(number):
        return rematches.rematch(service, game_id, ada, m.Join(""), attempt=Attempt(f"try {number}")).game.id

    for number in range(25):
        offers.append(ask(number))
        tables.cancel(service, offers[-1], ada)
    standing = ask(25)
    reader = another_process(club)
    reader.derived("warm")
    with at_most_commands(club, 8):
        assert rematches.find(reader, game_id)[1] == standing
    assert ask(0) == offers[0]
    club.redis.delete(keys.log(standing), keys.log(offers[-1]))
    assert rematches.find(another_process(club), game_id) == (None, offers[-1])


@pytest.mark.parametrize("deleted", [[0], [1], [2], [0, 1, 2]])
def test_a_cancelled_rematch_can_be_deleted_and_its_id_is_not_used_again(club, deleted):
    ada, bo = club.register("Ada", "Bo")
    game_id, service, offers = club.beat(ada, bo), club.service, []
    for _ in range(3):
        offers.append(rematches.rematch(service, game_id, ada, m.Join("")).game.id)
        tables.cancel(service, offers[-1], ada)
    next_id = rematches.find(service, game_id)[1]
    for number in deleted:
        imports.delete(service, offers[number], ada)
        assert not club.redis.exists(keys.log(offers[number]))
    assert rematches.rematch(service, game_id, ada, m.Join("")).game.id == next_id
    club.redis.delete(keys.beside(game_id, "rematches"))
    joined = rematches.rematch(another_process(club), game_id, bo, m.Join("")).game
    assert (joined.id, joined.table.status) == (next_id, "playing")


def test_a_restore_keeps_its_rematches_and_gives_no_lost_ones_id_to_another(club, tmp_path):
    ada, bo = club.register("Ada", "Bo")
    kept, lost, used = club.beat(ada, bo), club.beat(ada, bo), []

    def ask(game_id):
        return rematches.rematch(another_process(club), game_id, ada, m.Join("")).game.id

    standing = ask(kept)
    for number in range(3):
        write_backup(backup := tmp_path / f"{number}.gz", copy_out(club.redis))
        for _ in ("the same backup", "twice"):
            used.append(ask(lost))
            club.redis.flushall()
            restored = CliRunner().invoke(
                restore, [str(backup), "--redis-url", club.service.settings.redis_url]
            )
            assert restored.exit_code == 0, restored.output
            assert ask(kept) == standing
        tables.cancel(another_process(club), standing, ada)
        used.append(standing)
        standing = ask(kept)
    assert len({*used, standing}) == 10


def test_a_challenged_player_hears_that_it_was_cancelled_and_keeps_no_trace_once_it_is_deleted(club):
    ada, bo = club.register("Ada", "Bo")
    service, wish = club.service, m.CreateGame(("me", f"player:{bo.id}"), setup.Settings(), setup.Setup())
    game = tables.create(service, ada, registry.find("shamazantha"), wish, Attempt()).game
    marks = service.store.listings.feed(bo.id, None)[1]
    tables.cancel(service, game.id, ada)
    assert [(each.id, each.status) for each in news.feed(service, bo, None, marks, 0).games] == [
        (game.id, "finished")
    ]
    imports.delete(service, game.id, ada)
    assert not service.store.listings.in_feed(bo.id)


def test_a_start_or_a_worker_makes_the_index_of_names_and_a_search_does_not(club):
    pipeline = club.redis.pipeline()
    for number in range(1500):
        pipeline.hset(keys.player(f"{number:016x}"), mapping={"name": f"P{number}", "created_at": 1})
    pipeline.execute()
    upgrade.prepare(club.service)
    with at_most_commands(club, 8):
        assert [each.name for each in players.search(club.service, "p1499")] == ["P1499"]
    club.service.store.players.directory.drop()
    with at_most_commands(club, 8), pytest.raises(Refused, match="being made"):
        players.search(club.service, "p1499")
    work(club.service, "projections")
    assert len(players.search(club.service, "p1499")) == 1
