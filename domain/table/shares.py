"""A sealed deal: people commit to shares, and the deal waits until all are revealed."""

from domain.messages import Event, RuleBroken
from domain.phrases import phrase
from domain.shuffle import digest
from domain.table import guards
from domain.table import messages as m
from domain.table.keys import HEX_32_BYTES
from domain.table.state import Table


def share_commitment(share: str) -> str:
    return digest("share", share)


def check_commitment(commitment: str, sealed: bool) -> str:
    if sealed and not HEX_32_BYTES.fullmatch(commitment):
        sentence = phrase(
            'This deal is sealed: send a `commitment`, H("share", share) in 64 lowercase hexadecimal digits.'
        )
        raise RuleBroken("commitment_needed", sentence)
    return commitment if sealed else ""


def reveal_share(table: Table, actor: m.Actor, command: m.RevealShare) -> list[Event]:
    guards.waiting(table)
    chair = guards.person(table, actor)
    if not table.settings.sealed_deal:
        raise RuleBroken("not_sealed", phrase("This game's deal is not sealed, so it takes no shares."))
    if not table.chairs[chair].commitment:
        raise RuleBroken("wrong_share", phrase("You joined without a commitment, so you owe no share."))
    if not table.full:
        raise RuleBroken("seats_open", phrase("Keep your share secret until every seat is taken."))
    if table.chairs[chair].share is not None:
        raise RuleBroken("already_revealed", phrase("You have revealed your share already."))
    if share_commitment(command.share) != table.chairs[chair].commitment:
        raise RuleBroken("wrong_share", phrase("That is not the share that you committed to."))
    return [m.ShareRevealed(chair, command.share)]


def called_off(table: Table) -> list[Event]:
    """Ends a game that was never dealt. The log shows whose share was still missing."""
    withheld = [m.SharesWithheld(table.awaiting_shares)] if table.awaiting_shares else []
    return [*withheld, m.GameEnded("cancelled", (), ())]
