"""Plays random games of every ruleset, and fails on a crash, a dead end, a lost component or an unsound log.

It also fails if a part of a game never came up, since that part was then not tested.

python -m benchmarks.soak [--games N] [--seed N] [--jobs N] [--out DIR] [RULESET ...]
"""

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from traceback import format_exc

from tqdm import tqdm

from domain import registry
from domain.dartmoor import messages as dartmoor
from domain.dartmoor.components import UNIVERSAL_MOOR
from domain.messages import Command, Event, type_name
from domain.renature import messages as renature
from domain.renature.components import KINDS, kind_name
from domain.ruleset import AnyRuleset
from domain.shamazantha import messages as shamazantha
from domain.shuffle import Shuffle, digest
from domain.table.messages import HOST, Actor, CreateGame
from domain.table.setup import Settings, Setup
from replays.log.chain import Chain, new_chain
from replays.log.log import Log
from replays.log.record import Record, Seal
from replays.proof.verify import verify

MOST_STEPS = 3000
MOST_LEGAL = 2000
CENSUS_EVERY = 25
SHUNNING_TRIES = 30
BATCH = 25
MOST_SHOWN = 10

Part = tuple[str, str]
"""Something that can come up in a game: its kind and its name."""


class Fault(Exception):
    pass


@dataclass
class Tally:
    games: int = 0
    records: int = 0
    parts: Counter[Part] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.records += other.records
        self.parts.update(other.parts)
        self.failures += other.failures


def expected_parts(rules: AnyRuleset) -> set[Part]:
    """Read from the components that clients are served."""
    components = rules.components()
    parts = {("event", type_name(event)) for event in rules.events}
    match rules.name:
        case "dartmoor":
            for species in components["species"]:
                parts.add(("species", species["id"]))
                roles = [role for role in ("effect", "bonus", "permanent") if species.get(role)]
                parts.update(("effect", f"{species['id']} {role}") for role in roles)
            parts.update(("cave", cave["id"]) for cave in components["caves"])
            parts.update(("effect", f"{cave['id']} cave") for cave in components["caves"] if cave["effect"])
        case "renature":
            parts.update((use, kind_name(*kind)) for use in ("plant", "buy-back") for kind in KINDS)
            parts.update(("joker", animal) for animal in components["animals"])
        case "shamazantha":
            parts.update(("majority", str(variety["number"])) for variety in components["varieties"])
    return parts


def parts_of(event: Event) -> Iterator[Part]:
    yield "event", type_name(event)
    match event:
        case dartmoor.CardPlaced():
            yield "species", event.species
        case dartmoor.MoorLaid():
            yield "species", UNIVERSAL_MOOR
        case dartmoor.EffectTriggered():
            yield "effect", f"{event.source} {event.part}"
        case dartmoor.CavePicked():
            yield "cave", event.cave
        case renature.PlantPlaced():
            yield "plant", kind_name(event.plant, event.neutral)
        case renature.PlantBoughtBack():
            yield "buy-back", kind_name(event.plant, event.neutral)
        case renature.JokerChanged():
            yield "joker", event.animal
        case shamazantha.MajorityScored():
            yield "majority", str(event.variety)


def pick(legal: Sequence[Command], chance: Shuffle, shunned: type[Command] | None) -> Command:
    for _ in range(SHUNNING_TRIES):
        if type(command := chance.choice(legal)) is not shunned:
            break
    return command


def play(chain: Chain, players: int, records: list[Record]) -> None:
    """Adds to `records` as it goes, so that a game that fails leaves its log so far."""
    rules, chance = chain.table.rules, Shuffle(chain.seed)
    # In half of the games everyone avoids one kind of command. That reaches positions that even
    # chances hardly ever do, such as a full hand with nothing to play.
    shunned = chance.choice(rules.commands) if chance.below(2) else None
    actors = [Actor("bot", seat, "random") for seat in range(players)]
    record, chain = chain.play(HOST, CreateGame(("bot:random",) * players, Settings(rated=False), Setup()), 0)
    records.append(record)
    census = rules.census(chain.table.game)
    while (seat := chain.table.to_act) is not None:
        legal = rules.legal(chain.table.game, seat)
        if not 0 < len(legal) < MOST_LEGAL:
            raise Fault(f"Seat {seat} has {len(legal)} legal commands.")
        if len(records) > MOST_STEPS:
            raise Fault(f"The game has not ended after {MOST_STEPS} steps.")
        command = pick(legal, chance, shunned)
        try:
            record, chain = chain.play(actors[seat], command, 1000 * len(records))
        except Exception as crash:
            crash.add_note(f"The legal command was {command}.")
            raise
        records.append(record)
        if len(records) % CENSUS_EVERY == 0 or chain.table.result:
            found = rules.census(chain.table.game)
            if found != census:
                raise Fault(f"Components lost: {dict(census - found)}; gained: {dict(found - census)}.")


