"""Any event of a table as a plain sentence."""

from collections.abc import Sequence

from domain.messages import Event, Shuffled
from domain.table import messages as m
from domain.table.state import Table
from domain.words import counted, listed, tallied

_UNTIL = {"turn": "for this turn", "return": "until they return", "end": "to the end"}
_FIXED = {"seed": "a fixed seed", "deal": "a fixed deal", "components": "its own components"}
_OUTCOMES = {
    "dismissed": "The referee dismisses the dispute",
    "rewound": "The referee rules for a rewind",
    "adjusted": "The referee rules for a change of score",
    "voided": "The referee voids the game",
    "lapsed": "The dispute lapses",
}


def seat_names(table: Table, people: Sequence[str | None] = ()) -> list[str]:
    """What to call each seat, given the names of the people that are known."""
    return [
        (people[seat] if seat < len(people) else None)
        or (f"{chair.bot} bot {seat}".capitalize() if chair.kind == "bot" else f"Seat {seat}")
        for seat, chair in enumerate(table.chairs)
    ]


def tell(table: Table, event: Event, names: Sequence[str]) -> str:
    match event:
        case m.GameCreated():
            return _created(table, event)
        case m.SetupRecorded():
            return "The creator's set-up is recorded."
        case Shuffled(pile, order):
            return f"The pile '{pile}' is put in order ({counted(len(order), 'piece')})."
        case m.PlayerJoined(chair):
            return f"A player takes place {chair}."
        case m.PlayerLeft(chair):
            return f"The player in place {chair} leaves."
        case m.GameStarted():
            return f"The game starts, in the order {listed(names)}."
        case m.GameEnded():
            return _ended(event, names)
        case m.PlayerResigned(seat):
            return f"{names[seat]} resigns."
        case m.PlayerForfeited(seat):
            return f"{names[seat]} forfeits."
        case m.SeatTakenOver(seat, bot, until):
            return f"The {bot} bot plays for {names[seat]} {_UNTIL[until]}."
        case m.PlayerReturned(seat):
            return f"{names[seat]} returns to the table."
        case m.TakebackAsked(seat, to):
            return f"{names[seat]} asks to go back to version {to}."
        case m.TakebackAnswered(seat, agreed):
            return f"{names[seat]} {'agrees to' if agreed else 'turns down'} the takeback."
        case m.TakenBack(seat, to):
            return f"{names[seat]} takes the game back to version {to}."
        case m.PauseAsked(seat):
            return f"{names[seat]} asks for a pause."
        case m.PauseDeclined(seat):
            return f"{names[seat]} turns down the pause."
        case m.GamePaused():
            return "The game is paused."
        case m.GameResumed():
            return "The game is resumed."
        case m.VacationTaken(seat, days):
            return f"{names[seat]} takes {counted(days, 'vacation day')}."
        case m.TurnTimedOut(seat):
            return f"{names[seat]} runs out of time."
        case m.DowntimeCredited(milliseconds):
            seconds = counted(-(-milliseconds // 1000), "second")
            return f"The clock gets back the {seconds} that the service was down."
        case m.DisputeOpened(seat, version, reason):
            return f"{names[seat]} disputes version {version}: {_quoted(reason)}"
        case m.DisputeClosed("withdrawn"):
            return "The dispute is withdrawn."
        case m.DisputeClosed(outcome, reason):
            return f"{_OUTCOMES[outcome]}: {_quoted(reason)}"
        case m.GameRewound(to):
            return f"The game goes back to version {to}."
        case m.ScoreAdjusted(seat, points):
            return f"{names[seat]} {'gains' if points > 0 else 'loses'} {counted(abs(points), 'point')}."
    return table.rules.tell(event, names)


def _quoted(reason: str) -> str:
    return f'"{reason}"' if reason.endswith((".", "?", "!")) else f'"{reason}".'


def _created(table: Table, event: m.GameCreated) -> str:
    sentence = f"A game of {table.rules.title} for {len(event.seats)} is created"
    if event.parent:
        return f"{sentence}, forked from version {event.parent.version} of game {event.parent.game}."
    return (
        f"{sentence} with {listed(_FIXED[name] for name in event.fixed)}." if event.fixed else f"{sentence}."
    )


def _ended(event: m.GameEnded, names: Sequence[str]) -> str:
    if not event.winners:
        return "The game is cancelled." if event.ending == "cancelled" else "The game is void."
    winners = listed(names[seat] for seat in event.winners)
    scores = tallied(zip(names, event.scores, strict=False))
    return f"The game is over: {winners} {'wins' if len(event.winners) == 1 else 'share the win'} ({scores})."
