"""Verifying a signed log, beside its two parts: the same game unsigned, and the bare signature checks."""

from collections.abc import Iterator

import msgspec
from nacl.signing import VerifyKey

from benchmarks.replay import cpu_seconds, verify_all
from benchmarks.speed.figures import Figure, Size, Target
from benchmarks.speed.scripts import Script, random_game
from domain import registry
from domain.table import messages as m
from domain.table.setup import Settings, Setup
from replays.log.chain import new_chain
from replays.log.log import export_lines
from replays.log.signing import Signer, move_text
from replays.log.turns import Signed, play_turn

_SERVER, _SEATS = Signer("00" * 32), (Signer("11" * 32), Signer("22" * 32))
_Check = tuple[VerifyKey, bytes, bytes]


def _export(script: Script, signs: bool) -> tuple[bytes, list[_Check]]:
    keys = [seat.public_key * signs for seat in _SEATS]
    chain = new_chain("bench", registry.find(script.ruleset), "5eed", signed=True)
    create = m.CreateGame(("me", "open"), Settings(), Setup(script.seed), key=keys[0])
    _, first, chain = chain.write(m.HOST, create, 0)
    record, second, chain = chain.write(m.Actor("player", 1), m.Join(key=keys[1]), 0)
    lines, checks = [first, second], list[_Check]()
    for seat, command in script.moves:
        facts = ("bench", seat, chain.table.version, chain.hash, [msgspec.to_builtins(command)])
        signed = Signed(facts[-1], _SEATS[seat].move(*facts), chain.table.version) if signs else None
        if signed:
            checks.append(
                (VerifyKey(bytes.fromhex(keys[seat])), move_text(*facts), bytes.fromhex(signed.signature))
            )
        [record], [line], chain = play_turn(chain, m.Actor("player", seat), [command], 0, signed)
        lines.append(line)
    return export_lines(lines, _SERVER.seal("bench", record, "5eed", ())), checks


def _seconds(script: Script, rounds: int) -> tuple[float, float]:
    """The best round of each, which take turns."""
    (signed, checks), (plain, _) = _export(script, True), _export(script, False)
    works = (
        lambda: verify_all([signed]),
        lambda: verify_all([plain]),
        lambda: [key.verify(text, signature) for key, text, signature in checks],
    )
    whole, unsigned, bare = map(
        min, zip(*([cpu_seconds(work) for work in works] for _ in range(rounds)), strict=True)
    )
    return whole, unsigned + bare


def figures(size: Size) -> Iterator[Figure]:
    for rules in registry.newest():
        script = random_game(rules, 2, 0)
        whole, parts = (
            1e6 * each / len(script.moves) for each in _seconds(script, max(size.samples // 10, 1))
        )
        yield Figure(
            f"Verify's time a signed move, {rules.name}", whole, "µs", Target("<=", 1.3), "its parts", parts
        )
