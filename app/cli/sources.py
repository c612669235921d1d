"""Where a log comes from: a file, standard input or a game's URL."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import click

from app.cli.log_files import read_file
from app.cli.terminal import CannotAnswer, say, sentence_of
from domain.messages import RuleBroken
from domain.phrases import chained, phrase
from replays.log.files import LARGEST_FILE, Unreadable
from replays.log.log import Log
from replays.log.reader import Reading, read_log, read_records
from replays.proof.evidence import Evidence
from replays.proof.verdict import Verification
from replays.proof.verify import judge

_GAME_URL = re.compile(
    r"(?P<server>https?://[^?#\s]+?)(?:/v1|/?#)/games/(?P<game>[\w-]+)(?:/export)?/?(?:[?#].*)?",
    re.IGNORECASE,
)
_PATIENCE_SECONDS = 30

token_option = click.option(
    "--token", envvar="TURNBOOK_TOKEN", show_envvar=True, help="Your token, if a game's URL needs one."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def load_bytes(source: str, token: str | None = None) -> bytes:
    return _fetch(source, token) if is_url(source) else read_file(source)


def load_log(source: str, token: str | None = None) -> Log:
    """The log at a path, in standard input for `-`, or at a game's URL. Raises `Unreadable`."""
    return read_log(load_bytes(source, token))


def load_reading(source: str, token: str | None) -> Reading:
    try:
        return read_records(load_bytes(source, token))
    except Unreadable as fault:
        raise CannotAnswer(f"{source}: {sentence_of(fault)}") from None


def judged(
    source: str, reading: Reading, evidence: Sequence[Evidence] = (), public_key: str | None = None
) -> Verification:
    try:
        return judge(reading, public_key=public_key, evidence=evidence, fresh=is_url(source))
    except Unreadable as fault:
        raise CannotAnswer(f"{source}: {sentence_of(fault)}") from None


@contextmanager
def opened(source: str, token: str | None) -> Iterator[Log]:
    """A log to answer from, with a warning if it is not sound. Refusals inside end the command."""
    reading = load_reading(source, token)
    if reading.fault:
        raise CannotAnswer(f"{source}: {sentence_of(reading.fault)}")
    verification = judged(source, reading)
    if not verification.sound:
        say(chained([phrase("Warning: this log is not sound."), verification.sentence]), err=True)
    try:
        yield reading.log()
    except RuleBroken as refusal:
        raise CannotAnswer(refusal) from None
    except (click.ClickException, click.exceptions.Exit, click.Abort, OSError):
        raise
    except Exception:
        # Folding trusts its events. Only in a sound log is a failure here Turnbook's own fault.
        if verification.sound:
            raise
        bad = verification.first_bad_version
        raise CannotAnswer(
            phrase("{file}: The log makes no sense from version {n_version} on.", file=source, n_version=bad)
        ) from None


def _fetch(url: str, token: str | None) -> bytes:
    import urllib3  # Files are the common case, and need not wait for it.

    found = _GAME_URL.fullmatch(url)
    if not found:
        raise Unreadable(phrase("A game's URL looks like http://HOST/v1/games/ID or http://HOST/#/games/ID."))
    token = (token or "").strip()
    if not re.fullmatch("[!-~]*", token):
        raise Unreadable(phrase("The token holds a character that no token has."))
    try:
        with urllib3.PoolManager(timeout=_PATIENCE_SECONDS) as pool:
            reply = pool.request(
                "GET",
                f"{found['server']}/v1/games/{found['game']}/export",
                headers={"Authorization": f"Bearer {token}"} if token else {},
                retries=urllib3.Retry(
                    connect=0, read=0, other=0, redirect=3, respect_retry_after_header=False
                ),
                preload_content=False,
            )
            # The reader unpacks gzip within its limit, and refuses what is over it.
            body = reply.read(LARGEST_FILE + 1, decode_content=False)
            reply.close()
    except urllib3.exceptions.HTTPError as fault:
        cause = getattr(fault, "reason", None) or fault
        raise Unreadable(
            phrase("The log could not be fetched: {cause}.", cause=cause.__cause__ or cause)
        ) from None
    if reply.status != 200:
        raise Unreadable(
            phrase(
                "The server answers {n_status}: {cause}",
                n_status=reply.status,
                cause=_detail(body) or reply.reason,
            )
        )
    return body


def _detail(problem: bytes) -> str | None:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(problem)["detail"])[:1000]
    return None
