import pytest

from rig.servers import RedisServer
from tests.helpers.club import Club


@pytest.fixture
def club():
    with RedisServer() as server:
        yield Club(server.url)
