"""A league's logs and standings as one file, for `turnbook verify`."""

from app.club.leagues.league import League
from app.club.ratings.people import FORGOTTEN
from app.club.service import Service
from app.games.queries import exports
from replays.proof.league import Outcome, outcome_of, standings, told_apart
from replays.proof.league_archive import Listed, Manifest, packed

"""Each one reads all of a season's logs."""


def archive(service: Service, league: League) -> bytes:
    """A game that is not over is listed without its log, which would show hidden cards."""
    # Taken first, so that every log's seal names this key, even if it is rotated meanwhile.
    signer = service.newest_signer()
    logs, hashes, outcomes = dict[str, bytes](), dict[str, str](), dict[str, Outcome | None]()
    for game_id in league.games:
        game = service.games.load_cold(game_id)
        outcomes[game_id] = outcome_of(game.table)
        if outcomes[game_id]:
            logs[game_id], hashes[game_id] = exports.sealed_export(service, game), game.chain.hash
    known = service.store.players.names([each.player for each in league.entrants])
    names = told_apart([known.get(each.player, str(FORGOTTEN)) for each in league.entrants])
    manifest = Manifest(
        league.id,
        league.title,
        league.ruleset,
        league.settings,
        tuple(Listed(name, each.withdrawn) for name, each in zip(names, league.entrants, strict=True)),
        league.played,
        len(league.rounds),
        hashes,
        tuple(
            standings(
                [each.withdrawn for each in league.entrants], league.played, outcomes, league.scoring_version
            )
        ),
        league.scoring_version,
    )
    return packed(manifest, logs, signer)
