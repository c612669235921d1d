from playwright.sync_api import expect


def test_a_move_is_sent_only_once_it_is_confirmed(ada, sit):
    game = ada.create("shamazantha", ["bot:random", "me"])
    page = sit(ada, game)
    page.locator('[data-target^="parcel:"]').first.click()
    version = ada.game(game)["version"]
    page.click("#cancel")
    expect(page.locator("#confirm")).to_be_hidden()
    assert ada.game(game)["version"] == version
    page.locator('[data-target^="parcel:"]').first.click()
    page.click("#confirm")
    expect(page.locator("#game")).not_to_have_attribute("data-version", str(version))
    assert ada.game(game, f"/events?after={version}")["records"][0]["actor"] == {"role": "player", "seat": 1}
