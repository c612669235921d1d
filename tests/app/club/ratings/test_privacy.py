"""Figures that an earlier release stored tell a stranger no more of private games than new ones do."""

import json
import zlib

import pytest
from msgspec.structs import replace

from app.club.ratings import careers, entries, privacy, ratings, recording
from app.club.ratings.summary import summary_of
from app.games import packing
from app.platform.store import keys
from app.platform.store.backup.file import read_backup
from app.platform.store.backup.snapshot import copy_in
from app.upkeep import upgrade
from replays.log.record import canonical
from tests.helpers.keep_release import RELEASES

NAME = "shamazantha"


def as_1_1_0_stored_it(raw):
    entry = json.loads(canonical(entries.stored_entry(raw)))
    del entry["summary"]["private"]
    deflate = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=entries._WORDS)
    return raw[:1] + deflate.compress(canonical(entry)) + deflate.flush()


def test_a_store_of_1_1_0_hides_private_games_at_once_and_soon_shows_the_rest(club):
    service, (ada, *others) = club.service, club.register("Ada", "private", "unlisted", "public")
    games = [club.beat(ada, other, visibility=other.name) for other in others]
    service.store.outbox.finish(club.owed())
    live, new = (
        service.store.projections.live(),
        [entries.entry_of(service, service.games.load(g)) for g in games],
    )
    recording.replace_entries(
        live, {g: (b"", as_1_1_0_stored_it(raw)) for g, raw in zip(games, new, strict=True)}
    )
    while ratings.step(service, live, NAME) != "settled":
        pass
    for game in games:
        packing.pack(service, game)
    service.key_ring()
    club.redis.set(keys.FORMAT, 2)

    def seen(caller):
        [results] = careers.statistics(service, ada.id, [NAME], caller=caller).rulesets
        [rated] = careers.history(service, ada.id, caller, [NAME], 0, 10).rulesets
        return {met.name for met in results.head_to_head}, [at.time is not None for at in rated.history]

    assert seen(None) == (set(), [False, True, True])
    stamp = live.stamp(NAME)
    upgrade.prepare(service)
    club.work()
    assert seen(None) == ({"unlisted", "public"}, [False, True, True])
    assert seen(ada.id) == ({"private", "unlisted", "public"}, [True] * 3)
    assert live.stamp(NAME) == stamp
    club.assert_a_rebuild_changes_nothing()


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_an_old_logs_first_record_tells_whether_it_is_private(club, release):
    copy_in(club.redis, read_backup(RELEASES / release / "backup.gz"))
    games = map(club.service.games.load_cold, set(club.service.store.logs.games()))
    summaries = [summary_of(club.service, game) for game in games if game.table.result]
    unsaid = [privacy.is_private(club.service, replace(each, private=None)) for each in summaries]
    assert unsaid == [each.private for each in summaries] != []
    assert privacy.is_private(club.service, replace(summaries[0], game="0" * 16, private=None, public=False))
