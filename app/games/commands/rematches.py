"""Playing the same people again."""

from collections.abc import Callable, Iterator
from itertools import islice

from msgspec.structs import replace

from app.games import access
from app.games.commands import tables
from app.games.game import Game
from app.games.idempotency import Done, done_before
from app.games.players import Player
from app.games.service import Core
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Attempt, key_reused
from domain import registry
from domain.phrases import phrase
from domain.table.messages import CreateGame, Join
from domain.table.setup import Settings, Setup


def find(service: Core, game_id: str) -> tuple[Game | None, str]:
    """The game's rematch if it has one, and the id that it has or would have."""
    offer, ids = _offers(service, game_id)
    return offer, ids[-1]


def _offers(service: Core, game_id: str) -> tuple[Game | None, list[str]]:
    """The rematch that stands, and the ids of all that were turned down, followed by its own."""
    earlier: list[str] = []
    for series in service.store.rematches.series():
        offer, (*turned_down, last) = _offers_in(service, game_id, series)
        earlier += turned_down
        if offer:
            break
    return offer, [*earlier, last]


def _offers_in(service: Core, game_id: str, series: str) -> tuple[Game | None, list[str]]:
    noted = service.store.rematches.turned_down(game_id, series)
    following = _ids_after(service, game_id + series)
    ids = list(islice(following, noted))

    def turned_down(offer_id: str, offer: Game | None) -> bool:
        if offer is None:
            return service.store.rematches.is_deleted(game_id, offer_id)
        return offer.is_cancelled

    if ids and not turned_down(ids[-1], _stored(service, ids[-1])):  # A failover has lost it.
        following, ids = _ids_after(service, game_id + series), []
    while turned_down(offer_id := next(following), offer := _stored(service, offer_id)):
        ids.append(offer_id)
    if len(ids) != noted:
        service.store.rematches.note(game_id, series, len(ids))
    return offer, [*ids, offer_id]


def _ids_after(service: Core, game_id: str) -> Iterator[str]:
    while True:
        game_id = tables.id_for(service, Attempt(f"rematch {game_id}"))
        yield game_id


def _stored(service: Core, game_id: str) -> Game | None:
    try:
        return service.games.load(game_id)
    except Refused as refusal:
        if refusal.kind != "missing":
            raise
        return None


def rematch(
    service: Core,
    game_id: str,
    player: Player,
    seat: Join,
    changed: Callable[[Settings], Settings] = lambda settings: settings,
    title: str = "",
    attempt: Attempt = NO_KEY,
    signature: str = "",
) -> Done:
    """The first player to ask creates it, and the others join it by asking for the same."""
    offer, ids = _offers(service, game_id)
    for offer_id in reversed(ids if offer else ids[:-1]):
        if done := done_before(service, offer_id, attempt):
            return done
    game = access.open_game(service, game_id, player)
    access.require_seat(game, player)
    table = game.table
    if not table.result or not table.started:
        raise Refused(
            "conflict", "game_not_over", phrase("A rematch follows a game that was played to its end.")
        )
    access.check_still_here(
        service,
        game.players,
        phrase("A player of this game has left the server, so there can be no rematch."),
    )
    settings = replace(changed(table.settings), rated=False) if table.parent else changed(table.settings)
    again, new_id = find(service, game_id)
    while again is None:
        try:
            return _create(service, game, player, seat, settings, title, attempt, new_id, signature)
        except Refused as refusal:
            if refusal.code != key_reused().code:
                raise
        again, new_id = find(service, game_id)
    if signature:
        # It is over the terms of a new game, and so cannot stand for joining this one.
        detail = phrase("A rematch is on offer already: game {game}. Join it.", game=again.id)
        raise Refused("conflict", "rematch_exists", detail, game=again.id)
    if again.table.settings != settings and again.seat_of(player.id) is None:
        detail = phrase(
            "A rematch with other settings is on offer: game {game}. Join it, or cancel it first.",
            game=again.id,
        )
        raise Refused("conflict", "rematch_differs", detail)
    return tables.join(service, again.id, player, None, seat.entropy, seat.key, seat.commitment, attempt)


def _create(
    service: Core,
    game: Game,
    player: Player,
    own: Join,
    settings: Settings,
    title: str,
    attempt: Attempt,
    new_id: str,
    signature: str,
) -> Done:
    table = game.table
    # Everyone moves up a seat, so that someone else begins.
    order = [*range(1, len(table.chairs)), 0]
    invited = [game.players[seat] for seat in order]
    seats = tuple(
        "me" if person == player.id else "open" if person else f"bot:{table.chairs[seat].bot}"
        for seat, person in zip(order, invited, strict=True)
    )
    setup = Setup(components=table.setup.components)
    command = CreateGame(seats, settings, setup, own.entropy, own.key, own.commitment)
    rules = registry.find(table.rules.name)
    return tables.create(
        service,
        player,
        rules,
        command,
        attempt,
        invited,
        title,
        rematch_of=game.id,
        game_id=new_id,
        signature=signature,
    )
