import pytest

from tests.helpers.club import Club
from tests.helpers.servers import RedisServer


@pytest.fixture
def club():
    with RedisServer() as server:
        yield Club(server.url)
