import pytest

from app.platform.launch import binary
from app.platform.launch.errors import CannotStart


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(binary, "user_cache_path", lambda name: tmp_path / "cache")

    def put(name, version):
        (tmp_path / name).write_text(f"#!/bin/sh\necho 'Server v={version} sha=0'\n")
        (tmp_path / name).chmod(0o755)
        return tmp_path / name

    return put


def test_a_server_on_the_path_is_used(on_path):
    redis = on_path("redis-server", "7.0.15")
    assert binary.find_server() == redis


def test_a_server_that_is_too_old_is_passed_over(on_path):
    on_path("redis-server", "6.2.14")
    valkey = on_path("valkey-server", "8.1.0")
    assert binary.find_server() == valkey


def test_a_failed_fetch_says_what_to_install(on_path, monkeypatch):
    async def offline(*_):
        raise OSError("no network")

    monkeypatch.setattr(binary, "_fetch", offline)
    with pytest.raises(CannotStart, match=r"(?s)no network.*apt install redis-server"):
        binary.find_server()
