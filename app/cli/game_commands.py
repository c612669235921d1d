"""The commands that games bring. `score` in a game's commands.py runs as `turnbook score GAME`."""

from functools import cache

import click

from app.looks import look_module, with_looks
from domain.words import listed


class _OfGames(click.Command):
    """Hands all its arguments but the game's name to that game's command."""

    def __init__(self, name: str, games: dict[str, click.Command]) -> None:
        helps = [f"{game}: {command.help or ''}" for game, command in games.items()]
        first = next(iter(games.values()))
        super().__init__(
            name,
            params=[click.Argument(["ruleset"], type=click.Choice(list(games)))],
            help="\n\n".join(helps),
            short_help=first.get_short_help_str(80) if len(games) == 1 else f"For {listed(games)}.",
            epilog=f"`turnbook {name} RULESET --help` gives the arguments.",
        )
        self._games = games

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: object
    ) -> click.Context:
        for at, word in enumerate(args):
            if command := self._games.get(word.lower()):
                return command.make_context(
                    f"{info_name} {word}", args[:at] + args[at + 1 :], parent, **extra
                )
        return super().make_context(info_name, args, parent, **extra)


@cache
def _offered() -> dict[str, dict[str, click.Command]]:
    """By the command's name, then by game."""
    offered: dict[str, dict[str, click.Command]] = {}
    for game in with_looks():
        module = look_module(game, "commands")
        for each in vars(module).values() if module else ():
            if isinstance(each, click.Command) and each.name:
                offered.setdefault(each.name, {})[game] = each
    return offered


def names() -> list[str]:
    return sorted(_offered())


def find(name: str) -> click.Command | None:
    return _OfGames(name, _offered()[name]) if name in _offered() else None
