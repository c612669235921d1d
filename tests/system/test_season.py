"""A club plays a whole season, as docs/club.md describes it, on a clock that the test moves on."""

import random
import re

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.helpers.by_post import DAY, HOUR, Hook, MailServer, PostOffice
from tests.helpers.client import Client as Plain
from tests.helpers.operating import turnbook
from turnbook.client import Client, Refused

MEMBERS = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
CLOCK = {"turn_seconds": 2 * DAY, "on_timeout": "bot_seat", "vacation_days": 7}


class Season:
    def __init__(self, office, mail):
        self.office, self.mail, self.warnings, self.chance = office, mail, [], random.Random(14)
        added = self.operator_types("player", "add", "Olga")
        self.olga = self.device(re.search(r"tb_\w+", added)[0])
        self.operator_types("player", "operator", self.olga.me["id"])
        self.operator_types("referee", "grant", self.olga.me["id"])
        self.invite = self.olga.post("/v1/invites", {"uses": 14})["code"]
        self.people = list(map(self.newcomer, MEMBERS))
        """By their number in the league."""
        terms = {"title": "Winter", "ruleset": "shamazantha", "table_size": 4, "rounds": 3}
        options = {"clock": CLOCK, "signed_moves": True, "sealed_deal": True}
        ids = [person.me["id"] for person in self.people]
        self.path = (
            f"/v1/leagues/{self.olga.post('/v1/leagues', terms | {'players': ids, 'options': options})['id']}"
        )

    def operator_types(self, *arguments):
        ran = CliRunner().invoke(main, [*arguments, "--data", str(self.office.data)], catch_exceptions=False)
        assert ran.exit_code == 0, ran.output
        return ran.output

    def device(self, token=None):
        return Client(self.office.url, token, keep=False, warn=self.warnings.append)

    def newcomer(self, name):
        person = self.device()
        person.register(name, invite=self.invite)
        return person

    def hook(self, person, *notices):
        return Hook(Plain(self.office.url, person.token), notices=notices)

    def days_pass(self, days):
        self.office.beats()
        self.office.skip(days * DAY + HOUR)
        self.office.settle()

    def league(self):
        return self.olga.get(self.path)

    def sit_down(self, number):
        """Everyone takes the seat in their inbox and reveals their share. Gives each game and its people."""

        def kept_seats(person):
            return [game for game in person.games("/v1/me/inbox") if game["waiting_for"] == "challenge"]

        self.office.until(lambda: self.league()["round"] == number, "the round")
        tables = self.league()["rounds"][number - 1]["tables"]
        seated = {table["game"]: [self.people[each] for each in table["players"]] for table in tables}
        for game, people in seated.items():
            for person in people:
                [kept] = self.office.until(lambda person=person: kept_seats(person), "a kept seat")
                assert (kept["id"], kept["title"]) == (game, f"Winter, round {number}")
                person.join(game)
            assert [person.game(game) for person in people][-1]["status"] == "playing"
        return list(seated.items())

    def play(self, game, people, moves=1000):
        shown = people[0].game(game)
        while shown["status"] == "playing" and moves:
            mover = people[shown["to_act"][0]]
            if shown["seats"][shown["to_act"][0]]["bot"]:
                self.olga.events(game, shown["version"], wait=30)
                shown = self.olga.game(game)
                continue
            shown = shown if shown["seat"] in shown["to_act"] else mover.game(game)
            shown, moves = mover.send(shown, self.chance.choice(shown["legal"])), moves - 1
        return shown


@pytest.fixture
def season():
    with MailServer() as mail:
        settings = {"TURNBOOK_REGISTRATION": "closed", "TURNBOOK_SMTP_URL": f"smtp://127.0.0.1:{mail.port}"}
        with PostOffice(**settings) as office:
            yield Season(office, mail)
            assert not office.errors()


def lose_a_device(season, game, people):
    """The first player's phone is gone in mid-game. A mailed link lets her back in, with a new key."""
    lost, address = people[0], "member@post.test"

    def link(count):
        letters = season.office.until(lambda: season.mail.to(address)[count - 1 :], "a letter")
        return re.search(r"http://\S+/\S+", letters[0].get_content())[0]

    lost.post("/v1/me/channels", {"kind": "email", "address": address, "notices": []})
    Plain(link(1)).post("")
    season.play(game, people, moves=8)
    season.device().post("/v1/sign-in/mail", {"email": address})
    found = season.device(season.device().post("/v1/sign-in", {"code": link(2)})["token"])
    [old] = [device for device in found.get("/v1/me/devices")["devices"] if not device["current"]]
    found.call("DELETE", f"/v1/me/devices/{old['id']}")
    with pytest.raises(Refused, match="token"):
        lost.get("/v1/me")
    people[0] = season.people[season.people.index(lost)] = found
    assert season.play(game, people)["seats"][0]["key_replaced"]


def take_a_vacation(season, game, people):
    """The player to move is away for longer than a turn, and loses nothing by it."""
    away = people[season.play(game, people, moves=5)["to_act"][0]]
    with season.hook(away, "vacation_ending", "timed_out") as hook:
        assert [each["days"] for each in away.vacation(5)["games"]] == [5]
        season.days_pass(5)
        assert [notice["type"] for notice in hook.notices()] == ["vacation_ending"]
    assert season.play(game, people)["ending"] == "played"


