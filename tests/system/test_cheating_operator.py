"""An operator with the server's key and its Redis cheats, and both verifiers say how."""

import json
import re
from itertools import count

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from app.cli import main
from app.club.accounts import tokens
from app.games.commands import moves
from app.games.game import Game
from app.platform.store import keys
from domain.shuffle import Shuffle, digest
from domain.table import messages as m
from domain.table.vocabulary import parse_command
from languages import ENGLISH
from replays.log.chain import empty_chain
from replays.log.log import export_lines
from replays.log.reader import read_log
from replays.log.signing import Signer
from replays.proof.evidence import parse_evidence
from replays.proof.receipts import compare
from replays.proof.verify import verify
from tests.helpers.by_post import DAY, PostOffice
from tests.helpers.cheating import RESIGN, THIEF, Player, begun, played, turn_back
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import forged, parsed
from turnbook.client import Client, Refused

FORFEIT = {"turn_seconds": DAY, "on_timeout": "forfeit"}


@pytest.fixture(scope="module")
def office():
    with PostOffice() as service:
        yield service


@pytest.fixture
def ada(office):
    return Player(office, "Ada")


@pytest.fixture
def bo(office):
    return Player(office, "Bo")


def both(log, *evidence, **options):
    """What Python says, once the JavaScript has said the same."""
    kept = [piece for data in evidence for piece in parse_evidence(data)]
    found, script = verify(log, evidence=kept, **options), in_javascript(log, *evidence, **options)
    told = json.loads(ENGLISH.encode(found))
    for field in ("sound", "first_bad_version", "signatures", "trust", "warnings"):
        assert script[field] == told[field]
    return found


def caught(log, name, *evidence):
    found = both(log, *evidence)
    assert not found.sound and re.search(name, found.signatures.sentence), found
    return found


def told_again(office, log, change):
    """The log with other commands, each decided by the rules, hashed and sealed as the server would."""
    old = read_log(log)
    steps = [
        {
            "actor": record.actor,
            "command": line["command"],
            "time": record.time,
            "signature": record.signature,
        }
        for record, line in zip(old.records, parsed(log), strict=True)
    ]
    chain, lines = empty_chain(old.header, old.seal.seed), []
    for step in change(steps) or steps:
        command = parse_command(chain.table.rules, step["command"])
        record, line, chain = chain.write(
            step["actor"], command, step["time"], step["command"], step["signature"]
        )
        lines.append(line)
    return export_lines(
        lines, office.inside.signer.seal(old.header.game, record, old.seal.seed, old.seal.names)
    )


def unsigned(step):
    return step | {"actor": replace(step["actor"], signed=False), "signature": None}


def other_move(player, game, version):
    return player.get(f"/v1/games/{game}/legal", at=version - 1)["commands"][-1]


def test_an_honest_sealed_game_is_strict_and_warns_nobody(ada, bo):
    game = played(ada, bo, sealed_deal=True, signed_moves=True, random_seating=False)
    ada.game(game)
    found = both(ada.export(game), ada.evidence(game), bo.evidence(game))
    assert found.strict and not found.warnings and not ada.warnings + bo.warnings
    assert re.fullmatch(
        '"Ada" signed every command.* "Bo" signed every command.*evidence holds.', found.trust.moves
    )
    assert 'only the operator together with "Ada" and "Bo" could have stacked it' in found.trust.deal
    assert compare(parse_evidence(ada.evidence(game) + bo.evidence(game))).status == "passed"
    assert in_javascript(ada.evidence(game), bo.evidence(game))["status"] == "passed"


def stack_the_deal(office, victim, accomplice, **options):
    """Reads the seed, and tries entropies until three tens would lie on top. Gives the log and its top."""
    game = victim.create("shamazantha", **{"sealed_deal": False, **options})
    stored = office.inside.games.load(game["id"])
    parcels = next(e.order for e in read_log(victim.export(played(victim, accomplice))).records[1].events[2:])

    def top(entropy):
        key = digest("deal", stored.private.seed, digest(stored.table.entropy), digest(""), digest(entropy))
        return Shuffle(f"{key}:parcels").shuffled(sorted(parcels))[:6]

    entropy = next(str(n) for n in count() if top(n)[:3] == [10] * 3)
    seat = {"invite": game["invite"], "entropy": entropy, "commitment": digest("share", entropy)}
    joined = accomplice.post(f"/v1/games/{game['id']}/join", seat)
    if joined["awaiting_shares"]:
        accomplice.send(victim.game(game["id"]) | {"seat": 1}, {"type": "reveal_share", "share": entropy})
    victim.resign(game["id"])
    log = victim.export(game["id"])
    [order] = [event["order"] for record in parsed(log) for event in record["events"] if "order" in event]
    return log, order[:6] == top(entropy)


