"""Every released version of every game. A version never leaves this list."""

from domain.dartmoor.ruleset import Dartmoor
from domain.messages import RuleBroken
from domain.renature.ruleset import Renature
from domain.ruleset import AnyRuleset
from domain.shamazantha.ruleset import Shamazantha
from domain.words import listed

_RULESETS: list[AnyRuleset] = [
    Dartmoor(),
    Renature(),
    Shamazantha(),
]


def register(ruleset: AnyRuleset) -> None:
    """Adds a game that lives outside this package."""
    if not any(known.rules_version == ruleset.rules_version for known in _versions(ruleset.name)):
        _RULESETS.append(ruleset)


def _versions(name: str) -> list[AnyRuleset]:
    return [ruleset for ruleset in _RULESETS if ruleset.name == name]


def names() -> list[str]:
    return sorted({ruleset.name for ruleset in _RULESETS})


def find(name: str, rules_version: int | None = None) -> AnyRuleset:
    """The named game at that version, or at its newest."""
    versions = {ruleset.rules_version: ruleset for ruleset in _versions(name)}
    if not versions:
        raise RuleBroken("unknown_ruleset", f"There is no ruleset {name!r}. Choose {listed(names(), 'or')}.")
    wanted = max(versions) if rules_version is None else rules_version
    if wanted not in versions:
        raise RuleBroken(
            "unknown_rules_version",
            f"This Turnbook has no version {wanted} of {name}; it has {listed(sorted(versions))}.",
        )
    return versions[wanted]


def newest() -> list[AnyRuleset]:
    return [find(name) for name in names()]
