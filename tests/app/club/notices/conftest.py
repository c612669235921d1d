import ssl
import subprocess

import pytest

from tests.helpers.by_post import MailServer, PostOffice


@pytest.fixture(scope="session")
def post_office():
    with MailServer() as mail:
        settings = {
            "TURNBOOK_SMTP_URL": f"smtp://127.0.0.1:{mail.port}",
            "TURNBOOK_MAIL_FROM": "Games <games@turnbook.test>",
            "TURNBOOK_REPLY_ADDRESS": "moves@turnbook.test",
            "TURNBOOK_LOG_LEVEL": "debug",
        }
        with PostOffice(**settings) as office:
            office.mail = mail
            yield office


@pytest.fixture
def office(post_office):
    yield post_office
    assert not post_office.errors()
    assert not [word for word in ("hush-hush", "whsec_", "@post.test") if word in post_office.output()]


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """A server's TLS context for hook.test and 127.0.0.1, and the file that makes a client trust it."""
    folder = tmp_path_factory.mktemp("tls")
    key, public = folder / "key.pem", folder / "certificate.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=hook.test"
    names = "subjectAltName=DNS:hook.test,IP:127.0.0.1"
    subprocess.run(
        [*make.split(), "-addext", names, "-keyout", key, "-out", public], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(public, key)
    return context, str(public)
