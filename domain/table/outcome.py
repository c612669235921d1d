"""Why a game ended as it did, in words. The page, the lists, the story and the terminal all tell it so."""

from collections.abc import Sequence

from domain import phrases
from domain.messages import Seat
from domain.phrases import Phrase, all_of, chained, phrase, plural
from domain.table import messages as m
from domain.table.ending import tiebreak
from domain.table.state import DAY, TABLE_EXPIRES_AFTER, Step, Table

_LEAVING = {
    m.PlayerResigned: phrase("{name} resigned."),
    m.PlayerForfeited: phrase("{name} ran out of time."),
    m.PlayerRemoved: phrase("{name} was taken out of the game by the server."),
}
_DROPS_A_CALL_OFF = frozenset((*_LEAVING, m.CallOffDeclined, m.SeatSubstituted, m.GameRewound))


def reason(table: Table, names: Sequence[str], cancelled: str = "") -> str | None:
    """What the scores do not tell of a finished game, if anything. For `cancelled`, see `cancelling`."""
    if table.result is None:
        return None
    if table.result.ending == "voided":
        # Not always by a referee: a receipt voids a game that a restore has reopened.
        return phrase("The game was voided: {reason}", reason=quoted(table.rulings[-1].reason))
    if table.result.ending == "cancelled":
        return _called_off(table, names, cancelled)
    out = [seat for seat, chair in enumerate(table.chairs) if chair.resigned]
    told = [*(_how_they_left(table, seat).format(name=names[seat]) for seat in out), placing(table)]
    return chained(filter(None, told)) or None


def placing(table: Table) -> str | None:
    """Why the winners won, if someone else had at least as many points."""
    result = table.result
    if result is None or not result.winners:
        return None
    least = min(result.scores[seat] for seat in result.winners)
    rivals = [s for s, points in enumerate(result.scores) if points >= least and s not in result.winners]
    stayed = [seat for seat in rivals if not table.chairs[seat].resigned]
    told = [tiebreak(table)]
    if stayed != rivals:
        told.append(phrase("Whoever is out of the game comes last, whatever the score."))
    if stayed and not told[0]:
        named = table.rules.standing(table.game, result.scores)[result.winners[0]][0]
        told.append(
            phrase("The game's own rule names the winner.")
            if named
            else phrase("A team's points count together.")
        )
    return chained(filter(None, told)) or None


def cancelling(table: Table, step: Step, known: str = "") -> str:
    """Who cancelled a table. A log does not hold who declined, so the server passes what is `known`."""
    if known:
        return known
    if step.actor == m.SERVER:
        return phrase("The game was called off, as a player declined it or could no longer play.")
    # At the first version of the table, the server cancelled in the host's name too.
    if table.table_version == 1:
        return phrase("The game was called off before it started.")
    return phrase("The host called the game off before it started.")


def quoted(text: str) -> str:
    return phrase('"{text}"', text=text) if text.endswith((".", "?", "!")) else phrase('"{text}".', text=text)


def tally(names: Sequence[str], points: Sequence[int]) -> str:
    return phrases.tally(zip(names, points, strict=False))


def _called_off(table: Table, names: Sequence[str], cancelled: str) -> str:
    step = next(step for step in table.steps() if m.GameEnded in map(type, step.events))
    if table.started:
        return phrase(
            "{names} called the game off.", names=all_of(names[seat] for seat in _called_off_by(table))
        )
    if step.actor != m.CLOCK:
        return cancelling(table, step, cancelled)
    for event in step.events:
        if isinstance(event, m.SharesWithheld):
            late = all_of(names[chair] for chair in event.chairs)
            return phrase(
                "The game was called off, as no share of the deal came from {names} in time.", names=late
            )
    return plural(
        "The table expired after waiting for {n} day.",
        "The table expired after waiting for {n} days.",
        TABLE_EXPIRES_AFTER // DAY,
    )


def _called_off_by(table: Table) -> list[Seat]:
    seats = set[Seat]()
    for step in table.steps():
        if seats and (step.moved or not _DROPS_A_CALL_OFF.isdisjoint(map(type, step.events))):
            break
        seats.update(event.seat for event in step.events if isinstance(event, m.CallOffAsked))
    return sorted(seats)


def _how_they_left(table: Table, seat: Seat) -> Phrase:
    """By the latest such event that no rewind has undone."""
    stands = table.version
    for step in table.steps():
        if step.version > stands:
            continue
        for event in step.events:
            if isinstance(event, m.GameRewound):
                stands = event.to
            elif (
                isinstance(event, m.PlayerResigned | m.PlayerForfeited | m.PlayerRemoved)
                and event.seat == seat
            ):
                return _LEAVING[type(event)]
    return phrase("{name} is out of the game.")
