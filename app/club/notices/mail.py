"""An e-mail's links and envelope, and its way to the operator's SMTP server."""

import hmac
import re
import smtplib
import socket
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email import policy
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate
from ipaddress import ip_address
from threading import Timer
from typing import Literal, TypeAlias
from urllib.parse import unquote_to_bytes, urlsplit

from app.club.notices.notice import when
from app.club.notices.sending import EXCHANGE_SECONDS, MailRefused, Undelivered, tls_context
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games.players import Player
from app.platform.errors import Refused
from app.platform.settings import Settings, ascii_domain, sender
from domain.phrases import phrase, plural
from languages import ENGLISH, Language

Action: TypeAlias = Literal["confirm", "unsubscribe"]
CONFIRM_WITHIN_DAYS = 7
_LOGGED_IN, _GO_ON, _CLOSING, _LOGIN_NEEDED = 235, 334, 421, 530
_HOST = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z0-9]([a-z0-9-]*[a-z0-9])?")
_ADDRESS = re.compile(r"[\w'+-]+(\.[\w'+-]+)*@([a-zA-Z0-9][a-zA-Z0-9-]{0,62}\.)+[a-zA-Z0-9-]{2,63}", re.ASCII)
# A folded List-Unsubscribe header would be encoded, and mail programs could not read it.
_POLICY = policy.SMTP.clone(max_line_length=998)


def check_offered(settings: Settings) -> None:
    if not settings.smtp_url:
        detail = phrase("This server sends no e-mail: its operator has set none up.")
        raise Refused("invalid", "no_mail_server", detail)


def check_address(address: str) -> None:
    if len(address) > 254 or not _ADDRESS.fullmatch(address):
        detail = phrase(
            "An e-mail address is one name@example.org, in ASCII letters, digits and {marks}",
            marks=". _ + - '",
        )
        raise Refused("invalid", "bad_address", detail)


def mailbox(address: str) -> str:
    """Normalises an address, so that spellings that reach one person compare equal."""
    local, _, domain = address.lower().partition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"


def _key(service: Service, action: Action, player: str, channel: str) -> str:
    return f"{player}-{channel}-{service.derived('mail', action, player, channel)[:32]}"


def link(service: Service, action: Action, player: str, channel: str) -> str:
    root = service.settings.public_url.rstrip("/")
    return f"{root}/v1/mail/{action}/{_key(service, action, player, channel)}"


def opening_in(language: Language, url: str) -> str:
    """A link to one of the page's screens, which opens in the mail's language."""
    if language is ENGLISH:
        return url
    page, _, screen = url.partition("#")
    path, _, query = screen.partition("?")
    # First, as a token or a code is read to the end of the link.
    return f"{page}#{path or '/'}?language={language.code}{query and '&'}{query}"


def read_key(service: Service, action: Action, key: str) -> tuple[str, str]:
    """The player and the channel that a link is for."""
    shaped = re.fullmatch(r"([0-9a-f]+)-([0-9a-f]+)-[0-9a-f]+", key)
    if not shaped or not hmac.compare_digest(key, _key(service, action, shaped[1], shaped[2])):
        detail = phrase("This link is not whole. Copy all of it from the e-mail.")
        raise Refused("missing", "bad_link", detail)
    return shaped[1], shaped[2]


def confirmation(
    service: Service, player: str, channel: Channel, delivery_id: str, language: Language = ENGLISH
) -> EmailMessage:
    """The mail that confirms an address. It may reach a stranger, so it holds no text that a player chose."""
    lines = [
        phrase(
            "Somebody asked {server} to send notices of their games to this address.",
            server=service.settings.public_url,
        ),
        plural(
            "If it was you, confirm it within {n} day:",
            "If it was you, confirm it within {n} days:",
            CONFIRM_WITHIN_DAYS,
        ),
        "",
        link(service, "confirm", player, channel.id),
        "",
        phrase("If it was not, do nothing: no notices will come."),
    ]
    subject = phrase("Confirm your address for Turnbook")
    return compose(service.settings, channel, delivery_id, subject, lines, language=language)


