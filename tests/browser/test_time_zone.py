from playwright.sync_api import expect

from rig.servers import wait_until


def test_the_page_sets_the_time_zone_once_and_a_digest_keeps_its_time_of_day(visit, ada):
    wish = {"kind": "webhook", "address": "https://hooks.invalid/a", "digest": True, "digest_hour": 7}
    ada.post("/v1/me/channels", wish, expect=201)
    page = visit(ada, "/me", timezone_id="Asia/Tokyo")
    expect(page.locator("[name=time_zone]")).to_have_value("Asia/Tokyo")
    wait_until(lambda: ada.get("/v1/me/channels")["channels"][0]["digest_hour"] == 16, "the new hour")
    page.select_option("[name=time_zone]", "Europe/Rome")
    page.click("button:text-is('Save')")
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.reload()
    expect(page.locator("[name=time_zone]")).to_have_value("Europe/Rome")
    assert ada.get("/v1/me")["time_zone"] == "Europe/Rome"
