"""The token in a mail's button."""

from app.club.accounts import tokens
from app.club.accounts.store.players import Device
from app.club.service import Service
from app.games.players import Grant
from domain.table.state import DAY

MAIL_DAYS = 7
_MAILS_A_GAME, _MOST_MAILS = 3, 300


def mail_link(service: Service, player_id: str, game_id: str, mail_id: str) -> str:
    """The address for a mail's button: it opens this one game, with a token that can play it for a week.

    `mail_id` names the mail, so that a job that runs twice makes one token. Only a game's latest few work.
    """
    token = tokens.token_from(player_id, service.derived("mail token", player_id, game_id, mail_id))
    now, players = service.clock.now(), service.store.players
    grant = Grant("play", game_id, now + MAIL_DAYS * DAY, mailed=True)
    new = Device(tokens.hashed(token), "A mail's button", now, grant)
    kept = players.scoped(player_id)
    if all(each.token_hash != new.token_hash for each in kept):
        mailed = [each for each in kept if each.grant and each.grant.mailed]
        same_game = [each for each in mailed if each.grant and each.grant.game == game_id]
        expired = [each for each in mailed if each.expired(now)]
        players.add_scoped(
            player_id, new, [*expired, *same_game[: 1 - _MAILS_A_GAME], *mailed[: 1 - _MOST_MAILS]]
        )
    # In the fragment, which a mail scanner that opens the link does not even send.
    return f"{service.link(game_id)}?pass={token}"