def suspend_a_stranger(season):
    """The invite code has leaked."""
    with pytest.raises(Refused) as uninvited:
        season.device().register("Eve")
    eve, ada = season.newcomer("Eve"), season.people[0]
    pestering = eve.create("shamazantha", ["me", f"player:{ada.me['id']}"], "Buy my pills")
    report = ada.post("/v1/reports", {"player": eve.me["id"], "reason": "Spam"})
    season.olga.post("/v1/moderation", {"action": "suspend", "report": report["id"], "reason": "Spam"})
    with pytest.raises(Refused) as suspended:
        eve.create("shamazantha")
    assert (uninvited.value.status, suspended.value.status) == (403, 403)
    assert pestering["id"] not in [game["id"] for game in ada.games("/v1/me/inbox")]


def drop_out(season, game, people):
    """The player to move vanishes. Max gets the seat by consent, and the place in the league."""
    seat = season.play(game, people, moves=6)["to_act"][0]
    gone, max_ = people[seat], season.newcomer("Max")
    with season.hook(gone, "timed_out") as hook:
        season.days_pass(2)
        assert "take your seat back" in hook.notices()[0]["data"]["story"][-1]
    for person in people:
        if person is not gone:
            person.send(person.game(game), {"type": "take_vacation", "days": 2})
    season.days_pass(2)
    for person in people:
        if person is not gone:
            shown = person.send(person.game(game), {"type": "offer_seat", "seat": seat})
    assert max_.join(game, shown["invite"])["seat"] == seat
    people[seat] = max_
    season.people.append(max_)
    season.olga.post(f"{season.path}/withdraw", {"player": gone.me["id"], "substitute": max_.me["id"]})
    season.play(game, people)
    return gone, max_


def dispute(season):
    """After the last round, a rival disputes the champion's best game, and the referee agrees."""
    before = season.league()
    champion = before["standings"][0]
    tables = [
        table
        for each in before["rounds"]
        for table in each["tables"]
        if champion["number"] in table["players"]
    ]
    table = max(tables, key=lambda table: table["points"][table["players"].index(champion["number"])])
    seat = table["players"].index(champion["number"])
    seats = season.olga.game(table["game"])["seats"]
    rival = next(person for person in season.people if person.me["id"] == seats[seat - 1]["player"])
    with season.hook(season.olga, "dispute_opened") as desk, season.hook(rival, "dispute_ruled") as told:
        shown = rival.game(table["game"])
        rival.send(shown, {"type": "open_dispute", "version": shown["version"], "reason": "He had help."})
        [notice] = season.office.until(desk.notices)
        ruling = {"type": "adjust_score", "seat": seat, "points": -900, "reason": "Outside help."}
        season.olga.send(season.olga.game(notice["data"]["game"]), ruling)
        assert "Outside help." in season.office.until(told.notices)[0]["data"]["story"][0]
    season.office.until(lambda: season.league()["standings"] != before["standings"], "new standings")
    [fallen] = [each for each in season.league()["standings"] if each["number"] == champion["number"]]
    assert fallen["points"] == pytest.approx(champion["points"] - table["points"][seat], abs=0.002)


def test_twelve_players_play_a_season(season, tmp_path):
    # The clock moves for all tables at once, so a table that needs it goes last in its round.
    first, second, third = season.sit_down(1)
    lose_a_device(season, *first)
    suspend_a_stranger(season)
    season.play(*second)
    take_a_vacation(season, *third)
    *others, last = season.sit_down(2)
    for table in others:
        season.play(*table)
    gone, substitute = drop_out(season, *last)
    for table in season.sit_down(3):
        season.play(*table)
    season.office.until(lambda: season.league()["status"] == "finished", "the end")
    dispute(season)

    standings = season.league()["standings"]
    games = {each["player"]: each["games"] for each in standings}
    assert (standings[-1]["player"], standings[-1]["withdrawn"]) == (gone.me["id"], True)
    assert (games.pop(gone.me["id"]), games.pop(substitute.me["id"]), set(games.values())) == (2, 1, {3})
    assert sum(each["points"] for each in standings) == pytest.approx(9 * 2, abs=0.01)

    def rated_games():
        board = season.olga.get("/v1/rulesets/shamazantha/leaderboard")["players"]
        return {each["player"]: each["games"] for each in board}

    season.office.until(
        lambda: rated_games() == {each["player"]: each["games"] for each in standings}, "ratings"
    )
    assert not [each for each in season.warnings if "NOT SOUND" in each or "history" in each]

    (tmp_path / "winter.zip").write_bytes(season.olga.get(f"{season.path}/archive"))
    season.office.stop()
    offline = turnbook("verify", tmp_path / "winter.zip")
    assert offline.returncode == 0 and "round 3 of 3, 9 logs" in offline.stdout, (
        offline.stdout + offline.stderr
    )
    rows = re.findall(r"^ *(\d+) +([\d.]+) .*\d  (\w+)", offline.stdout, re.MULTILINE)
    assert rows == [(str(each["rank"]), f"{each['points']:.3f}", each["name"]) for each in standings]
