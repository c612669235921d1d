"""`turnbook verify` on a league's archive, and standings as a terminal shows them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec

from app.cli.terminal import CannotAnswer, language, say, say_json
from domain.phrases import all_of, capital, chained, phrase, phrase_in, plural
from replays.log.files import Unreadable
from replays.log.reader import Reading
from replays.proof.evidence import Evidence
from replays.proof.league import TIEBREAKS, StandingsRow
from replays.proof.league_archive import LeagueVerification, Listed, in_game, verify_league
from replays.proof.verdict import Verification

_HEADINGS = (
    phrase_in("standings", "Place"),
    phrase_in("standings", "Points"),
    phrase_in("standings", "Games"),
    phrase_in("standings", "Byes"),
    phrase_in("standings", "Forfeits"),
    phrase_in("standings", "Wins"),
    phrase_in("standings", "Head to head"),
    phrase_in("standings", "Opponents"),
    phrase_in("standings", "Score"),
    phrase_in("standings", "Player"),
)
_FORFEITS, _SCORE = 4, 8


def standings_lines(standings: Sequence[StandingsRow], players: Sequence[Listed]) -> Iterator[str]:
    """The name comes last, where no script's width or direction can spoil the columns."""
    counts_forfeits = standings[0].forfeits is not None
    rows = [list[str](map(language().say, _HEADINGS))]
    for each in standings:
        player = players[each.number]
        points, opponents = (phrase_in("standings", "{n:.3f}", n=n) for n in (each.points, each.opponents))
        name = phrase("{name} (withdrew)", name=player.name) if player.withdrawn else player.name
        counts = each.games, each.byes, each.forfeits, each.wins, each.head_to_head
        rows.append(
            [
                language().say(cell)
                for cell in (str(each.rank), points, *map(str, counts), opponents, str(each.score), name)
            ]
        )
    widths = [len(heading) for heading in rows[0][:-1]]
    widths[_SCORE] += 1
    columns = [at for at in range(len(widths)) if counts_forfeits or at != _FORFEITS]
    yield from ("  ".join([*(row[at].rjust(widths[at]) for at in columns), row[-1]]) for row in rows)
    yield phrase(
        "Ties are broken by, in turn: {tiebreaks}.",
        tiebreaks=chained(TIEBREAKS[2 if counts_forfeits else 1], "; "),
    )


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
            say_json({"file": source, "sound": False, "unreadable": fault.sentence})
        else:
            CannotAnswer(chained([source, fault.sentence], ": ")).show()
        return CannotAnswer.exit_code, None
    # A walkover has no deal to seal, and a void game counts for nothing.
    lax = [game for game, log in found.logs.items() if log.sound and not log.strict and game in found.played]
    if as_json:
        say_json({"file": source, **msgspec.structs.asdict(found), "strict": found.sound and not lax})
    else:
        say(*_report(source, found, lax if strict else []))
    return int(not found.sound or (strict and bool(lax))), {each.game for each in found.manifest.pairings}


def _report(source: str, found: LeagueVerification, lax: list[str]) -> Iterator[str]:
    league = found.manifest
    verdict = (
        phrase("NOT SOUND")
        if not found.sound
        else phrase("sound, but NOT STRICT")
        if lax
        else phrase_in("check", "sound")
    )
    headline = plural(
        '{verdict} (the league "{title}", round {n_round} of {n_all}, {n} log)',
        '{verdict} (the league "{title}", round {n_round} of {n_all}, {n} logs)',
        len(found.logs),
        verdict=verdict,
        title=league.title,
        n_round=len(league.rounds),
        n_all=league.round_count,
    )
    yield chained([source, headline], ": ")
    notes = list(found.faults)
    for game in lax:
        if trust := found.logs[game].trust:
            notes.append(in_game(game, chained([capital(all_of(trust.lacks)), "."], "")))
    notes += [
        phrase("Warning: {warning}", warning=in_game(game, each))
        for game, log in found.logs.items()
        for each in log.warnings
    ]
    if running := sum(table.game not in league.hashes for table in league.pairings):
        notes.append(
            plural(
                "Not over yet, and so without a log: {n} game.",
                "Not over yet, and so without a log: {n} games.",
                running,
            )
        )
    yield from (chained(["  ", note], "") for note in notes)
    yield (
        phrase("The standings, worked out from the logs:")
        if found.sound
        else phrase("The standings, worked out from the logs that are sound:")
    )
    yield from standings_lines(found.standings, league.players)
    yield phrase(
        "On the word of the server, whose key is {key}: who had which seat, the byes, who "
        "withdrew or was left out, and which games are not over yet.",
        key=found.public_key,
    )