def sign_in(
    service: Service,
    player: Player,
    channel: Channel,
    delivery_id: str,
    url: str,
    until: int,
    language: Language,
) -> EmailMessage:
    lines = [
        phrase("Open this link on the device where you want to play as {name}:", name=player.name),
        "",
        opening_in(language, url),
        "",
        phrase(
            "It works once, until {time}. Whoever has it can play as you, so do not pass it on.",
            time=when(until, player.time_zone),
        ),
        phrase("If you did not ask for it, do nothing."),
    ]
    return compose(
        service.settings, channel, delivery_id, phrase("Sign in to Turnbook"), lines, language=language
    )


def _sender(settings: Settings) -> Address:
    if settings.mail_from:
        return sender(settings.mail_from)
    return Address("Turnbook", "turnbook", _own_domain(settings.public_url))


def _own_domain(public_url: str) -> str:
    """The server's host as RFC 5321 wants it: a name in ASCII, or a number in brackets."""
    host = (urlsplit(public_url).hostname or "").rstrip(".")
    with suppress(ValueError):
        number = ip_address(host)
        return f"[{number}]" if number.version == 4 else f"[IPv6:{number}]"
    with suppress(UnicodeError):
        host = ascii_domain(host)
    return host if _HOST.fullmatch(host) else "localhost"


def message_id(settings: Settings, name: str) -> str:
    return f"<{name}@{_sender(settings).domain}>"


def compose(
    settings: Settings,
    channel: Channel,
    delivery_id: str,
    subject: str,
    lines: list[str],
    html: str = "",
    picture: tuple[str, bytes] = ("", b""),
    language: Language = ENGLISH,
) -> EmailMessage:
    """`picture` is a PNG, with the id by which the HTML shows it."""
    message = EmailMessage(policy.SMTP)
    subject, lines = language.said((subject, lines))
    text = "\n".join(lines)
    plain = text.isascii() and max(map(len, lines)) < 900
    # Encoded before the policy allows long lines: RFC 2045 limits base64 to 76 characters a line.
    message.set_content(text, cte="7bit" if plain else "base64")
    if html:
        message.add_alternative(html, subtype="html", cte="base64")
        cid, png = picture
        if png and (page := message.get_body(("html",))):
            page.add_related(png, "image", "png", cid=cid, filename="position.png", disposition="inline")
    message.policy = _POLICY
    message["From"], message["To"] = _sender(settings), channel.address
    if subject.isascii():
        message["Subject"] = subject
    else:
        # The policy's long lines would make encoded words longer than RFC 2047 allows.
        message.set_raw("Subject", Header(subject, "utf-8", 76, "Subject").encode())
    message["Content-Language"] = language.code
    message["Date"] = formatdate(usegmt=True)
    message["Message-ID"] = message_id(settings, delivery_id)
    message["Auto-Submitted"] = "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"  # Exchange reads only this one.
    return message


def send(settings: Settings, message: EmailMessage, seconds: float = EXCHANGE_SECONDS) -> int:
    """A 5xx refusal of the sender, the address or the message is final."""
    with _explained(), _session(settings, seconds) as server:
        server.send_message(message, _sender(settings).addr_spec)
    return 250