def soak_batch(name: str, seed: int, out: Path, numbers: range) -> Tally:
    rules, tally = registry.find(name), Tally()
    counts = range(rules.min_players, rules.max_players + 1)
    for number in numbers:
        game = f"{name}-{seed}-{number}"
        chain = new_chain(game, rules, digest("soak", game), signed=False)
        records: list[Record] = []
        log = Log(chain.header, records, Seal(chain.seed))
        try:
            play(chain, counts[number % len(counts)], records)
            if not (verification := verify(log.export())).sound:
                raise Fault(verification.sentence)
        except Exception as fault:
            cause = str(fault) if isinstance(fault, Fault) else format_exc().rstrip()
            tally.failures.append(f"{_kept(log, out / f'{game}.jsonl')}, version {len(records)}: {cause}")
        tally.games += 1
        tally.records += len(records)
        tally.parts.update(part for record in records for event in record.events for part in parts_of(event))
    return tally


def _kept(log: Log, path: Path) -> str:
    if not log.records:
        return path.stem
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(log.export())
    return str(path)


def soak(name: str, games: int, seed: int, jobs: int, out: Path) -> Tally:
    batches = [range(first, min(first + BATCH, games)) for first in range(0, games, BATCH)]
    work, tally = partial(soak_batch, name, seed, out), Tally()
    with ProcessPoolExecutor(jobs) as pool:
        done = map(work, batches) if jobs == 1 else pool.map(work, batches)
        # Without a terminal each update is a line of a CI log, so they come seldom.
        pace = 0.2 if sys.stderr.isatty() else 30
        with tqdm(desc=name, total=games, unit="game", mininterval=pace, maxinterval=pace) as progress:
            for batch in done:
                tally.add(batch)
                progress.update(batch.games)
    return tally


def report(rules: AnyRuleset, tally: Tally) -> bool:
    """Prints what happened, and says whether all is well."""
    expected = sorted(expected_parts(rules))
    print(f"{rules.name}: {tally.games:,} games, {tally.records:,} records, {len(tally.failures):,} failed")
    for kind in dict.fromkeys(kind for kind, _ in expected):
        times = {name: tally.parts[kind, name] for of, name in expected if of == kind}
        missing = [name for name, count in times.items() if not count]
        rarest = min(times, key=times.__getitem__)
        note = f"NEVER: {', '.join(missing)}" if missing else f"rarest: {rarest}, {times[rarest]:,} times"
        print(f"  {kind:<9} {len(times) - len(missing):>3} of {len(times):>3} occurred; {note}")
    for failure in tally.failures[:MOST_SHOWN]:
        print(f"  FAILED {failure}")
    return not tally.failures and all(tally.parts[part] for part in expected)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", help="all of them, if none is named")
    parser.add_argument("--games", type=int, default=10_000, help="of each ruleset (default: 10,000)")
    parser.add_argument("--seed", type=int, default=0, help="another seed plays other games")
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count() or 1, help="processes (default: one a core)"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("soak-failures"), help="for the logs of failed games"
    )
    args = parser.parse_args(argv)
    if args.games < 1 or args.jobs < 1:
        parser.error("--games and --jobs must be at least 1")
    if unknown := set(args.rulesets) - set(registry.names()):
        parser.error(f"there is no ruleset {min(unknown)!r}; choose from {', '.join(registry.names())}")
    began = time.monotonic()
    passed = [
        report(registry.find(name), soak(name, args.games, args.seed, args.jobs, args.out))
        for name in args.rulesets or registry.names()
    ]
    print(f"The soak {'passed' if all(passed) else 'FAILED'} in {time.monotonic() - began:.0f} s.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
