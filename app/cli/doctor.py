"""`turnbook doctor`."""

import click
from tqdm import tqdm

from app.cli.connecting import store_settings_as_found
from app.cli.terminal import printable
from app.club.notices.health import mail_problems
from app.platform.settings import Settings
from app.platform.store.backup.last import last_backup
from app.platform.store.durability import risks
from app.upkeep import backups, checkup, memory
from app.wiring import wire
from domain import registry
from domain.words import counted

_MOST_SHOWN = 100


@click.command()
@store_settings_as_found
def doctor(settings: Settings) -> None:
    """Look for faults in settings, logs, games, jobs, clocks, backups, Redis's memory and mail.

    It verifies every stored log and is safe while the service runs. Exits with 1 if it finds a problem.
    """
    service = wire(settings)
    if next(service.store.logs.games(), None):
        service.key_ring()
    skipped = [f"The installed game {name} is left out: {why}" for name, why in registry.skipped().items()]
    games = sorted(set(service.store.logs.games()))
    problems = checkup.check_games(service, tqdm(games, unit="log", disable=None, leave=False))
    running = checkup.up_since(service) is not None
    mail = (
        "the server takes our login and sender" if settings.smtp_url else "no server is set for this command"
    )
    findings = {
        "Settings": (risks(service.store.redis, settings.replicas), "none can lose a move"),
        "Logs": (problems.unsound, f"{len(games) - len(problems.without_rules)} verified"),
        "Rules": (skipped + problems.without_rules, "every game's are installed"),
        "Games": (problems.stuck, "none is stuck" if running else "all will go on once the service runs"),
        "Jobs": (checkup.failed_jobs(service), "none has failed"),
        "Clocks": (checkup.clock_problems(service), "none has jumped in the last day"),
        "Backups": backups.findings(last_backup(service.store.redis), service.clock.now()),
        "Memory": memory.findings(memory.fullest(service.store.redis)),
        "Mail": (mail_problems(service), mail),
    }
    for subject, (found, all_well) in findings.items():
        click.echo(f"{subject}: {counted(len(found), 'problem') if found else all_well}.")
        for problem in found[:_MOST_SHOWN]:
            click.echo(f"  {printable(problem)}")
        if len(found) > _MOST_SHOWN:
            click.echo(f"  And {len(found) - _MOST_SHOWN} more.")
    if any(found for found, _ in findings.values()):
        raise SystemExit(1)