def try_server(settings: Settings) -> None:
    """Tests the mail server without sending: it stops before naming an address, and fails as a mail would."""
    with _explained(), _session(settings, EXCHANGE_SECONDS) as server:
        address = _sender(settings).addr_spec
        server.ehlo_or_helo_if_needed()
        code, words = server.mail(address)
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, words, address)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except smtplib.SMTPRecipientsRefused as fault:
        [(code, _)] = fault.recipients.values()
        raise _refused(phrase("The mail server refused the address."), code, MailRefused) from None
    except smtplib.SMTPDataError as fault:
        raise _refused(phrase("The mail server refused the message."), fault.smtp_code, MailRefused) from None
    except smtplib.SMTPSenderRefused as fault:
        reason = phrase("The mail server refused the sender, which TURNBOOK_MAIL_FROM sets.")
        raise _refused(reason, fault.smtp_code) from None
    except smtplib.SMTPAuthenticationError as fault:
        reason = phrase("The mail server refused the login in TURNBOOK_SMTP_URL.")
        raise Undelivered(reason, fault.smtp_code) from None
    except smtplib.SMTPResponseException as fault:
        reason = phrase("The mail server answered {n}.", n=fault.smtp_code)
        raise Undelivered(reason, fault.smtp_code) from None
    except smtplib.SMTPNotSupportedError as fault:
        raise Undelivered(phrase("The mail server cannot be used: {cause}", cause=str(fault))) from None
    except ssl.SSLCertVerificationError as fault:
        cause = f"{type(fault).__name__}: {fault.verify_message}"
        reason = phrase(
            "The mail server's certificate is refused ({cause}). SSL_CERT_FILE can name a private authority.",
            cause=cause,
        )
        raise Undelivered(reason) from None
    except OSError as fault:
        reason = phrase("The mail server cannot be used ({cause}).", cause=type(fault).__name__)
        raise Undelivered(reason) from None


def _refused(reason: str, code: int, kind: type[Undelivered] = Undelivered) -> Undelivered:
    if code == _LOGIN_NEEDED:
        return Undelivered(phrase("The mail server wants a login or TLS: see TURNBOOK_SMTP_URL."), code)
    if code == _CLOSING:
        return Undelivered(phrase("The mail server is out of service."), code)
    return kind(reason, code, final=code >= 500)


@contextmanager
def _session(settings: Settings, seconds: float) -> Iterator[smtplib.SMTP]:
    if not settings.smtp_url:
        raise Undelivered(phrase("The operator has set no mail server."))
    url, name, tls = urlsplit(settings.smtp_url), _sender(settings).domain, tls_context()
    host, step = ascii_domain(url.hostname or ""), seconds / 3
    server = (
        smtplib.SMTP_SSL(host, url.port or 465, name, timeout=step, context=tls)
        if url.scheme == "smtps"
        else smtplib.SMTP(host, url.port or (587 if url.username else 25), name, timeout=step)
    )

    def hang_up() -> None:
        with suppress(OSError):
            if line := server.sock:
                line.shutdown(socket.SHUT_RDWR)

    limit = Timer(seconds, hang_up)
    limit.start()
    try:
        with closing(server):
            if server.sock:
                server.sock.settimeout(seconds)
            server.ehlo()
            # With a password TLS is required, or an attacker who hides the server's offer of it could read
            # the password.
            wanted = url.username or server.has_extn("starttls")
            if url.scheme == "smtp" and url.query != "tls=off" and wanted:
                server.starttls(context=tls)
            if url.username:
                _log_in(server, unquote_to_bytes(url.username), unquote_to_bytes(url.password or ""))
            yield server
            with suppress(OSError):
                server.quit()
    finally:
        limit.cancel()


def _log_in(server: smtplib.SMTP, user: bytes, password: bytes) -> None:
    if (user + password).isascii():
        server.login(user.decode(), password.decode())
        return
    # smtplib sends only ASCII, though both of the usual methods take UTF-8.
    server.ehlo_or_helo_if_needed()
    plain = "PLAIN" in server.esmtp_features.get("auth", "").split()
    code, words = server.docmd("AUTH", "PLAIN" if plain else "LOGIN")
    for answer in [b"\0" + user + b"\0" + password] if plain else [user, password]:
        if code == _GO_ON:
            code, words = server.docmd(b64encode(answer).decode())
    if code != _LOGGED_IN:
        raise smtplib.SMTPAuthenticationError(code, words)
