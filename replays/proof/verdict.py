"""What verification finds."""

from typing import Literal

from domain.messages import Value
from domain.phrases import phrase


class Verdict(Value, frozen=True):
    """The outcome of one check. It is `skipped` if the log gives it nothing, or too little, to go by."""

    status: Literal["passed", "failed", "skipped"]
    sentence: str
    version: int | None = None
    """Where the check failed."""


class Trust(Value, frozen=True):
    """What a sound log does not prove, and whom you must trust for it."""

    result: str
    """How the game ended, and any act of the server that had a part in that."""
    moves: str
    """Which seats signed."""
    deal: str
    """Who could have stacked the deal."""
    server: str
    """What rests on the server's word alone."""
    signed: bool
    """Every person's command is signed by their seat's own key."""
    sealed: bool
    """The deal follows from a share of every person."""
    unaided: bool
    """No act of the server decided or changed the result."""

    @property
    def lacks(self) -> list[str]:
        """What keeps the log from being strict."""
        needs = {
            phrase("a command is not signed by its seat's own key"): self.signed,
            phrase("the deal was not sealed by every person"): self.sealed,
            phrase("an act of the server had a part in the result"): self.unaided,
        }
        return [lack for lack, met in needs.items() if not met]

    @property
    def lines(self) -> dict[str, str]:
        return {"result": self.result, "moves": self.moves, "deal": self.deal, "server": self.server}


class Verification(Value, frozen=True):
    """A log is sound if none of its four checks failed."""

    sound: bool
    first_bad_version: int | None
    game: str | None
    ruleset: str | None
    records: int
    chain: Verdict
    deal: Verdict
    rules: Verdict
    signatures: Verdict
    trust: Trust | None = None
    """Null unless the log is sound."""
    warnings: tuple[str, ...] = ()
    """Anything unusual that is worth checking, though it does not show that the log is false."""

    @property
    def strict(self) -> bool:
        """Sound, with every person's command signed, the deal sealed, and the result the players' own."""
        return self.sound and self.trust is not None and not self.trust.lacks

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {"chain": self.chain, "deal": self.deal, "rules": self.rules, "signatures": self.signatures}

    @property
    def sentence(self) -> str:
        """The earliest failure in words, or that there is none."""
        failures = (verdict for verdict in self.verdicts.values() if verdict.status == "failed")
        return next(
            (v.sentence for v in failures if v.version == self.first_bad_version), phrase("The log is sound.")
        )


def passed(sentence: str) -> Verdict:
    return Verdict("passed", sentence)


def failed(version: int | None, sentence: str) -> Verdict:
    return Verdict("failed", sentence, version)


def skipped(sentence: str) -> Verdict:
    return Verdict("skipped", sentence)
