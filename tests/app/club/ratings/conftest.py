import pytest

from rig.servers import RedisServer
from tests.helpers.club import Club


@pytest.fixture
def store():
    with RedisServer() as server:
        yield server


@pytest.fixture
def club(store):
    return Club(store.url)
