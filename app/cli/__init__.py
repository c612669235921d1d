"""The `turnbook` command."""

from importlib import import_module

import click

# Modules load on demand, so that `turnbook verify` does not wait for Flask and Redis.
_COMMANDS = {
    "serve": "serve",
    "demo": "demo",
    "api": "serve",
    "relay": "serve",
    "worker": "serve",
    "backup": "backup",
    "restore": "backup",
    "doctor": "doctor",
    "rebuild": "rebuild",
    "pack": "pack",
    "referee": "referee",
    "player": "people",
    "invite": "invite",
    "moderation": "moderation",
    "account": "account",
    "play": "play",
    "challenge": "club",
    "accept": "club",
    "decline": "club",
    "rematch": "club",
    "call-off": "club",
    "vacation": "club",
    "league": "league",
    "selfplay": "selfplay",
    "verify": "verify",
    "replay": "replay",
    "log": "log",
    "explain": "explain",
    "why": "why",
    "diff": "diff",
    "debug": "debug",
    "report": "report",
    "analyse": "analyse",
    "arena": "arena",
    "bot": "bot",
    "verifier": "verifier",
    "key": "key",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS, *import_module("app.cli.game_commands").names()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            of_a_game: click.Command | None = import_module("app.cli.game_commands").find(cmd_name)
            return of_a_game
        module = import_module(f"app.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="turnbook")
def main() -> None:
    """Turnbook: a board game service that can prove what happened."""
