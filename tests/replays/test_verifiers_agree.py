"""The JavaScript verifier against `turnbook verify`: on honest games of every kind, and on changed ones."""

import gzip
import json
import re
import subprocess
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from app.web.verifier import verifier_html
from domain import registry
from domain.messages import RuleBroken, type_name
from domain.shuffle import Shuffle, digest
from domain.table import messages as m
from domain.table.decide import table_commands
from domain.table.setup import Clock, Settings, Setup
from domain.table.view import redact
from languages import ENGLISH, find
from replays.log.chain import new_chain
from replays.log.files import Unreadable
from replays.log.log import export_lines
from replays.log.public import PUBLIC_EVENTS
from replays.log.record import canonical
from replays.log.signing import seat_signer
from replays.log.turns import Signed, play_turn
from replays.proof.evidence import Confirmed, Evidence, Reveal, Shown, Terms, parse_evidence
from replays.proof.verify import verify
from rig.servers import ROOT
from tests.helpers.games import BUILT_IN
from tests.helpers.parlour import Goofspiel, LiarsDice
from tests.helpers.replays import check_log
from tests.helpers.replays.forms import CLEAN, FORMS
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import SERVER, forged, holder, parsed, paths, rehash, written
from tests.helpers.search.changes import at, changed, changes

NOW = 1_900_000_000_000
FROM_THE_POSITION = {
    ("game_ended", "scores"),
    ("game_ended", "winners"),
    ("taken_back", "to"),
    ("taken_back", "consent"),
}


@pytest.fixture(autouse=True)
def parlour(monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [*registry.versions(), Goofspiel(), LiarsDice()])


class SignedGame:
    """Three people sign all that they send, in a sealed game with random seating."""

    def __init__(self, name, seed="a"):
        self.chain, self.dice = new_chain("g1", registry.find(name), seed, True), Shuffle(seed)
        self.records, self.lines = [], []
        self.signers = {signer.public_key: signer for signer in (seat_signer("s", label) for label in "abcd")}
        (first, *others, self.spare), commitment = self.signers, digest("share", "0")
        settings = Settings(random_seating=True, sealed_deal=True)
        self.play(m.HOST, m.CreateGame(("me", "open", "open"), settings, Setup(), "tea", first, commitment))
        for chair, key in enumerate(others, 1):
            self.play(m.Actor("player", chair), m.Join("", key, digest("share", chair)))
        for chair in range(3):
            self.send(chair, m.RevealShare(str(chair)), at=3)

    @property
    def table(self):
        return self.chain.table

    def play(self, actor, *commands, signed=None):
        records, lines, self.chain = play_turn(
            self.chain, actor, commands, NOW - 1000 + len(self.lines), signed
        )
        self.records += records
        self.lines += lines

    def send(self, seat, *commands, at=None):
        version, sent = at or self.table.version, msgspec.to_builtins(commands)
        signer = self.signers[self.table.chairs[seat].key]
        signature = signer.move("g1", seat, version, self.records[version - 1].hash, sent)
        self.play(m.Actor("player", seat), *commands, signed=Signed(sent, signature, version))

    def move(self, rounds):
        """Seats that act at once all answer the same version."""
        for _ in range(rounds):
            table = self.table
            for seat in table.acting:
                self.send(seat, self.dice.choice(table.rules.legal(table.game, seat)), at=table.version)
        return self

    def export(self):
        return export_lines(
            self.lines, SERVER.seal("g1", self.records[-1], self.chain.seed, ("Ada", "Ada", None))
        )

    def evidence(self, seat):
        seen = ((record, redact(self.table, record.events, seat)) for record in self.records)
        shown = [Shown(record.version, record.hash, json.loads(canonical(events))) for record, events in seen]
        return Evidence("g1", [self.table.chairs[seat].key], shown=shown)


