import pytest

from tests.club import Club
from tests.servers import RedisServer


@pytest.fixture
def store():
    with RedisServer() as server:
        yield server


@pytest.fixture
def club(store):
    return Club(store.url)
