"""What verification finds."""

from typing import Literal

from domain.messages import Value


class Verdict(Value, frozen=True):
    """The outcome of one check. It is `skipped` if the log gives it nothing, or too little, to go by."""

    status: Literal["passed", "failed", "skipped"]
    sentence: str
    version: int | None = None
    """Where the check failed."""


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

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {"chain": self.chain, "deal": self.deal, "rules": self.rules, "signatures": self.signatures}

    @property
    def sentence(self) -> str:
        """The earliest failure in words, or that there is none."""
        failures = (verdict for verdict in self.verdicts.values() if verdict.status == "failed")
        return next(
            (v.sentence for v in failures if v.version == self.first_bad_version), "The log is sound."
        )


def passed(sentence: str) -> Verdict:
    return Verdict("passed", sentence)


def failed(version: int | None, sentence: str) -> Verdict:
    return Verdict("failed", sentence, version)


def skipped(sentence: str) -> Verdict:
    return Verdict("skipped", sentence)