@pytest.mark.parametrize("name", ["shamazantha", "goofspiel"])
def test_a_signed_command_outlasts_the_others_table_commands_but_not_a_change_of_position(name):
    game = SignedGame(name)
    seen, seat = game.table.version, game.table.seat
    other, move = (seat + 1) % 3, game.table.rules.legal(game.table.game, seat)[0]
    if game.table.rules.simultaneous:
        game.send(other, game.table.rules.legal(game.table.game, other)[0])
        game.send(other, m.TakeBack())
    game.send(other, m.Pause())
    game.send(seat, move, at=seen)
    assert game.records[-1].events[-1] == m.RequestLapsed("pause", other)
    assert agreed(game.export(), game.evidence(seat)).sound
    game.send((seat + 2) % 3, m.Resign(), at=seen)
    assert verify(game.export()).first_bad_version == game.table.version
    assert in_javascript(game.export())["sound"] == game.table.rules.simultaneous


def agreed(log, *evidence):
    found = verify(log, evidence=evidence, now=NOW)
    script = in_javascript(log, *map(canonical, evidence), now=NOW)
    assert script | {"rules": None} == json.loads(ENGLISH.encode(found)) | {"rules": None}
    return found


def test_a_command_by_mail_or_by_a_token_blames_nobody_and_hides_no_other():
    game = SignedGame("shamazantha")
    for via, command in ("mail", m.Pause()), ("token", m.Resume()), (None, m.Pause()):
        game.play(m.Actor("player", 0, via=via), command)
    mailed, by_token, plain = agreed(game.export(), game.evidence(0)).warnings
    assert "came from you by mail" in mailed and "one of your tokens" in by_token
    assert "in your name" in plain and "in your name" not in mailed + by_token


@pytest.mark.parametrize("name", [*BUILT_IN, "goofspiel", "liars_dice"])
def test_a_signed_game_with_a_rewind_and_a_new_key_is_sound_in_every_checker(name):
    game = SignedGame(name).move(2)
    back = game.table.version
    game.move(8).play(m.REFEREE, m.Rewind(back, "A slip"))
    game.send(0, m.ReplaceKey(game.spare))
    found = agreed(game.move(8).export(), game.evidence(0), game.evidence(1))
    assert found.trust.lacks == ["an act of the server had a part in the result"]
    assert not found.warnings and "the ruling at version" in found.trust.server
    assert '"Ada" (player 2) signed every command' in found.trust.moves
    check_log.check_chain(parsed(game.export()))
    check_log.check_deal(parsed(game.export()))


def test_a_signed_list_is_checked_whole_and_cannot_lose_its_end():
    game, rules = SignedGame("renature"), registry.find("renature")
    seat, state, turn = game.table.seat, game.table.game, []
    while len(turn) < 2:
        turn.append(rules.legal(state, seat)[0])
        state = rules.fold(state, rules.decide(state, seat, turn[-1]))
    game.send(seat, *turn)
    assert agreed(game.export()).strict
    *records, last = parsed(game.export())
    records[-1]["seal"] = last["seal"]
    assert "does not match its player's signature" in agreed(forged(records)).sentence
    records[-1]["signature"]["unplayed"] = [last["command"]]
    found = verify(forged(records))
    assert found.signatures.status == "passed" and "ends a signed list early" in found.sentence


def test_a_secret_bid_cannot_be_held_back_and_played_in_a_later_round():
    game = SignedGame("goofspiel")
    start = game.table.version
    game.move(1).send(0, game.table.rules.legal(game.table.game, 0)[0], at=start)
    assert (
        f"was replayed: its command was signed for version {start}"
        in agreed(game.export()).signatures.sentence
    )


def test_a_loaded_die_is_caught_by_every_checker():
    game = SignedGame("liars_dice")
    records = parsed(game.export())
    roll = next(event for event in records[-1]["events"] if event["type"] == "rolled")
    roll["values"][0] = roll["values"][0] % 6 + 1
    assert verify(forged(records)).deal.status == in_javascript(forged(records))["deal"]["status"] == "failed"
    with pytest.raises(SystemExit, match="wrong deal"):
        check_log.check_deal(records)


RECORDED = [
    path for path in sorted(ROOT.glob("tests/fixtures/**/*.jsonl*")) if ".evidence" not in path.suffixes
]


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.name)
def test_every_recorded_game_is_sound_in_both(path):
    assert agreed(path.read_bytes()).sound


