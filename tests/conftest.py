import gc
import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.helpers")

# The tests start hundreds of processes. Without cached bytecode, each would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_LONG_FILES = ("tests/system/", "tests/browser/", "benchmarks/tests/")

# Each with its Debian package.
_BROWSERS = {"Chromium": "chromium", "Firefox": "firefox-esr"}


@pytest.fixture(scope="session")
def server():
    """One running service, shared by the tests that only add players and games to it."""
    from rig.servers import Service

    with Service("--api-processes", "2") as service:
        yield service


@pytest.fixture
def nobody(server):
    """A spectator. A test that makes the server log an error fails with it."""
    from tests.helpers.client import Client

    before = len(server.output())
    yield Client(server.url)
    assert not [line for line in server.output()[before:].splitlines() if '"level": "error"' in line]


@pytest.fixture
def ada(nobody):
    return nobody.register("Ada")


@pytest.fixture
def bo(nobody):
    return nobody.register("Bo")


@pytest.fixture
def cy(nobody):
    return nobody.register("Cy")


@pytest.fixture
def referee(server, nobody):
    from app.club.accounts.store.players import Players
    from app.platform.store.connection import connect

    player = nobody.register("Ref")
    with connect(server.redis_url) as redis:
        Players(redis).set_referee(player.id, True)
    return player


def pytest_collection_modifyitems(items):
    """Long files go first, so that a run does not end with one core at work on the last of them."""
    items.sort(key=lambda item: not item.nodeid.startswith(_LONG_FILES))


def pytest_collection_finish():
    # The collector would otherwise walk every module and test again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)


def pytest_terminal_summary(terminalreporter):
    skipped = [
        each for each in terminalreporter.stats.get("skipped", []) if "on the PATH" in str(each.longrepr)
    ]
    counts = {name: sum(name in str(each.longrepr) for each in skipped) for name in _BROWSERS}
    if missing := [name for name in _BROWSERS if counts[name]]:
        terminalreporter.section("browser tests were skipped", yellow=True)
        for name in missing:
            terminalreporter.line(f"{counts[name]} skipped, as there is no {name} on the PATH.")
        packages = " ".join(_BROWSERS[name] for name in missing)
        terminalreporter.line(f"To run them on Debian: sudo apt-get install {packages}")
        terminalreporter.line("Then: make test ARGS=tests/browser")
