import pytest
from click.testing import CliRunner

from app.cli import main
from app.club.accounts import players
from app.club.accounts.store.players import Players
from app.platform.store.connection import connect
from tests.helpers.by_post import MailServer, PostOffice
from tests.helpers.client import Client


class Club(PostOffice):
    """A server as a careful operator runs it: closed, with limits and small quotas, behind a proxy."""

    def member(self, name="Ada"):
        player, token = players.register(self.inside, name)
        return Client(self.url, token, player.id, name)


@pytest.fixture(scope="session")
def running_club():
    with MailServer() as mail:
        settings = {
            "TURNBOOK_SMTP_URL": f"smtp://127.0.0.1:{mail.port}",
            "TURNBOOK_MAIL_FROM": "Games <games@turnbook.test>",
            "TURNBOOK_RATE_LIMIT": "on",
            "TURNBOOK_REGISTRATION": "closed",
            "TURNBOOK_QUOTAS": "tables=2,games=4,imports=1,forks=1",
            "TURNBOOK_TRUSTED_PROXIES": "1",
            "TURNBOOK_CORS_ORIGINS": "https://Fans.example:443/, http://[::1]:5173",
        }
        with Club(**settings) as club:
            club.mail = mail
            yield club


@pytest.fixture
def club(running_club):
    yield running_club
    assert not running_club.errors()


@pytest.fixture
def operator(server, nobody):
    player = nobody.register("Olive")
    with connect(server.redis_url) as redis:
        Players(redis).mark(player.id, "operator", True)
    return player


@pytest.fixture
def command_line():
    """`command_line(server, "player", "list")` runs that on the server's store, and gives what it printed."""

    def run(server, *words, fails=False):
        result = CliRunner().invoke(
            main, [*map(str, words), "--redis-url", server.redis_url], catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return run
