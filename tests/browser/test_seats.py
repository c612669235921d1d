"""Taking a seat: challenges, the host's say, dead invites, and the key that a seat signs with."""

from playwright.sync_api import expect

from tests.helpers.browser.gestures import shows

NO_WEBCRYPTO = "Object.defineProperty(Crypto.prototype, 'subtle', { value: undefined })"


def join(visit, player, game, **options):
    page = visit(player, f"/games/{game['id']}?invite={game['invite']}", **options)
    page.click("text=Join the game")
    page.wait_for_selector("#scores .player, .chairs small")
    return page


def take_a_portion(page):
    page.locator('[data-target^="parcel:"]').first.click()
    page.click("#confirm")
    expect(page.locator("#standing")).to_have_text("Ada to move")


def last_actor(player, game):
    return player.game(game, "/events")["records"][-1]["actor"]


def test_a_player_is_found_by_name_and_accepts_or_declines(visit, ada, nobody):
    rival = nobody.register(f"Rival {ada.id}")
    page = visit(ada, "/new?ruleset=shamazantha")
    page.get_by_label("Seat 2").select_option(label="A player, by name…")
    page.fill("dialog input", ada.id)
    page.click("text=Keep the seat")
    page.fill("[name=title]", "<i>Friday</i>")
    page.click("text=Create the game")
    expect(page.locator(".chairs")).to_contain_text(f"Kept for {rival.name}")

    theirs = visit(rival)
    theirs.click(".listed:has-text('You are invited') >> text=<i>Friday</i>")
    theirs.click("button:text-is('Decline')")
    expect(page.locator("#standing")).to_have_text("Called off")
    expect(page.locator("#dock")).to_contain_text(f"{rival.name} declined the game.")
    expect(page.locator("#story")).not_to_contain_text("the server")
    page.click("#menu >> text=My games")
    expect(page.locator(".listed")).to_contain_text(f"{rival.name} declined the game.")

    page.goto(f"/#/new?ruleset=shamazantha&with={rival.id}")
    page.click("text=Create the game")
    theirs.click(".listed:has-text('You are invited')")
    theirs.click("button:text-is('Accept')")
    expect(page.locator("#standing")).to_have_text("Your turn")


def test_the_host_removes_a_player_and_a_dead_invite_says_why(visit, sit, ada, bo, cy):
    game = ada.create(seats=["me", "open", "open"], visibility="private")
    bo.join(game)
    page, removed = sit(ada, game), sit(bo, game, expected="status of 404")
    page.click(".chairs >> text=Remove")
    page.click("dialog >> button:text-is('Remove')")
    expect(page.locator(".chairs")).not_to_contain_text("Bo")
    expect(removed.locator("main")).to_contain_text("no longer at this table")
    link = page.input_value("#invite").partition("#")[2]
    page.click("text=Call off the game")
    page.click("text=Call it off")
    expect(page.locator("h1")).to_have_text("My games")
    late = visit(cy, link, expected="status of 4")
    expect(late.locator("h1")).to_have_text("This invite no longer works")
    expect(late.locator("main")).to_contain_text("its host cancelled it")


def test_a_share_is_revealed_from_whichever_screen_is_open(visit, ada, bo):
    page = visit(ada, "/new?ruleset=shamazantha")
    page.click("text=Create the game")
    link = page.input_value("#invite").partition("#")[2]
    page.click("#menu >> text=Lobby")
    guest = visit(bo, link)
    guest.click("text=Join the game")
    expect(guest.locator("#standing")).to_have_text("Ada to move")
    expect(guest.locator("#story")).to_contain_text("Ada reveals their share")


def test_an_unsigned_command_is_shown_to_every_player(visit, sit, ada, bo):
    game = ada.create(seats=["me", "open"])
    mine, theirs = join(visit, bo, game), sit(ada, game)
    ada.move(game)
    take_a_portion(mine)
    assert last_actor(bo, game)["signed"]
    bo.send(game, {"type": "pause"})
    expect(mine.locator("#alerts")).to_contain_text("No device of yours signed this in your seat")
    mine.click("text=It was me")
    expect(theirs.locator("#announcements")).to_contain_text("1 command in Bo's name came unsigned")
    expect(theirs.locator("#story .mark")).to_have_text(["unsigned"])
    expect(theirs.locator(".player small")).to_contain_text(["plays unsigned", "1 unsigned command"])


def test_an_unsigned_move_is_told_in_the_games_own_words(visit, ada, bo):
    game = ada.create(seats=["me", "open"])
    page = join(visit, bo, game)
    ada.move(game)
    bo.move(game)
    expect(page.locator("#unsigned-here li").first).to_contain_text(", and keep ")
    page.click("text=It was me")


def test_a_device_without_the_key_goes_on_with_a_new_one_in_everyones_sight(visit, sit, ada, bo):
    game = ada.create(seats=["me", "open"])
    join(visit, bo, game).close()
    ada.move(game)
    page, theirs = sit(bo, game), sit(ada, game)
    page.click("text=Use a new key…")
    page.click("dialog >> button:text-is('Use a new key')")
    expect(theirs.locator("#announcements")).to_contain_text("Only the server vouches for it")
    shows(page, bo.game(game)["version"])
    take_a_portion(page)
    assert last_actor(bo, game)["signed"]


def test_a_browser_that_cannot_sign_plays_unsigned_and_says_so(visit, ada, bo):
    game = ada.create(seats=["me", "open"])
    page = visit(bo, "/new")
    page.add_init_script(NO_WEBCRYPTO)
    page.reload()
    expect(page.locator("[name=signed_moves]")).to_be_disabled()
    page.goto(f"/#/games/{game['id']}?invite={game['invite']}")
    page.click("text=Join the game")
    expect(page.locator("#dock")).to_contain_text("your moves go unsigned")
    ada.move(game)
    take_a_portion(page)
    assert "signed" not in last_actor(bo, game)


def test_a_bot_account_is_marked_at_every_seat_and_its_win_on_no_points_is_explained(visit, ada, bo):
    bo.call("PATCH", "/v1/me", {"bot": True})
    game = bo.create(seats=["me", "open"], visibility="public")
    page = visit(ada, "/lobby")
    listed = page.locator(f".listed[data-key='{game['id']}']")
    expect(listed).to_contain_text("Bo bot")
    listed.click()
    expect(page.locator(".chairs")).to_contain_text("Bo bot")
    page.click("text=Join the game")
    expect(page.locator("#scores .player small").first).to_contain_text("bot")
    page.click("#actions >> text=Resign")
    page.click("dialog .danger")
    expect(page.locator("#ending header")).to_contain_text(
        "Ada resigned. Whoever is out of the game comes last"
    )
    expect(page.locator(".ranking .won small")).to_contain_text("bot")