def test_a_stacked_deal_is_named_as_possible_and_a_sealed_one_cannot_be_stacked(office, ada, bo, tmp_path):
    log, stacked = stack_the_deal(office, ada, bo)
    assert stacked and "not sealed, so the operator could have stacked it" in both(log).trust.deal
    run = CliRunner().invoke(main, ["verify", "--strict", "-"], log)
    assert run.exit_code == 1 and "NOT STRICT: the deal was not sealed" in run.output
    log, stacked = stack_the_deal(office, ada, bo, sealed_deal=True)
    assert not stacked and 'together with "Ada" could' in both(log).trust.deal


def impostor(office, victim):
    """Swapping a token's hash in Redis gives the operator the victim's account, but not their secret."""
    victims_id = tokens.owner_id(victim.token)
    token = tokens.token_from(victims_id, "6" * 48)
    assert not office.inside.store.redis.hset(keys.player(victims_id), "token_hash", tokens.hashed(token))
    return Client(office.url, token, keep=False, warn=list)


def test_a_resignation_sent_with_a_swapped_token_is_named(office, ada, bo):
    game = begun(ada, bo, sealed_deal=True)
    ada.move(game)
    impostor(office, ada).post(f"/v1/games/{game}/resign")
    found = both(bo.export(game))
    assert found.sound and not found.strict
    assert "Only the server vouches for the unsigned resign at version 6" in found.trust.moves


def test_with_signed_moves_it_is_refused_and_a_log_that_holds_it_is_not_sound(office, ada, bo):
    game = begun(ada, bo, signed_moves=True)
    with pytest.raises(Refused) as refused:
        impostor(office, ada).post(f"/v1/games/{game}/resign")
    assert refused.value.code == "signature_needed"
    bo.resign(game)
    records = parsed(bo.export(game))
    del records[-1]["signature"], records[-1]["actor"]["signed"]
    caught(forged(records, office.inside.signer), "unsigned resign, in a game of signed moves")


def test_a_key_that_the_operator_replaced_is_named(office, ada, bo):
    game = begun(ada, bo, sealed_deal=True, signed_moves=True)
    evidence = ada.evidence(game)
    thief = impostor(office, ada)
    thief.send(thief.game(game), RESIGN)
    found = both(bo.export(game), evidence)
    assert (
        not found.strict
        and "replaced at version 5: from then on only the server vouches" in found.trust.moves
    )
    assert "Your key was replaced at version 5" in found.warnings[0]


@pytest.mark.parametrize(
    "event", [{"type": "key_replaced", "key": THIEF.public_key}, {"type": "player_resigned"}]
)
def test_an_act_cannot_be_slipped_into_a_record_that_its_player_signed(office, ada, bo, event):
    *records, last = parsed(ada.export(played(ada, bo)))
    records[-1] |= {"seal": last["seal"], "events": [*records[-1]["events"], event | {"seat": 1}]}
    log = forged(records, office.inside.signer)
    assert f"it has a {event['type']} too many" in verify(log).sentence
    assert f"Version 4 has a {event['type']} that" in in_javascript(log)["signatures"]["sentence"]


def test_a_rewritten_game_shows_without_any_receipt(office, ada, bo):
    game = played(ada, bo)
    log, other = ada.export(game), other_move(bo, game, 4)
    changes = {
        4: lambda steps: steps[3].update(command=other),
        3: lambda steps: steps[1].update(time=steps[0]["time"]),
        5: lambda steps: steps[3].update(unsigned(steps[3]), command=other),
    }
    for version, change in changes.items():
        caught(told_again(office, log, change), f"Version {version} does not match its player's signature")
    stripped = told_again(office, log, lambda steps: list(map(unsigned, steps)))
    assert re.match('"Ada" signed nothing.* "Bo" signed nothing', both(stripped).trust.moves)


def test_a_forfeit_in_the_future_is_flagged_also_once_that_time_has_come(office, ada, bo):
    game = begun(ada, bo, clock=FORFEIT)
    stored = office.inside.games.load(game)
    record, chain = stored.chain.play(m.CLOCK, m.TimeOut(), stored.table.due + 1)
    office.inside.games.append(stored, Game(chain, stored.private, record), [record])
    ada.game(game)
    found = both(ada.export(game))
    assert found.sound and "the forfeit at version 3" in found.trust.server
    assert re.search("time in the future.*The forfeit at version 3 rests on", found.warnings[0])
    assert "time in the future" in ada.warnings[0]
    later = record.time + 1000 * DAY
    assert not both(ada.export(game), now=later).warnings
    assert (
        "had a time in the future when" in both(ada.export(game), ada.evidence(game), now=later).warnings[0]
    )


