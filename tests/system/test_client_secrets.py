"""A machine keeps every secret of a player, and each seat goes on with the one that took it."""

import pytest

from turnbook.client import Client

pytestmark = pytest.mark.filterwarnings("error::turnbook.client.ProofWarning")


@pytest.mark.parametrize("by_release_1_1", [False, True])
def test_a_sealed_table_starts_after_another_devices_secret_has_arrived(ada, bo, tmp_path, by_release_1_1):
    game = Client(ada.url, ada.token, keep=tmp_path).create(
        "shamazantha", sealed_deal=True, signed_moves=True
    )
    if by_release_1_1:
        path = tmp_path / "players" / ada.id / "secret"
        path.rename(f"{path}.0a1b2c3d.old")
        path.write_text("another\n")
    else:
        Client(ada.url, ada.token, secret="another", keep=tmp_path).keep_secret()
    Client(bo.url, bo.token, keep=False).join(game["id"], game["invite"])

    later = Client(ada.url, ada.token, keep=tmp_path)
    later.send(later.game(game["id"]), {"type": "resign"})
    assert later.secret == "another" and later.check(game["id"]).strict
