"""`turnbook key`."""

from typing import IO

import click

from app.cli.backup import backup_name
from app.cli.connecting import store_settings, store_settings_as_found
from app.club.service import Service
from app.platform.settings import Settings
from app.platform.store.backup.file import BadBackup, copies_in
from app.upkeep import key_changes
from app.wiring import wire


@click.group()
def key() -> None:
    """Show, rotate or recover the key that signs receipts and exports."""


@key.command()
@store_settings_as_found
def show(settings: Settings) -> None:
    """Print the public key, and those that came before it."""
    _show(wire(settings))


@key.command()
@store_settings
def rotate(settings: Settings) -> None:
    """Change to a new key, while the service runs. Old receipts stay checkable."""
    key_changes.rotate(service := wire(settings))
    _show(service)
    click.echo("Make a backup now: earlier ones hold the old key.")


@key.command()
@click.argument("backup", type=click.File("rb"))
@store_settings_as_found
def recover(backup: IO[bytes], settings: Settings) -> None:
    """Take a missing key from a backup, and nothing else. BACKUP may be - for standard input."""
    try:
        key_changes.recover(service := wire(settings), copies_in(backup, backup_name(backup)))
    except BadBackup as fault:
        raise click.ClickException(str(fault)) from None
    _show(service)


@key.command()
@store_settings_as_found
def new(settings: Settings) -> None:
    """Make a key in place of a lost one. Old receipts will not match exports from now on."""
    service = wire(settings)
    secret_lost = not service.store.signing_keys.read().secret
    key_changes.start_anew(service)
    if secret_lost:
        click.echo(
            "Links in mail that was already sent no longer work. Restart the service if it is running."
        )
    _show(service)


def _show(service: Service) -> None:
    signer = service.newest_signer()
    for handover in signer.handovers:
        click.echo(f"Earlier key: {handover.public_key}")
    click.echo(f"Public key: {signer.public_key}")
