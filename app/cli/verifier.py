"""`turnbook verifier`: the offline verifier, from this installation and not from a server."""

from typing import BinaryIO

import click

from app.web.verifier import verifier_html


@click.command()
@click.argument("out", metavar="[FILE]", type=click.File("wb"), default="verifier.html")
def verifier(out: BinaryIO) -> None:
    """Write the verifier for browsers, one HTML file that needs no server.

    FILE is verifier.html unless you name another, or - for standard output.
    """
    out.write(verifier_html().encode())
    click.echo(f"Wrote {out.name}. Open it in a browser.", err=True)
