"""Logs as a server would make them, and a forger's tools."""

import json
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import rfc8785

from domain import registry
from domain.shuffle import Shuffle
from domain.table import messages as m
from domain.table.setup import Settings, Setup
from replays.log.chain import new_chain
from replays.log.log import Log
from replays.log.reader import read_log
from replays.log.record import FORMAT
from replays.log.signing import Signer
from tests.helpers.games import BUILT_IN
from tests.helpers.replays.check_log import public_part

SERVER, STRANGER = Signer("11" * 32), Signer("22" * 32)
SEED = "5e" * 32
NAMES = ("Ada", "Zoë 🦊")
GAMES = BUILT_IN
RECORDED = Path(__file__).parents[2] / "fixtures/logs"


class Match:
    """A game between two people."""

    def __init__(
        self, rules="shamazantha", seed=SEED, game="g1", settings=None, setup=None, join=True, table=3
    ):
        rules = registry.find(rules) if isinstance(rules, str) else rules
        self.chain, self.records, self.dice = new_chain(game, rules, seed, True, table), [], Shuffle(seed)
        self.send(m.HOST, m.CreateGame(("me", "open"), settings or Settings(), setup or Setup(), "tea"))
        if join:
            self.send(1, m.Join("café"))

    @property
    def table(self):
        return self.chain.table

    @property
    def legal(self):
        return self.table.rules.legal(self.table.game, self.table.seat)

    def send(self, actor, command):
        actor = m.Actor("player", actor) if isinstance(actor, int) else actor
        record, self.chain = self.chain.play(actor, command, 1_800_000_000_000 + 60_000 * len(self.records))
        self.records.append(record)
        return self

    def play(self, moves=10_000):
        while moves and self.table.to_act is not None:
            self.send(self.table.seat, self.dice.choice(self.legal))
            moves -= 1
        return self

    def take_back(self):
        seat = self.records[-1].actor.seat
        self.send(seat, m.TakeBack())
        return self.send(1 - seat, m.AnswerTakeback(True)) if self.table.takeback else self

    def rule(self, ruling, reason="That is wrong."):
        return self.send(0, m.OpenDispute(2, reason)).send(m.REFEREE, ruling)

    def running(self):
        return Log(self.chain.header, list(self.records), None)

    def export(self, signer=SERVER, names=NAMES):
        seal = signer.seal(self.chain.header.game, self.records[-1], self.chain.seed, names)
        return Log(self.chain.header, self.records, seal).export()

    def receipt(self, version, signer=SERVER):
        return signer.receipt(self.chain.header.game, version, self.records[version - 1].hash)


@cache
def finished(rules="shamazantha"):
    """Shared between tests: do not play on."""
    return Match(rules).play()


@cache
def short():
    return Match().play(5).send(0, m.Resign())


def parsed(export):
    return [json.loads(line) for line in export.splitlines()]


def written(records):
    return b"".join(json.dumps(record).encode() + b"\n" for record in records)


def exported(records):
    """As a server spells it, which takes the reader's quick way."""
    lines = (json.dumps(each, sort_keys=True, separators=(",", ":"), ensure_ascii=False) for each in records)
    return "".join(line + "\n" for line in lines).encode()


def rehash(record, log_format=FORMAT):
    bare = {key: value for key, value in record.items() if key not in ("hash", "seal")}
    with suppress(KeyError, TypeError):  # What is no record has no public part.
        bare = public_part(bare) if log_format > 2 else bare
    record["hash"] = sha256(rfc8785.dumps(bare)).hexdigest()


def forged(records, signer=SERVER):
    """With every hash worked out again and a new seal, as the key's holder could do it."""
    previous, log_format = "0" * 64, records[0].get("header", {}).get("format", FORMAT)
    for record in records:
        record["prev"] = previous
        rehash(record, log_format)
        previous = record["hash"]
    log = read_log(written(records))
    seal = signer.seal(log.header.game, log.records[-1], log.seal.seed, log.seal.names)
    return Log(log.header, log.records, seal).export()


def paths(value, path=()):
    """The path of every value inside some JSON data."""
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inner:
        yield (*path, key)
        yield from paths(item, (*path, key))


def holder(value, path):
    for key in path[:-1]:
        value = value[key]
    return value