def test_the_javascript_reads_every_form_of_file_or_names_the_encodings_that_it_takes():
    clean = in_javascript(CLEAN)
    assert clean["sound"]
    for form, data in FORMS.items():
        if form in ("utf-16-le", "utf-16-be", "utf-32"):
            assert "UTF-16 with a byte-order mark" in in_javascript(data)
        else:
            assert in_javascript(data) == clean
    for data, cause in (
        (b"", "empty"),
        (CLEAN[:-30], "cut off in line 8"),
        (CLEAN.replace(b'"format":3', b'"format":4'), "newer"),
        (b"[" * 100, "nests deeper"),
        (b'{"a": 1}', "no log"),
        (gzip.compress(CLEAN)[:-20], "gzip"),
        (gzip.compress(bytes(33 * 2**20), 1), "32 MiB"),
    ):
        assert cause in in_javascript(data)
    for old, new in ((b'"version":3}', b'"version":3.0}'), (b'"version":3}', b'"version":3,"version":3}')):
        assert in_javascript(CLEAN.replace(old, new))["first_bad_version"] == 3


def test_no_change_passes_the_javascript_unless_it_is_hashed_again():
    export, dice = SignedGame("liars_dice").move(3).export(), Shuffle("changes")
    for _ in range(100):
        records = parsed(export)
        path = dice.choice([path for path in paths(records) if len(path) > 1])
        holder(records, path)[path[-1]] = dice.choice([-1, 3, "", "length", [], [99], {}, None, True])
        if records != parsed(export):
            found = in_javascript(written(records))
            assert isinstance(found, str) or not found["sound"], path


def eventful(seed):
    """A game with most kinds of record, and its first seat's evidence with every kind of item."""
    game = SignedGame("shamazantha", seed).move(1)
    game.send(game.records[-1].actor.seat, m.TakeBack())
    for seat in game.table.takeback.waiting_for if game.table.takeback else ():
        game.send(seat, m.AnswerTakeback(True))
    back, keys = game.table.version, [game.table.chairs[0].key, game.spare]
    game.move(2).play(m.REFEREE, m.Rewind(back, "A slip"))
    game.send(0, m.ReplaceKey(game.spare))
    game.play(m.Actor("player", 0, via="mail"), m.Pause())
    mailed = game.records[-1]
    game.send(1, m.Resign())
    game.send(2, m.Resign())
    evidence = replace(
        game.evidence(0),
        keys=keys,
        receipts=[SERVER.receipt("g1", each.version, each.hash) for each in game.records[-2:]],
        reveals=[Reveal(3, [digest("share", chair) for chair in range(3)])],
        confirmed=[Confirmed(mailed.version, mailed.hash)],
        terms=[Terms("shamazantha", 3, 3, True, False, ())],
    )
    return parsed(game.export()), json.loads(canonical(evidence))


@pytest.mark.parametrize("code", ["it", "fr", "ru"])
def test_a_verdict_is_the_same_in_every_language_and_in_both_verifiers(code):
    carried = json.loads(re.search('id="catalogues">(.*?)</script>', verifier_html(), re.DOTALL)[1])
    catalogue = {"code": code, "messages": carried[code]}
    records, evidence = eventful("a")
    kept = canonical(evidence | {"confirmed": []})
    changed_later = [*records[:7], records[7] | {"time": records[7]["time"] + 1}, *records[8:]]
    for log, honest in (
        (written(records), True),
        (written(changed_later), False),
        (forged(changed_later), False),
    ):
        found = verify(log, evidence=parse_evidence(kept), now=NOW)
        english, python = json.loads(ENGLISH.encode(found)), json.loads(find(code).encode(found))
        script = in_javascript(log, kept, now=NOW, catalogue=catalogue)
        for each in (python, script):
            assert (each["sound"], each["first_bad_version"]) == (found.sound, found.first_bad_version)
            for check in ("chain", "deal", "signatures"):
                assert each[check] | {"sentence": ""} == english[check] | {"sentence": ""}
                assert each[check]["sentence"] != english[check]["sentence"]
            said = [
                text
                for path in paths(each)
                if len(path) > 1 and path[-1] != "status" and isinstance(text := at(each, path), str)
            ]
            latin = set(re.findall(r"\b[A-Za-z_]{2,}\b", " ".join(said)))
            assert code != "ru" or latin <= {"Ada", "Shamazantha", "turnbook", "verify", "play"}
        assert found.sound == honest
        if honest:
            assert script | {"rules": None} == python | {"rules": None} and python["warnings"]


