"""`turnbook verify` on a league's archive, and standings as a terminal shows them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec

from app.cli.terminal import CannotAnswer, say, say_json
from domain.phrases import english
from domain.words import counted, listed
from replays.log.files import Unreadable
from replays.log.reader import Reading
from replays.proof.evidence import Evidence
from replays.proof.league import TIEBREAKS, StandingsRow
from replays.proof.league_archive import LeagueVerification, Listed, verify_league
from replays.proof.verdict import Verification

_SERVERS_WORD = "who had which seat, the byes, who withdrew or was left out, and which games are not over yet"


def standings_lines(standings: Sequence[StandingsRow], players: Sequence[Listed]) -> Iterator[str]:
    """The name comes last, where no script's width or direction can spoil the columns."""
    counts_forfeits = standings[0].forfeits is not None
    heading = "  Forfeits" * counts_forfeits
    yield f"Place  Points  Games  Byes{heading}  Wins  Head to head  Opponents   Score  Player"
    for each in standings:
        player, forfeits = players[each.number], f"{each.forfeits:>10}" if counts_forfeits else ""
        yield (
            f"{each.rank:>5}{each.points:>8.3f}{each.games:>7}{each.byes:>6}{forfeits}{each.wins:>6}"
            f"{each.head_to_head:>14}{each.opponents:>11.3f}{each.score:>8}"
            f"  {player.name}{' (withdrew)' * player.withdrawn}"
        )
    yield f"Ties are broken by, in turn: {'; '.join(TIEBREAKS[2 if counts_forfeits else 1])}."


def check_archive(
    source: str,
    archive: bytes | Path,
    judge: Callable[[Reading, str | None], Verification],
    evidence: Sequence[Evidence],
    public_key: str | None,
    strict: bool,
    as_json: bool,
) -> tuple[int, set[str] | None]:
    """Prints the verdict and the standings. Returns the exit status, and the games if it came to them."""
    try:
        found = verify_league(archive, judge, public_key, evidence)
    except Unreadable as fault:
        if as_json:
            say_json({"file": source, "sound": False, "unreadable": str(fault)})
        else:
            CannotAnswer(f"{source}: {fault}").show()
        return CannotAnswer.exit_code, None
    # A walkover has no deal to seal, and a void game counts for nothing.
    lax = [game for game, log in found.logs.items() if log.sound and not log.strict and game in found.played]
    if as_json:
        say_json(
            {
                "file": source,
                **msgspec.to_builtins(found, enc_hook=english),
                "strict": found.sound and not lax,
            }
        )
    else:
        say(*_report(source, found, lax if strict else []))
    return int(not found.sound or (strict and bool(lax))), {each.game for each in found.manifest.pairings}


def _report(source: str, found: LeagueVerification, lax: list[str]) -> Iterator[str]:
    league = found.manifest
    verdict = "NOT SOUND" if not found.sound else "sound, but NOT STRICT" if lax else "sound"
    rounds = f"round {len(league.rounds)} of {league.round_count}"
    yield f'{source}: {verdict} (the league "{league.title}", {rounds}, {counted(len(found.logs), "log")})'
    yield from (f"  {fault}" for fault in found.faults)
    for game in lax:
        if trust := found.logs[game].trust:
            yield f"  Game {game}: {listed(trust.lacks).capitalize()}."
    yield from (
        f"  Warning: Game {game}: {each}" for game, log in found.logs.items() for each in log.warnings
    )
    if running := sum(table.game not in league.hashes for table in league.pairings):
        yield f"  Not over yet, and so without a log: {counted(running, 'game')}."
    yield "The standings, worked out from the logs" + ("" if found.sound else " that are sound") + ":"
    yield from standings_lines(found.standings, league.players)
    yield f"On the word of the server, whose key is {found.public_key}: {_SERVERS_WORD}."
