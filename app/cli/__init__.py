"""The `turnbook` command."""

from importlib import import_module

import click

# By heading, each command's module and summary. A module loads only when its command runs, so that
# neither `--help` nor `turnbook verify` waits for Flask and Redis.
_GROUPS = {
    "Start here": {
        "demo": ("demo", "Watch a client play a bot on a throwaway server, then see the log verified."),
        "serve": ("serve", "Run the service: the API, the workers and a durable Redis of its own."),
        "play": ("play", "Play your games on the server at URL, or open a game's link."),
        "verify": ("verify", "Check logs: the hash chain, the deal, the rules and the signatures."),
        "replay": ("replay", "Show the position at any version, with the moves that were legal."),
    },
    "Read a log": {
        "log": ("log", "Tell a game in plain sentences, with versions and times in UTC."),
        "explain": ("explain", "Work out each point from its rule, its pieces and their versions."),
        "why": ("why", "Say whether a command was legal and, if not, by which rule."),
        "diff": ("diff", "Find where two logs part, or what changed between two versions."),
        "debug": ("debug", "Step through a game: next, back, goto, until an event, watch a value."),
        "report": ("report", "Write one HTML file with a game's verdicts, scores and story."),
        "analyse": ("analyse", "Estimate the chances after each turn, and find the costliest decisions."),
        "verifier": ("verifier", "Write the verifier for browsers, one HTML file that needs no server."),
    },
    "Many games": {
        "export": ("export", "Write each finished game as DIR/ID.jsonl, while the service runs."),
        "tables": ("tables", "Turn logs into tables of games, seats, moves, score lines and features."),
    },
    "Bots": {
        "selfplay": ("selfplay", "Play whole games between bots, with no server."),
        "arena": ("arena", "Play a match between bots, with the seats rotated."),
        "bot": ("bot", "Let a bot accept challenges and play its games on a server."),
    },
    "Write a game": {
        "words": ("words", "Bring a plug-in's catalogues up to date with the phrases in its code."),
    },
    "Play in a club": {
        "account": ("account", "As a player: sign in, and look after your name, devices and blocks."),
        "challenge": ("club", "Keep a seat for each PLAYER, who is told and can accept or decline."),
        "accept": ("club", "Take the seat that is kept for you in GAME, a link or an id."),
        "decline": ("club", "Turn down a challenge or a rematch."),
        "rematch": ("club", "Play the people of a finished GAME again."),
        "call-off": ("club", "End a game with no result, once every player has asked."),
        "vacation": ("club", "Stop your clock in all of your games for DAYS days."),
        "league": ("league", "Organise and follow leagues."),
    },
    "Run a club": {
        "player": ("people", "As the operator: list, add, reset, suspend, rename or delete players."),
        "usage": ("usage", "As the operator: see who uses what, and free it."),
        "invite": ("invite", "As the operator: make, list or withdraw invite codes."),
        "referee": ("referee", "List disputes and rule on them, or as the operator grant the role."),
        "moderation": ("moderation", "As the operator: read reports, hide messages, and see what was done."),
    },
    "Run a server": {
        "api": ("serve", "Run the HTTP API alone, on any number of hosts."),
        "relay": ("serve", "Turn moves into jobs and watch deadlines."),
        "worker": ("serve", "Do the jobs of the named queues, or of all."),
        "mail": ("mail", "Take a player's reply from your mail server, and play the move in it."),
        "doctor": ("doctor", "Look for faults in settings, logs, games, jobs, clocks, backups."),
        "backup": ("backup", "Copy everything into one new file, while the service runs."),
        "restore": ("backup", "Fill a new data folder, or an empty Redis, from a backup."),
        "rebuild": ("rebuild", "Make ratings, statistics and listings again from the logs."),
        "pack": ("pack", "Pack every finished game now, as the workers do an hour after its end."),
        "key": ("key", "Show, rotate or recover the key that signs receipts and exports."),
    },
}
_MODULES = {name: module for group in _GROUPS.values() for name, (module, _) in group.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES, *import_module("app.cli.game_commands").names()]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            of_a_game: click.Command | None = import_module("app.cli.game_commands").find(cmd_name)
            return of_a_game
        module = import_module(f"app.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups = {
            heading: {name: summary for name, (_, summary) in group.items()}
            for heading, group in _GROUPS.items()
        }
        # Only an installed game knows its commands, so these do have to load.
        games = import_module("app.cli.game_commands")
        groups["For one game"] = {
            name: games.find(name).short_help for name in games.names() if name not in _MODULES
        }
        width = max(len(name) for group in groups.values() for name in group)
        for heading, group in groups.items():
            if group:
                with formatter.section(heading):
                    formatter.write_dl([(name.ljust(width), summary) for name, summary in group.items()])


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="turnbook")
def main() -> None:
    """Turnbook: a board game service that can prove what happened."""