def sealed_again(records, seal):
    """The last record has been changed. Later ones are left out, as their signatures would give that away."""
    *before, last = records
    last = {name: value for name, value in last.items() if name != "seal"}
    rehash(last)
    header = records[0].get("header", {})
    facts = SimpleNamespace(version=last.get("version"), hash=last["hash"])
    seal = SERVER.seal(header.get("game"), facts, seal["seed"], seal["names"])
    return written([*before, last | {"seal": json.loads(canonical(seal))}])


def verdicts(log, *files):
    """Each verifier's: False, or what it says of a sound log."""
    try:
        evidence = [piece for file in files for piece in parse_evidence(file)]
        found = json.loads(ENGLISH.encode(verify(log, evidence=evidence, now=NOW)))
    except Unreadable:
        found = {}
    script = in_javascript(log, *files, now=NOW)
    both = found, script if isinstance(script, dict) else {}
    return [bool(each.get("sound")) and each | {"rules": None} for each in both], found


def test_both_verifiers_agree_on_every_change_that_needs_no_rules():
    (records, evidence), (other, others_evidence) = eventful("a"), eventful("b")
    log, seal, cases, counts = written(records), records[-1]["seal"], [], Counter()
    assert agreed(log, *parse_evidence(canonical(evidence))).sound
    for place, record in enumerate(records):
        bare = {name: value for name, value in record.items() if name not in ("hash", "seal")}
        cases += [(place, *each) for each in changes(bare, other[place], records[:place][::-1])]
    cases += [("seal", *each) for each in changes(seal, other[-1]["seal"], [])]
    cases += [("evidence", *each) for each in changes(evidence, others_evidence, [])]
    faults = []
    for place, path, how, value in cases:
        if place == "evidence":
            files = log, json.dumps(changed(evidence, path, value)).encode()
        elif place == "seal":
            files = [written([*records[:-1], records[-1] | {"seal": changed(seal, path, value)}])]
        else:
            files = [sealed_again([*records[:place], changed(records[place], path, value)], seal)]
        (python, script), found = verdicts(*files)
        if python == script:
            counts["sound in both" if python else "sound in neither"] += 1
        elif not python and takes_rules(evidence if place == "evidence" else records, place, path):
            counts["caught by the rules alone"] += 1
        else:
            faults.append((place, path, how, bool(python), bool(script), found.get("sentence")))
    print(len(cases), "changes:", dict(counts))
    assert not faults, "\n".join(map(str, sorted(faults, key=str)))
    assert len(counts) == 3


def takes_rules(data, place, path):
    """Whether the change is to the rules' name, a game's own events, or what follows from the position."""
    if place == "evidence":
        data, path = at(data, path[:2]), path[2:]
    else:
        data = data[place]
    if path[:1] != ("events",) or len(path) == 1:
        return path in (("header", "ruleset"), ("header", "rules_version"), ("events",))
    kind = data["events"][path[1]]["type"]
    if kind not in PUBLIC_EVENTS or (place != "evidence" and kind in ("request_lapsed", "seat_taken_over")):
        return True
    return place != "evidence" and (kind, *path[2:3]) in FROM_THE_POSITION


def test_the_javascript_knows_every_field_of_the_tables_messages():
    source = (ROOT / "app/web/static/proof/messages.js").as_uri()
    script = f"console.log(JSON.stringify(await import('{source}')))"
    known = json.loads(subprocess.check_output(["node", "--input-type=module", "-e", script]))
    listed = known["EVENTS"] | {name: fields for name, (_, fields, _) in known["COMMANDS"].items()}
    assert {name: set(fields.split()) for name, fields in listed.items()} == {
        type_name(kind): {each.name + "?" * (not each.required) for each in msgspec.structs.fields(kind)}
        for kind in (*m.EVENTS, *m.COMMANDS)
    }