def test_a_key_swapped_at_joining_is_noticed_at_once_and_at_the_end(office, ada, bo, monkeypatch):
    game, send = ada.create("shamazantha"), bo._connection.call

    def swap(method, path, body, *rest):
        unsigned = body and {name: body[name] for name in ("invite", "entropy")}
        return send(method, path, body and unsigned | {"key": THIEF.public_key}, *rest)

    with monkeypatch.context() as patched:
        patched.setattr(bo._connection, "call", swap)
        bo.join(game["id"], game["invite"])
    assert "does not show the key that was sent" in bo.warnings[0]
    ada.resign(game["id"])
    caught(ada.export(game["id"]), "A key was swapped", bo.evidence(game["id"]))
    bo.game(game["id"])
    assert "NOT SOUND. A key was swapped" in bo.warnings[-1]


def test_two_players_shown_different_games_contradict_each_other(office, ada, bo, tmp_path):
    game = begun(ada, bo)
    ada.move(game)
    first = ada.evidence(game)
    turn_back(office, game, 2)
    stored = office.inside.games.load_cold(game)
    moves.apply(
        office.inside, stored, m.Actor("player", 0), [stored.table.rules.legal(stored.table.game, 0)[-1]]
    )
    bo.move(game)
    second = bo.evidence(game)
    assert not bo.warnings
    ada.game(game)
    assert "history has changed: version 3 is not" in ada.warnings[0]
    for name, data in (("ada", first), ("bo", second)):
        (tmp_path / name).write_bytes(data)
    for option in ([], ["--receipt"]):
        run = CliRunner().invoke(
            main, ["verify", *option, str(tmp_path / "ada"), *option, str(tmp_path / "bo")]
        )
        assert run.exit_code == 1 and "The receipts contradict each other: version 3" in run.output
    assert in_javascript(first, second)["sentence"] in run.output
    bo.resign(game)
    caught(bo.export(game), "rewritten at or before version 3", first)


def test_events_that_the_log_does_not_hold_show(ada, bo):
    game = played(ada, bo)
    log, evidence = ada.export(game), bo.evidence(game)
    caught(log, "shown other events than version 5", evidence.replace(b'"winners":[0]', b'"winners":[1]'))
    lie = evidence.replace(b'"round":1', b'"round":2')
    assert "shown other events than version 2" in verify(log, evidence=parse_evidence(lie)).sentence
    assert "shown other events than version 2" in in_javascript(log, lie)["warnings"][0]


def test_a_signed_command_holds_in_no_other_game_seat_or_version(office, ada, bo):
    log, elsewhere = (ada.export(played(ada, bo)) for _ in range(2))
    stolen = read_log(elsewhere).records[-1].signature
    caught(
        told_again(office, log, lambda steps: steps[-1].update(signature=stolen)),
        "replayed from another game",
    )
    as_ada = m.Actor("player", 0, signed=True)
    caught(
        told_again(office, log, lambda steps: steps[-1].update(actor=as_ada)), "another game, seat or version"
    )

    def later(steps):
        steps.insert(-1, unsigned(steps[-1]) | {"command": {"type": "pause"}})

    caught(told_again(office, log, later), "Version 6 was replayed: its command was signed for version 4")


def test_a_move_that_was_taken_back_cannot_be_played_again(office, ada, bo):
    game = begun(ada, bo)
    if ada.send(ada.move(game), {"type": "take_back"})["takeback"]:
        bo.send(bo.game(game), {"type": "answer_takeback", "agree": True})
    bo.resign(game)
    log = told_again(office, ada.export(game), lambda steps: [*steps[:-1], steps[2]])
    caught(log, "was replayed: its command was signed for version 2")


def test_a_commitment_cannot_be_changed_after_a_reveal(office, ada, bo):
    def choose_again(steps):
        steps[1] = unsigned(steps[1])
        steps[1]["command"]["commitment"] = digest("share", "a better one")
        steps[2] = unsigned(steps[2]) | {"command": {"type": "reveal_share", "share": "a better one"}}
        del steps[4:]

    log = told_again(office, ada.export(played(ada, bo, sealed_deal=True)), choose_again)
    caught(log, "Version 4 .* a commitment, or something else before it, was changed after this reveal")


def test_a_share_that_the_server_has_seen_is_not_sent_again_after_the_seats_change(office, ada, bo):
    game = ada.create("shamazantha", sealed_deal=True)
    path, seat = f"/v1/games/{game['id']}", {"invite": game["invite"], "commitment": digest("share", "first")}
    bo.post(f"{path}/join", seat)
    seen = ada.get(path)
    bo.post(f"{path}/leave")
    with pytest.raises(Refused):
        ada.reveal(seen)
    bo.join(game["id"], game["invite"])
    waiting = ada.game(game["id"])
    assert waiting["awaiting_shares"] == [0] and "seats changed after your share was sent" in ada.warnings[-1]
    ada.send(ada.reveal(waiting), RESIGN)
    found = both(ada.export(game["id"]), ada.evidence(game["id"]))
    assert not found.strict and "The seal on the deal was broken" in found.trust.deal


