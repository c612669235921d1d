"""Shamazantha's commands and events."""

from domain.messages import Command, Event, Seat


class Cut(Command, frozen=True):
    """Cut the disc so that a portion begins at each of these positions."""

    starts: tuple[int, ...]


class TakePortion(Command, frozen=True):
    """Take the portion that begins at `start`, keep these parcels of it and disintegrate the rest."""

    start: int
    keep: tuple[int, ...]


class Disintegrate(Command, frozen=True):
    """Instead of taking a portion, disintegrate a kept parcel. Repeat at will, then end the turn."""

    parcel: int


class EndTurn(Command, frozen=True):
    """Stop disintegrating."""


class DiscLaidOut(Event, frozen=True):
    round: int
    cutter: Seat
    disc: tuple[int, ...]


class DiscCut(Event, frozen=True):
    seat: Seat
    starts: tuple[int, ...]


class PortionTaken(Event, frozen=True):
    seat: Seat
    start: int
    kept: tuple[int, ...]
    disintegrated: tuple[int, ...]
    points: int


class ParcelDisintegrated(Event, frozen=True):
    seat: Seat
    parcel: int
    points: int


class TurnEnded(Event, frozen=True):
    seat: Seat


class MajorityScored(Event, frozen=True):
    """Each of `seats` kept `parcels` of the variety, the most of anyone, and scores its number."""

    variety: int
    seats: tuple[Seat, ...]
    parcels: int


class LastRoundEnded(Event, frozen=True):
    pass


COMMANDS = (Cut, TakePortion, Disintegrate, EndTurn)
EVENTS = (DiscLaidOut, DiscCut, PortionTaken, ParcelDisintegrated, TurnEnded, MajorityScored, LastRoundEnded)
