"""What a program says to the requests at its tables, so that no game waits on it."""

from typing import Any


def is_invited(game: dict[str, Any], player: str) -> bool:
    """Whether a seat is kept for the player: a challenge, a rematch or a league's game."""
    waiting = game["status"] == "waiting" and game["seat"] is None
    return waiting and any(seat["kept_for"] == player for seat in game["seats"])


def owed(game: dict[str, Any]) -> dict[str, Any] | None:
    """The next table command that the caller's seat owes, if any. A game from a list will do."""
    seat, seats = game["seat"], game["seats"]
    if game["status"] != "playing" or seat is None or game["imported"] or seats[seat]["resigned"]:
        return None
    own = seats[seat]
    others = [each for each in seats if each is not own and each["kind"] == "player" and not each["resigned"]]
    if own["bot"]:
        return {"type": "return_to_seat"}
    if game["takeback"] and seat in game["takeback"]["waiting_for"]:
        return {"type": "answer_takeback", "agree": not game["rated"]}
    if (own["offered"] or own["offered_by"]) and seat not in own["offered_by"]:
        return {"type": "offer_seat", "seat": seat, "agree": False}
    for other in others:
        if other["offered_by"] and not other["offered"] and seat not in other["offered_by"]:
            return {"type": "offer_seat", "seat": other["seat"]}
    if game["dispute"]:
        # The table takes no pause and no call-off until the dispute is closed.
        return None
    if game["call_off_asked_by"] and seat not in game["call_off_asked_by"]:
        return {"type": "call_off", "agree": not game["rated"]}
    people_left = any(not other["bot_account"] for other in others)
    if game["pause_asked_by"] and seat not in game["pause_asked_by"]:
        return {"type": "pause" if people_left else "resume"}
    return {"type": "resume"} if game["paused"] and not people_left else None
