import pytest

from tests.helpers.club import Club
from tests.helpers.servers import RedisServer


@pytest.fixture
def store():
    with RedisServer() as server:
        yield server


@pytest.fixture
def club(store):
    return Club(store.url)
