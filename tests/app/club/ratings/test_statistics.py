import codecs
import csv
import io
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest

from app.platform.sheets import as_csv
from domain.table import messages as m
from rig.servers import RedisServer, Service, wait_until
from tests.helpers.client import Client, play_out, together
from tests.helpers.club import Club

RULESET = "/v1/rulesets/shamazantha"
HOSTILE = ["=1+1", "-2+3", "@SUM(A1)", 'a;=1,"b"', '<script>x("&")</script>', '" style="x', "Zoë 山田"]


@pytest.fixture(scope="module")
def running():
    with RedisServer() as store, Service("--api-processes", "1", redis_url=store.url) as service:
        yield service


@pytest.fixture
def server(running):
    return running


@pytest.fixture
def club(server):
    return Club(server.redis_url)


def settle(club):
    wait_until(lambda: not club.owed(), "the workers")


def sheet(data):
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def paths(player, game):
    own = f"/v1/players/{player}"
    rest = [f"{RULESET}/leaderboard", f"{RULESET}/statistics", f"/v1/games/{game}/summary"]
    return [f"{own}/statistics", f"{own}/ratings", *rest]


def test_a_game_against_a_bot_reaches_every_route(club, nobody, ada):
    game = play_out(ada.create(), [ada])
    settle(club)
    summary = ada.game(game, "/summary")
    assert [seat["score"] for seat in summary["seats"]] == game["result"]["scores"]
    assert [(seat["player"], seat["bot"]) for seat in summary["seats"]] == [
        (ada.id, False),
        ("bot:random", True),
    ]
    (mine,) = nobody.get(f"/v1/players/{ada.id}/statistics")["rulesets"]
    assert (mine["games"], mine["score"]["value"]) == (1, game["result"]["scores"][0])
    (placed,) = nobody.get(f"{RULESET}/leaderboard?offset={mine['rating']['rank'] - 1}&limit=1")["players"]
    assert (placed["player"], placed["rating"]) == (ada.id, mine["rating"]["rating"])
    (table,) = nobody.get(f"{RULESET}/statistics?company=mixed&players=2")["tables"]
    rows = sheet(nobody.get(f"{RULESET}/statistics.csv?company=mixed&players=2"))
    shares = [float(row["value"]) for row in rows if row["measure"] == "seat_win_share"]
    assert shares == [seat["win_share"]["value"] for seat in table["seats"]]
    assert nobody.get("/v1/players/bot:random/ratings")["rulesets"][0]["history"]


def test_forks_imports_fixed_deals_and_cancelled_games_count_for_nothing(club, nobody, ada, bo):
    parent = play_out(together([ada, bo]), [ada, bo])
    settle(club)
    watched = paths(ada.id, parent["id"])
    before = [nobody.get(path) for path in watched]
    fork = ada.post(f"/v1/games/{parent['id']}/fork", {"at": 5, "seats": ["me", "bot:random"]}, expect=201)
    seeded, cancelled = ada.create(seed=7), ada.create(seats=["me", "open"])
    for game in (fork, seeded):
        ada.post(f"/v1/games/{game['id']}/resign")
    ada.post(f"/v1/games/{cancelled['id']}/cancel")
    with RedisServer() as store:
        elsewhere = Club(store.url)
        log = elsewhere.export(elsewhere.play(*elsewhere.register("Cy", "Di")))
    imported = ada.post("/v1/imports", log, expect=201)
    settle(club)
    assert [nobody.get(path) for path in watched] == before
    for game in (fork, seeded, cancelled, imported):
        summary = ada.game(game, "/summary")
        assert (summary["counted"], summary["rated"]) == (False, False)
        ElementTree.fromstring(ada.game(game, "/summary.svg"))
    club.assert_a_rebuild_changes_nothing()


@pytest.mark.parametrize("visibility", ["private", "unlisted", "public"])
def test_only_a_public_games_id_is_shown_to_others(club, nobody, ada, bo, cy, visibility):
    game = together([ada, bo], visibility=visibility)
    bo.send(game, {"type": "resign"})
    settle(club)
    for suffix in ("", ".csv", ".svg"):
        for path in paths(ada.id, game["id"])[:-1]:
            shown = visibility == "public" and path.endswith("ratings") and suffix != ".svg"
            assert (game["id"].encode() in cy.request("GET", path + suffix).data) == shown
        nobody.game(game, f"/summary{suffix}", expect=404 if visibility == "private" else 200)
    assert ada.get(f"/v1/players/{ada.id}/ratings")["rulesets"][0]["history"][0]["game"] == game["id"]


