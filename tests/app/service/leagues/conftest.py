import pytest

from tests.club import Club
from tests.servers import RedisServer


@pytest.fixture
def club():
    with RedisServer() as server:
        yield Club(server.url)