def test_no_role_and_no_event_of_the_tables_can_be_slipped_into_a_move_in_either():
    game = SignedGame("shamazantha").move(1)
    other = (game.records[-1].actor.seat + 1) % 3
    samples = {"seat": other, "chair": other, "by": other, "to": 6, "until": "end", "ending": "resigned"}
    samples |= {"consent": "none", "outcome": "voided", "agreed": True}
    samples |= dict.fromkeys(("days", "version", "points", "milliseconds"), 1)
    samples |= {name: [0, 1, 2] for name in ("chairs", "seating", "scores", "winners")}
    changes = [
        {"actor": {"role": role, "seat": game.records[-1].actor.seat}, "signature": None}
        for role in ("Player", "bot", "host", "referee", "clock", "server")
    ]
    for kind in set(m.PUBLIC_EVENTS) - {m.GameCreated}:
        fields = {
            each.name: samples.get(each.name, "a") for each in msgspec.structs.fields(kind) if each.required
        }
        changes.append(
            {"events": [*parsed(game.export())[-1]["events"], {"type": type_name(kind), **fields}]}
        )
    for change in changes:
        *before, last = parsed(game.export())
        last = {name: value for name, value in (last | change).items() if value is not None}
        rehash(last)
        seal = SERVER.seal("g1", replace(game.records[-1], hash=last["hash"]), game.chain.seed, ())
        log = written([*before, last | {"seal": json.loads(canonical(seal))}])
        assert verify(log).first_bad_version == in_javascript(log)["first_bad_version"] == len(before) + 1, (
            change
        )


def anything(table, dice, time):
    """An actor and a command of any kind, which the table may well refuse."""
    seat, other = dice.choice(range(3)), dice.choice(range(3))
    back, person = dice.choice(range(table.version + 1)), m.Actor("player", seat)
    moves = [
        (m.Actor("bot", each, bot) if (bot := table.chairs[each].bot) else m.Actor("player", each), move)
        for each in table.acting
        for move in [dice.choice(table.rules.legal(table.game, each))]
    ]
    own = [*table_commands(table, seat, time), m.Join(), m.TakeBack(back), m.ReplaceKey(digest(time))]
    rulings = m.Rewind(back, "r"), m.AdjustScore(other, 2, "r"), m.OpenSeat(other, "r"), m.DismissDispute("r")
    acts = m.StandIn(other), m.GiveSeatBack(other), m.CarryVacation(other, 1)
    ends = (m.SERVER, m.RemovePlayer(other)), (m.REFEREE, m.VoidGame("r")), (m.HOST, m.Cancel())
    rare = (*ends, (m.HOST, m.Unseat(other)), (m.CLOCK, m.CreditDowntime(5)))
    others = (m.REFEREE, dice.choice(rulings)), (m.SERVER, dice.choice(acts)), (m.CLOCK, m.TimeOut())
    return dice.choice([*moves, *[(person, dice.choice(own))] * 6, *others * 2, dice.choice(rare)])


@pytest.mark.parametrize("log_format", [1, 2, 3])
def test_whatever_a_table_accepts_is_sound_in_both(log_format):
    for seed in range(12):
        dice, time = Shuffle(f"{log_format}:{seed}"), 1000
        name = dice.choice(["shamazantha", "goofspiel"] if log_format > 1 else ["shamazantha"])
        chain, lines = new_chain("g1", registry.find(name), "a", True, log_format=log_format), []
        clock = dice.choice([None, *(Clock(9, 1, how, 9) for how in ("bot_turn", "bot_seat", "forfeit"))])
        seats = ("me", "open", dice.choice(["open", "bot:random"]))
        steps = [(m.HOST, m.CreateGame(seats, Settings(random_seating=True, clock=clock), Setup()))]
        steps += [(m.Actor("player", chair), m.Join()) for chair in (1, 2)]
        for _ in range(120):
            time += dice.choice([1, 1, 10_000, 4 * 10**9])
            actor, command = steps.pop(0) if steps else anything(chain.table, dice, time)
            with suppress(RuleBroken):
                record, line, chain = chain.write(actor, command, time)
                lines.append(line)
        assert agreed(export_lines(lines, SERVER.seal("g1", record, chain.seed, ()))).sound