def test_a_share_that_is_withheld_is_named(ada, bo):
    game = ada.create("shamazantha", sealed_deal=True)
    bo.join(game["id"], game["invite"])
    ada.post(f"/v1/games/{game['id']}/cancel")
    assert '"Ada" revealed no share' in both(bo.export(game["id"])).trust.deal


def test_a_dropped_last_move_shows_against_its_receipt(office, ada, bo):
    game = begun(ada, bo, clock=FORFEIT)
    due = ada.game(game)["deadline"]
    ada.move(game)
    bo.resign(game)
    log, evidence = bo.export(game), ada.evidence(game)
    caught(told_again(office, log, lambda steps: steps[:2]), "cut short before version 3", evidence)
    timeout = {"actor": m.CLOCK, "command": {"type": "time_out"}, "time": due + 1, "signature": None}
    forfeited = told_again(office, log, lambda steps: [*steps[:2], timeout])
    caught(forfeited, "rewritten at or before version 3", evidence)
    turn_back(office, game, 2)
    ada.game(game)
    assert "history has changed: it had version 3, and ends at 2" in ada.warnings[0]


def test_a_dropped_dispute_shows_in_a_log_that_was_just_fetched(office, ada, bo, tmp_path):
    game = played(ada, bo)
    end = ada.game(game)
    ada.send(end, {"type": "open_dispute", "version": 3, "reason": "That is wrong."})
    ada.save_evidence(game, path := tmp_path / "evidence.json")
    turn_back(office, game, end["version"])
    assert "cut short" in ada.check(game).sentence
    run = CliRunner().invoke(main, ["verify", f"{office.url}/v1/games/{game}", "--receipt", str(path)])
    assert run.exit_code == 1 and "cut short" in run.output


def test_evidence_that_holds_nothing_still_reads(office, ada, bo, tmp_path):
    game = played(ada, bo)
    Client(office.url, ada.token, keep=False).save_evidence(game, path := tmp_path / "evidence.json")
    run = CliRunner().invoke(main, ["verify", f"{office.url}/v1/games/{game}", "--receipt", str(path)])
    assert run.exit_code == 0, run.output


def test_a_signed_refusal_shows_that_a_move_came_in_time(office, ada, bo):
    game = ada.game(begun(ada, bo, clock=FORFEIT))
    with pytest.raises(Refused) as refused:
        ada.post(
            f"/v1/games/{game['id']}/commands",
            {"expected_version": 2, "command": game["legal"][0], "signature": "0" * 128},
        )
    ada.resign(game["id"])
    timeout = {
        "actor": m.CLOCK,
        "command": {"type": "time_out"},
        "time": game["deadline"] + 1,
        "signature": None,
    }
    log = told_again(office, ada.export(game["id"]), lambda steps: [*steps[:2], timeout])
    problem, now = json.dumps(refused.value.problem).encode(), game["deadline"]
    [warning] = verify(log, evidence=parse_evidence(problem), now=now).warnings
    assert re.search("signed that it refused cut.* allow that command there. That seat then ran out", warning)
    assert "That seat then ran out of time" in in_javascript(log, problem, now=now)["warnings"][0]
    caught(log, "refusal for version 2 is not genuine", problem.replace(b'"bad_signature"', b'"game_over"'))
    assert ada.check(game["id"]).signatures.sentence.count("1 signed refusal") == 1


def test_old_receipts_hold_after_a_rotation_but_not_against_a_stranger(office, ada, bo):
    game = played(ada, bo)
    old, records, evidence = office.inside.signer, parsed(ada.export(game)), ada.evidence(game)
    new = Signer("77" * 32, [old.hand_over(Signer("77" * 32).public_key)])
    assert f"took over from {old.public_key}" in both(forged(records, new), evidence).signatures.sentence
    for pinned in (old.public_key, new.public_key):
        assert verify(forged(records, new), public_key=pinned, evidence=parse_evidence(evidence)).sound
        assert in_javascript(forged(records, new), evidence, pinned=pinned)["sound"]
    later = msgspec.json.encode(new.receipt(game, 5, records[4]["hash"]))
    assert both(ada.export(game), evidence, later).sound
    caught(forged(records, THIEF), "not by the receipt's key", evidence)
    caught(forged(records, Signer("66" * 32, new.handovers)), "false handover", evidence)
