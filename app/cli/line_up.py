"""What `arena`, `selfplay` and `bot` share: the game, the bots, and what to do when one of them fails."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from app.cli.cores import room_to_print
from app.cli.terminal import CannotAnswer, say
from domain import registry
from domain.messages import RuleBroken
from domain.ruleset import AnyRuleset
from replays.arena.bot import check_name, is_own
from replays.arena.bot_process import SECONDS, BotFailed, BotProcess
from replays.arena.offline import Fault, stop_processes
from replays.log.files import Unreadable
from replays.log.strict_json import one_value

FAULTS_FOLDER = Path("bot-faults")


def _json_object(context: click.Context, parameter: click.Parameter, text: str | None) -> Any:
    advice = """Give a JSON object, such as '{"cards": 5}'."""
    try:
        if text is None or isinstance(chosen := one_value(text), dict):
            return text and chosen
    except Unreadable as fault:
        advice = f"{advice} {fault}"
    raise click.BadParameter(advice)


def _finite(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if not 0.01 <= seconds <= 86_400:
        raise click.BadParameter("Give from 0.01 to 86400 seconds.")
    return seconds


variant_option = click.option("--variant", callback=_json_object, help="The game's own options, as JSON.")
seconds_option = click.option(
    "--seconds",
    type=float,
    callback=_finite,
    default=SECONDS,
    show_default=True,
    help="How long a bot of your own may take for a decision.",
)


def _folder(context: click.Context, option: click.Parameter, path: Path) -> Path:
    if path == Path("-"):
        raise click.BadParameter("Name a folder. There may be several logs, so they cannot go to a pipe.")
    return path


faults_option = click.option(
    "--faults",
    type=click.Path(file_okay=False, path_type=Path),
    callback=_folder,
    default=FAULTS_FOLDER,
    show_default=True,
    help="Where to write the log of a game in which a bot of your own fails.",
)


def rules_of(ruleset: str, variant: dict[str, Any] | None) -> AnyRuleset:
    return registry.find(ruleset).with_variant(variant)


@contextmanager
def line_up(
    ruleset: str, variant: dict[str, Any] | None, bots: str
) -> Iterator[tuple[AnyRuleset, list[str]]]:
    """The rules and the bots' names, once each is known to load."""
    names = [bot.strip() for bot in bots.split(",")]
    try:
        rules = rules_of(ruleset, variant)
        for bot in dict.fromkeys(names):
            check_name(bot)
            if is_own(bot):
                started(BotProcess(bot)).close()
        yield rules, names
    except RuleBroken as refusal:
        raise CannotAnswer(refusal) from None
    except BrokenPipeError:
        raise
    except OSError as fault:
        if not fault.filename:
            raise CannotAnswer(f"The games cannot go on: {fault.strerror}.") from None
        raise CannotAnswer(f"{fault.filename}: The log cannot be written: {fault.strerror}.") from None
    finally:
        stop_processes()


def started(process: BotProcess) -> BotProcess:
    try:
        process.start()
    except BotFailed as failure:
        if failure.traceback:
            say(*failure.traceback.splitlines(), err=True)
        raise CannotAnswer(failure.sentence) from None
    return process


def check_seats(rules: AnyRuleset, players: int, advice: str = "") -> None:
    if not rules.min_players <= players <= rules.max_players:
        least, most = rules.min_players, rules.max_players
        takes = f"{least} to {most} players" if least < most else f"{most} player{'s' * (most > 1)}"
        raise CannotAnswer(f"{rules.title} takes {takes}, not {players}. {advice}".rstrip())


class FaultTeller:
    """Tells each fault on standard error, and each different traceback once."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def tell(self, number: int, faults: Sequence[Fault], log: object) -> None:
        for fault in faults:
            traceback = [] if fault.traceback in self._told else fault.traceback.splitlines()
            self._told.add(fault.traceback)
            with room_to_print():
                say(
                    f"Game {number}: {fault.sentence} It loses the game.",
                    *traceback,
                    f"See what it saw: turnbook replay {log} --at {fault.version} --seat {fault.seat}",
                    err=True,
                )
