"""`turnbook report`: one HTML file about a game."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from app.cli.sources import judged, load_reading, token_option
from app.cli.terminal import CannotAnswer, language, language_option, say
from app.cli.verify import kept_evidence, public_key_option, receipt_option
from app.web.report import report_html
from domain.phrases import chained, phrase
from replays.proof.mismatch import evidence_for


@click.command()
@click.argument("source", metavar="FILE")
@click.option(
    "--out", "-o", metavar="PATH", help="Where to write it, or -.  [default: the log's name, as .html]"
)
@receipt_option
@public_key_option
@language_option
@token_option
def report(
    source: str, out: str | None, kept: Sequence[str], public_key: str | None, token: str | None
) -> None:
    """Write one HTML file with a game's verdicts, scores and story.

    FILE is a log, a game's URL, or - for standard input.
    """
    files, reading = kept_evidence(kept), load_reading(source, token)
    verification = judged(source, reading, evidence_for(reading, files), public_key)
    page = report_html(reading, verification, language()).encode()
    if out == "-":
        return click.echo(page, nl=False)
    path = Path(out) if out else _default_path(source, verification.game)
    if path.exists() and os.path.exists(source) and path.samefile(source):
        raise CannotAnswer(phrase("{path} is the log itself. Choose another --out.", path=path))
    try:
        path.write_bytes(page)
    except OSError as fault:
        raise CannotAnswer(
            phrase("{path}: The report cannot be written: {cause}.", path=path, cause=fault.strerror)
        ) from None
    doubt = [] if verification.sound else [phrase("The log is not sound.")]
    return say(chained([phrase("Wrote {path}.", path=path), *doubt, verification.sentence]))


def _default_path(source: str, game: str | None) -> Path:
    if os.path.isfile(source):
        return Path(source.removesuffix(".gz")).with_suffix(".html")
    # The id comes from the log, so it must not choose the folder.
    return Path(f"{''.join(filter(str.isalnum, game or ''))[:64] or 'report'}.html")