def test_hostile_names_stay_text_and_negative_numbers_stay_numbers(club, nobody):
    first, *others = club.register(*HOSTILE)
    games = [club.beat(other, first) for other in others] + [club.play(first, *others[3:5]) for _ in range(8)]
    settle(club)
    rows = {row["player"]: row for row in sheet(nobody.get(f"{RULESET}/leaderboard.csv"))}
    written = ["'=1+1", "'-2+3", "'@SUM(A1)", 'a;\'=1,"b"', *HOSTILE[4:]]
    assert [rows[player.id]["name"] for player in (first, *others)] == written
    assert sheet(nobody.get(f"/v1/players/{first.id}/ratings.csv"))[0]["rating"] == "-1.833"
    met = sheet(nobody.get(f"/v1/players/{first.id}/statistics.csv"))
    assert {row["opponent_name"] for row in met} == {"", *written[1:]}
    words = ""
    for path in paths(first.id, games[-1]):
        for look in ("", "?theme=dark&narrow=true"):
            chart = ElementTree.fromstring(nobody.get(f"{path}.svg{look}"))
            for part in chart.iter():
                assert not part.tag.endswith(("script", "style")) and "style" not in part.attrib
            words += "".join(chart.itertext())
    assert all(name in words for name in [*HOSTILE, "Wins by seat", "Worth by variety"])


@pytest.mark.parametrize("name", ["=A1", "+1", "-1", "@a", "\t=1", "\r=1", " =1", "＝1", '"=1', "\tx"])
def test_no_cell_begins_a_formula(name):
    assert sheet(as_csv([["name", "score"], [name, -3]]))[0]["name"].startswith("'")


def test_a_summary_follows_a_ruling_at_once(club, nobody):
    game = club.play(*club.register("Ada", "Bo"))
    settle(club)
    before = nobody.get(f"/v1/games/{game}/summary")
    club.rule(game, m.AdjustScore(1, 500, "Miscounted."))
    after = nobody.get(f"/v1/games/{game}/summary")
    assert (after["seats"][1]["score"], after["seats"][1]["place"]) == (before["seats"][1]["score"] + 500, 1)
    assert after["ended_at"] == before["ended_at"]


def test_history_is_paged_back_from_the_newest_game(club, nobody):
    ada, bo = club.register("Ada", "Bo")
    for _ in range(5):
        club.beat(ada, bo)
    settle(club)
    (found,) = nobody.get(f"/v1/players/{ada.id}/ratings?limit=2&offset=1")["rulesets"]
    assert [at["number"] for at in found["history"]] == [3, 4]


def test_where_there_are_no_games_there_are_still_tables_and_charts(nobody, ada):
    for path in paths(ada.id, "")[:-1]:
        path = path.replace("shamazantha", "renature")
        assert nobody.get(path) and sheet(nobody.get(f"{path}.csv")) == []
        assert b" yet." in nobody.get(f"{path}.svg")


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/v1/rulesets/chess/leaderboard.csv", 404, "unknown_ruleset"),
        ("/v1/players/nobody/statistics", 404, "no_such_player"),
        ("/v1/players/bot:clever/ratings.svg", 404, "no_such_player"),
        ("/v1/players/bot:random/statistics?opponent=", 404, "no_such_player"),
        ("/v1/players/bot:random/ratings?ruleset=chess", 404, "unknown_ruleset"),
        (f"{RULESET}/leaderboard?limit=0", 422, "bad_query"),
        (f"{RULESET}/statistics?company=cats", 422, "bad_query"),
        (f"{RULESET}/statistics.svg?theme=pink", 422, "bad_query"),
    ],
)
def test_a_bad_request_is_told_why(server, path, status, code):
    assert Client(server.url).get(path, expect=status)["code"] == code


def test_a_game_in_play_has_no_summary(ada, bo):
    assert ada.game(together([ada, bo]), "/summary", expect=403)["code"] == "game_not_over"


def test_no_route_tells_a_stranger_who_met_in_a_private_game_or_when(club, nobody, ada, bo, cy):
    game = together([ada, bo], bots=["bot:random"], visibility="private")
    for player in (bo, ada):
        player.send(player.game(game), {"type": "resign"})
    settle(club)
    ended = ada.game(game, "/summary")["ended_at"]
    moments = [str(ended), f"{datetime.fromtimestamp(ended // 1000, UTC):%Y-%m-%dT%H:%M:%S}"]

    def told(reader, path):
        return "".join(
            reader.request("GET", path.format(form)).data.decode() for form in ("", ".csv", ".svg")
        )

    for stranger in (nobody, cy):
        for subject in (ada.id, "bot:random"):
            for path in ("statistics{}", f"statistics{{}}?opponent={bo.id}", "ratings{}"):
                said = told(stranger, f"/v1/players/{subject}/{path}")
                assert bo.id not in said and game["id"] not in said
        assert not any(each in told(stranger, f"/v1/players/{ada.id}/ratings{{}}") for each in moments)
    board = nobody.get(f"{RULESET}/leaderboard?limit=500")["players"]
    assert [each["last_played_at"] for each in board if each["player"] in (ada.id, bo.id)] == [None, None]
    assert nobody.get(f"/v1/players/{ada.id}/statistics")["games"] == 1

    assert bo.id in told(ada, f"/v1/players/{ada.id}/statistics{{}}")
    assert bo.id in told(bo, f"/v1/players/{ada.id}/statistics{{}}?opponent={bo.id}")
    assert all(each in told(ada, f"/v1/players/{ada.id}/ratings{{}}") for each in moments)
