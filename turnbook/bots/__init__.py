"""Write a bot, or let one learn. docs/writing-a-bot.md and docs/learning.md teach it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from domain.bots import choose
from replays.arena.bot import Bot

if TYPE_CHECKING:
    from turnbook.bots.environment import Environment

__all__ = ["Bot", "choose", "env"]


def env(
    ruleset: str,
    players: int = 2,
    *,
    variant: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo AEC environment of the game's newest rules. It needs the extra `turnbook[rl]`."""
    try:
        from turnbook.bots.environment import Environment
    except ModuleNotFoundError as missing:
        advice = (
            "The environment needs PettingZoo. Install Turnbook with its extra: pip install 'turnbook[rl]'."
        )
        raise ModuleNotFoundError(advice, name=missing.name) from missing
    return Environment(ruleset, players, variant, render_mode)
