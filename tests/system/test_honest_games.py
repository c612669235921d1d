"""However an honest game goes, it verifies: seeded runs of every option and table command, over HTTP."""

import json
import random
import re
from collections import Counter
from importlib.resources import files

from app.club.accounts.buttons import mail_link
from app.club.moderation import suspensions
from app.games.routes.options import ClockOptions, GameOptions
from app.upkeep import key_changes
from domain import registry
from domain.messages import type_name
from domain.table import messages as m
from replays.log.signing import Receipt, seat_signer
from replays.proof.evidence import from_receipts, parse_evidence
from replays.proof.verify import verify
from rig.servers import Service
from tests.helpers.by_post import DAY, HOUR, PostOffice
from tests.helpers.client import Client, Keyed
from tests.helpers.games import BUILT_IN
from tests.helpers.operating import LEAN, turnbook
from tests.helpers.parlour import installed
from tests.helpers.replays import check_log
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.search.changes import sample
from tests.helpers.search.devices import Page, Program
from tests.helpers.search.proxy import Proxy

ABSENT = object()
OPTIONS = {
    "visibility": ["unlisted", "public", "private"],
    "random_seating": [False, True],
    "rated": [True, False],
    "hints": [False, True],
    "signed_moves": [False, True],
    "sealed_deal": [False, True],
    "variant": [None, {}],
    "clock": [None, {"turn_seconds": DAY}, {"turn_seconds": DAY}, {"turn_seconds": DAY}],
    "seed": [7, "tea"],
}
"""Each option at its default, if it has one, and then changed."""
CLOCK = {
    "reminder_seconds": [DAY // 4, 0],
    "on_timeout": ["bot_turn", "bot_seat", "forfeit"],
    "vacation_days": [0, 9],
}
OWN = {"dartmoor": ["cards"], "renature": ["board"], "goofspiel": ["variant"], "shamazantha": ["deal"]}
ENDINGS = ("resign", "call_off", "void_game", "cancel", "remove_player")
WANTED = set(map(type_name, m.COMMANDS))


class Run:
    """One game, from its creation to its end."""

    def __init__(self, office, referee, number, seen):
        self.office, self.referee, self.seen, self.dice = office, referee, seen, random.Random(number)
        self.people = [Keyed(player) for player in office.players("Ada", "Ada", "Zoë 🦊", "Dee")]
        self.host, self.receipts, ruleset = self.people[0], [], list(OWN)[number % len(OWN)]
        options = self.pick(OPTIONS, "")
        if options.get("clock"):
            options["clock"] = options["clock"] | self.pick(CLOCK, "clock.")
        if number // len(OWN) % 2:
            options |= own_options(self.host, ruleset)
        if {"seed", "deal"} & options.keys():
            options.pop("sealed_deal", None)
        seen.update((name, repr(options.get(name, ABSENT))) for name in OPTIONS)
        seen.update(options)
        seats = ["me", *self.dice.choice([["open"], ["open", "open"], ["open", "bot:random"]])]
        self.game = self.keep(self.host.create(ruleset, seats, **options))
        self.path = f"/v1/games/{self.game['id']}"

    def pick(self, table, prefix):
        """A value for each option, one that no run has had if there is any."""
        chosen = {}
        for name, values in table.items():
            values = [ABSENT, ABSENT, *values] if name == "seed" else [ABSENT, *values]
            chosen[name] = self.dice.choice(
                [v for v in values if (prefix + name, repr(v)) not in self.seen] or values
            )
            if prefix:
                self.seen.add((prefix + name, repr(chosen[name])))
        return {name: value for name, value in chosen.items() if value is not ABSENT}

    def keep(self, game):
        self.receipts.append(Receipt(**game["receipt"]))
        return game

    def post(self, sender, route, body):
        """Bots and clocks move too, and some wishes are refused. None may make the server fail."""
        reply = sender.request("POST", f"{self.path}/{route}", body)
        assert reply.status < 500, reply.data
        return reply.status == 200 and self.keep(reply.json())

    def send(self, sender, command, game):
        body = {"expected_version": game["version"], "command": command}
        if isinstance(sender, Keyed) and game["seat"] is not None and self.dice.random() < 0.8:
            body["signature"] = sender.signer.move(
                game["id"], game["seat"], game["version"], game["hash"], [command]
            )
        return self.post(sender, "commands", body)

    def wishes(self, game):
        """What someone could do now, as the command's name and a function that tries it."""
        seated = [each for each in self.people if each.id in [seat["player"] for seat in game["seats"]]]
        for guest in (each for each in self.people if each not in seated and "invite" in game):
            yield (
                "join",
                lambda guest=guest: self.post(guest, "join", {"invite": game["invite"], **guest.seated}),
            )
            if (game["settings"].get("clock") or {}).get("vacation_days"):
                yield "carry_vacation", lambda guest=guest: self.join_on_vacation(guest, game)
        for person in seated:
            own, legal = person.game(game), person.legal(game)
            commands = legal["table_commands"] + self.dice.sample(
                legal["commands"], len(legal["commands"][:9])
            )
            if own["seat"] in own["awaiting_shares"]:
                commands += [{"type": "reveal_share", "share": person.share}] * 9
            for command in commands:
                spelt = {"take_back": {"to": None}, "call_off": {"agree": True}}.get(command["type"], {})
                command = spelt | command if self.dice.random() < 0.5 else command
                yield command["type"], lambda p=person, c=command, own=own: self.send(p, c, own)
            yield "replace_key", lambda person=person, own=own: self.replace_key(person, own)
            for late in own["seats"]:
                if late["overdue_at"] and late["player"] != person.id:
                    yield "replace_with_bot", lambda p=person, late=late: self.stop_waiting(p, late)
            if person is not self.host:
                yield "remove_player", lambda person=person: self.delete(person)
                yield "stand_in", lambda person=person: self.suspend_briefly(person)
        if game["status"] == "waiting":
            yield "cancel", lambda: self.post(self.host, "cancel", {})
        else:
            yield from self.rulings(game)
        if game["deadline"]:
            yield "time_out", self.pass_the_deadline

    def rulings(self, game):
        to, seat = self.dice.randint(2, max(game["version"] - 1, 2)), self.dice.randrange(len(game["seats"]))
        for ruling in (
            *([{"type": "dismiss_dispute"}] * 5 if game["dispute"] else []),
            {"type": "rewind", "to": to},
            {"type": "adjust_score", "seat": seat, "points": -2},
            {"type": "open_seat", "seat": seat},
            {"type": "void_game"},
        ):
            yield (
                ruling["type"],
                lambda r=ruling: self.send(self.referee, r | {"reason": "Voilà “why”.\n"}, game),
            )

    def replace_key(self, person, game):
        signer = seat_signer(person.token, str(game["version"]))
        if self.send(person, {"type": "replace_key", "key": signer.public_key}, game):
            person.signer, person.seated["key"] = signer, signer.public_key

    def delete(self, person):
        person.call("DELETE", "/v1/me", expect=204)
        self.people.remove(person)

    def suspend_briefly(self, person):
        for reason in ("Rude.", ""):
            suspensions.set_suspended(self.office.inside, person.id, reason)

    def join_on_vacation(self, guest, game):
        guest.post("/v1/me/vacation", {"days": 2})
        self.post(guest, "join", {"invite": game["invite"], **guest.seated})

    def stop_waiting(self, person, late):
        self.office.skip(max(late["overdue_at"] - self.office.now(), 0) // 1000 + 1)
        self.send(person, {"type": "replace_with_bot", "seat": late["seat"]}, person.game(self.game))

    def pass_the_deadline(self):
        game = self.host.game(self.game)
        if deadline := game["deadline"]:
            self.office.skip(max(deadline - self.office.now(), 0) // 1000 + 1)
            self.office.until(lambda: self.host.game(game)["version"] > game["version"], "the deadline")

    def restart_over_a_deadline(self):
        self.office.stop()
        self.office.skip(12 * DAY)
        self.office.start()
        self.office.until(lambda: "credit_downtime" in self.commands(), "the downtime's credit")

    def commands(self):
        return {record["command"]["type"] for record in map(json.loads, self.export().splitlines())}

    def export(self):
        return self.referee.game(self.game, "/export")

    def play(self, steps):
        tried = set()
        for step in range(steps):
            game = self.host.game(self.game)
            if game["ending"] in ("cancelled", "voided"):
                return
            if (
                "credit_downtime" not in self.seen | tried
                and game["deadline"]
                and game["status"] == "playing"
            ):
                self.office.settle()
                if self.host.game(game)["deadline"]:
                    tried.add("credit_downtime")
                    self.restart_over_a_deadline()
            late = step > steps - 4 or (game["status"] == "waiting" and {"cancel"} == WANTED - self.seen)
            wishes = [wish for wish in self.wishes(game) if late or wish[0] not in ENDINGS]
            name, wish = self.dice.choice([w for w in wishes if w[0] in WANTED - self.seen - tried] or wishes)
            tried.add(name)
            wish()
            if not self.dice.randrange(8):
                self.office.skip(HOUR)

    def finish(self):
        """The export, once nothing more can happen."""
        while (game := self.host.game(self.game))["ending"] is None or game["dispute"]:
            if game["status"] == "waiting":
                self.post(self.host, "cancel", {})
            else:
                self.send(self.referee, {"type": "void_game", "reason": "Time."}, game | {"seat": None})
        self.seen |= self.commands()
        return self.export()


def own_options(client, ruleset):
    """The options that only this game has, or that need its pieces."""
    if ruleset == "goofspiel":
        return {"variant": {"cards": 9, "ties": "discard"}}
    if ruleset == "shamazantha":
        return {"deal": [number for number in range(3, 11) for _ in range(number)]}
    [name] = OWN[ruleset]
    return {name: json.loads(files(f"domain.{ruleset}").joinpath(f"{name}.json").read_text())}


def test_the_runs_know_every_option():
    assert set(GameOptions().fields) >= {*OPTIONS, *(name for names in OWN.values() for name in names)}
    theirs = {
        name for rules in registry.newest() if rules.name not in BUILT_IN for name in rules.option_names
    }
    assert set(GameOptions().fields) - theirs == {*OPTIONS, "deal", "cards", "board"}
    assert set(ClockOptions().fields) == {*CLOCK, "turn_seconds"}


def test_whatever_honest_players_do_their_game_verifies_everywhere(tmp_path):
    games = {"PYTHONPATH": installed(tmp_path)}
    wanted = WANTED | {"deal", "cards", "board"}
    for prefix, table in (("", OPTIONS), ("clock.", CLOCK)):
        wanted |= {
            (prefix + name, repr(value)) for name, values in table.items() for value in (ABSENT, *values)
        }
    with PostOffice(**games) as office, Service(*LEAN, environment=games) as elsewhere:
        [referee], importer, seen = office.players("Ref"), Client(elsewhere.url).register("Eve"), set()
        office.inside.store.players.set_referee(referee.id, True)
        for number in range(60):
            run = Run(office, referee, number, seen)
            run.play(steps=24)
            log = run.finish()
            records = list(map(json.loads, log.splitlines()))
            check_log.check_chain(records)
            check_log.check_deal(records)
            if records[0]["header"]["ruleset"] in BUILT_IN:
                assert verify(log, evidence=from_receipts(run.receipts)).sound, (
                    number,
                    verify(log, evidence=from_receipts(run.receipts)).sentence,
                )
            assert in_javascript(log)["sound"]
            assert all(records[each.version - 1]["hash"] == each.hash for each in run.receipts)
            importer.post("/v1/imports", log, expect=201)
            assert importer.game(run.game, "/export") == log
            if number >= 11 and seen >= wanted:
                break
        assert not wanted - seen
        office.settle()
        for service in (office, elsewhere):
            doctor = turnbook("doctor", "--data", service.data, **service.environment)
            assert doctor.returncode == 0, doctor.stdout
        assert not office.errors()


BLAMELESS = re.compile(r"Was it yours\?$|does not follow from this secret, so it is replaced")
TWISTS = (
    "takeback",
    "rewind",
    "timeout",
    "device",
    "recovery",
    "substitute",
    "rotation",
    "lost",
    "token",
    "mail",
)


class Person:
    def __init__(self, evening, name):
        self.evening, self.account, self.devices = evening, Client(evening.office.url).register(name), []
        self.secret = self.fresh()
        self.add_device(self.account)

    def fresh(self):
        return self.evening.dice.randbytes(32).hex()

    def add_device(self, account):
        kind = self.evening.dice.choice([Program, Page])
        self.devices.append(kind(self.evening.proxy.url, account, self.secret, self.fresh()))
        self.evening.devices.append(self.devices[-1])

    @property
    def device(self):
        return self.evening.dice.choice(self.devices)

    def confirm(self):
        for device in self.devices:
            device.confirm(self.evening.game["id"])


class Evening:
    """One sealed game of three people, each on the page or in Python. Nobody does anything wrong."""

    def __init__(self, office, proxy, referee, number, counts):
        self.office, self.proxy, self.referee, self.counts = office, proxy, referee, counts
        self.dice, self.devices = random.Random(number), []
        self.people = host, *guests = [Person(self, name) for name in ("Ada", "Bo", "Cy")]
        clock = {"turn_seconds": DAY, "on_timeout": self.dice.choice(["bot_turn", "bot_seat"])}
        options = {"sealed_deal": True, "clock": clock, "random_seating": bool(number % 2), "rated": False}
        proxy.lose_a_reply = not self.dice.randrange(3)
        self.game = host.device.create(["me", "open", "open"], options)
        self.id, self.invite = self.game["id"], self.game["invite"]
        for guest in self.dice.choices(guests, k=self.dice.randrange(3)):
            guest.device.join(self.id, self.invite)
            guest.device.send(self.id, {"type": "leave"})
            counts["leaving"] += 1
        for guest in guests:
            proxy.lose_a_reply = not self.dice.randrange(4)
            guest.device.join(self.id, self.invite)
        for person in self.people:
            if not self.dice.randrange(3):
                person.add_device(person.account)
            person.device.look(self.id)
        self.dealt = self.now["version"]
        assert self.now["status"] == "playing"

    @property
    def now(self):
        return self.referee.game(self.game)

    @property
    def seated(self):
        players = [seat["player"] for seat in self.now["seats"]]
        return [person for person in self.people if person.account.id in players]

    def send(self, person, command):
        """Waits for the bots that answer it, as their moves would make the next command stale."""
        game = person.device.send(self.id, command)
        self.office.settle(notices=False)
        return game

    def offered(self, *types):
        """Someone sends a table command of these types, if anyone may."""
        for person in self.seated:
            for command in person.account.legal(self.game)["table_commands"]:
                if command["type"] in types and command.get("agree", True):
                    return self.send(person, command)
        return None

    def move(self, token_of=None):
        self.offered("return_to_seat")
        for person in self.seated:
            if commands := person.account.legal(self.game)["commands"]:
                if not token_of:
                    return self.send(person, self.dice.choice(commands))
                Client(self.office.url, token_of(person.account)).send(self.game, self.dice.choice(commands))
                self.office.settle(notices=False)
                person.confirm()
                return True
        return None

    def takeback(self):
        asked = self.move() and self.offered("take_back")
        while self.offered("answer_takeback"):
            pass
        return asked

    def rewind(self):
        ruling = {"type": "rewind", "to": self.dealt, "reason": "A slip."}
        return self.move() and self.referee.send(self.game, ruling)

    def timeout(self):
        game = self.now
        self.office.skip((game["deadline"] - self.office.now()) // 1000 + 1)
        return self.office.until(lambda: self.now["version"] > game["version"], "the deadline")

    def device(self):
        person = self.dice.choice(self.seated)
        person.add_device(person.account)
        person.confirm()
        return True

    def recovery(self):
        """All devices are lost, and the secret with them."""
        person = self.dice.choice(self.seated)
        code = person.account.post("/v1/me/recovery-code", expect=201)["code"]
        person.account.token = Client(self.office.url).post("/v1/sign-in", {"code": code}, expect=201)[
            "token"
        ]
        person.secret, person.devices = person.fresh(), []
        person.add_device(person.account)
        return True

    def substitute(self):
        seat = self.dice.randrange(3)
        self.referee.send(self.game, {"type": "open_seat", "seat": seat, "reason": "Ill."})
        shown = (person.account.game(self.game) for person in self.seated)
        invite = next(game["invite"] for game in shown if "invite" in game)
        self.people.append(Person(self, "Dee"))
        return self.people[-1].device.join(self.id, invite)

    def rotation(self):
        key_changes.rotate(self.office.inside)
        return True

    def lost(self):
        self.proxy.lose_a_reply = True
        return self.move()

    def token(self):
        wish = {"scope": "play", "game": self.id}
        return self.move(lambda account: account.post("/v1/me/devices", wish, expect=201)["token"])

    def mail(self):
        def button(account):
            return mail_link(self.office.inside, account.id, self.id, str(self.dice.random())).split("=")[-1]

        return self.move(button)

    def play(self):
        for twist in self.dice.sample([*TWISTS, *["move"] * 4], 10):
            if self.now["status"] == "playing":
                self.counts[twist] += bool(getattr(self, twist)())
                self.office.settle()
        while self.now["status"] == "playing":
            assert self.offered("resign")
        for person in self.people:
            for device in person.devices:
                device.look(self.id)
        return self.referee.game(self.game, "/export")


def test_honest_histories_through_our_clients_earn_no_warning_that_blames_anyone():
    office, counts = PostOffice(), Counter()
    # The timeouts must not put the server's clock ahead of the clients'.
    office.skip(-3000 * DAY)
    with office, Proxy(office.url) as proxy:
        [referee] = office.players("Ref")
        office.inside.store.players.set_referee(referee.id, True)
        for number in sample(range(1000), 4):
            evening = Evening(office, proxy, referee, number, counts)
            log = evening.play()
            for device in evening.devices:
                assert not [words for _, words in device.warnings if not BLAMELESS.search(words)], number
            for person in evening.people:
                files = [json.dumps(device.evidence(evening.id)).encode() for device in person.devices]
                found = verify(log, evidence=[piece for file in files for piece in parse_evidence(file)])
                assert found.sound and not found.warnings, (number, found)
                found = in_javascript(log, *files)
                assert found["sound"] and not found["warnings"], (number, found)
            for device in evening.devices:
                device.close()
            counts["games"] += 1
        assert not office.errors()
    print(dict(counts))
    assert all(counts[twist] for twist in (*TWISTS, "leaving"))
