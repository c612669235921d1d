"""What waits for a player's answer or has to be told to them, and the ways in which a game ends."""

import re

from playwright.sync_api import expect

from tests.helpers.browser.gestures import shows
from tests.helpers.browser.measures import SMALL_PHONE
from tests.helpers.client import play_out, together
from tests.helpers.club import overdue_game


def press(page, label, within=""):
    page.click(f"{within} button:text-is('{label}')")


def test_a_takeback_against_a_bot_warns_that_it_voids_a_win(ada, sit):
    game = ada.create()
    version = ada.move(game)["version"]
    play_out(game, [ada], until=lambda game: game["version"] > version and game["to_act"] == [0])
    page = sit(ada, game)
    press(page, "Take back…")
    expect(page.locator("dialog .warning")).to_contain_text("A loss still counts")
    expect(page.locator("dialog .moves")).to_contain_text("Ada cuts")
    press(page, "Take it back")
    expect(page.locator("#story")).to_contain_text("Ada takes back their last move")


def test_a_player_whose_time_ran_out_is_told_and_takes_the_seat_back(ada, bo, sit):
    game = ada.create(
        seats=["me", "open"], clock={"turn_seconds": 5, "on_timeout": "bot_seat", "vacation_days": 1}
    )
    bo.join(game)
    bo.send(game, {"type": "take_vacation", "days": 1})
    page = sit(ada, game, **SMALL_PHONE)
    expect(page.locator("#announcements")).to_contain_text("Ada runs out of time")
    expect(page.locator("#story li").last).to_contain_text("Ada's stand-in cuts")
    expect(page.locator("#dock")).to_contain_text("Bo is on vacation until")
    press(page, "Take my seat back")
    expect(page.locator("#dock .matter")).to_have_count(0)


def test_a_ruling_without_a_dispute_is_put_before_a_player_until_it_is_acknowledged(ada, bo, referee, sit):
    game = together([ada, bo])
    judge = sit(referee, game)
    press(judge, "Give a ruling")
    judge.select_option("[name=type]", "adjust_score")
    judge.fill("[name=points]", "-3")
    judge.fill("[name=reason]", "For talking.")
    press(judge, "Rule")
    shows(judge, game["version"] + 1)
    page = sit(bo, game, **SMALL_PHONE)
    expect(page.locator("#announcements")).to_contain_text('"For talking." Ada loses 3 points.')
    expect(page.locator("#announcements")).to_be_in_viewport()
    press(page, "OK")
    page.reload()
    shows(page, game["version"] + 1)
    expect(page.locator("#announcements")).to_have_count(0)


def test_chat_and_requests_show_on_a_phone_and_leave_a_half_made_move_alone(ada, bo, sit):
    game = together([ada, bo])
    ada.move(game)
    page = sit(bo, game, **SMALL_PHONE)
    page.locator('[data-target^="parcel:"]').first.tap()
    ada.post(f"/v1/games/{game['id']}/chat", {"text": "Shall we stop?"}, expect=201)
    shows(page, ada.send(game, {"type": "call_off"})["version"])
    for part in ("#unread", "text=Agree to call it off", "#confirm"):
        expect(page.locator(part)).to_be_in_viewport()
    page.tap("#unread")
    expect(page.locator("#chat p")).to_be_in_viewport()
    press(page, "Agree to call it off")
    expect(page.locator("#ending")).to_contain_text("Called off")


def test_a_player_who_has_waited_two_weeks_lets_a_bot_play_or_calls_the_game_off(server, ada, bo, sit):
    game = overdue_game(server, bo, ada)
    late, page = sit(bo, game), sit(ada, game, **SMALL_PHONE)
    expect(late.locator("#dock")).to_contain_text("the others can replace you, or call the game off")
    press(page, "Let a bot play for them")
    expect(late.locator("#announcements")).to_contain_text("Ada stops waiting for Bo")
    press(late, "Take my seat back")
    expect(late.locator("#dock .matter")).to_have_count(0)

    page = sit(ada, overdue_game(server, bo, ada))
    press(page, "Call off the game…")
    press(page, "Call it off")
    expect(page.locator("#ending")).to_contain_text("Called off")


def test_both_the_asker_and_the_mover_are_told_of_a_request_that_lapses(ada, bo, sit):
    game = together([ada, bo])
    bo.send(game, {"type": "pause"})
    ada.move(game)
    for player in (ada, bo):
        page = sit(player, game)
        expect(page.locator("#announcements")).to_contain_text("Bo's request for a pause lapses")
        press(page, "OK")
        expect(page.locator("#announcements")).to_have_count(0)


def test_a_seat_goes_to_a_substitute_by_consent(ada, bo, cy, sit, visit):
    game = together([ada, bo], visibility="private")
    page = sit(ada, game)
    press(page, "More…")
    press(page, "Offer my seat to a substitute")
    press(page, "Offer the seat")
    other = sit(bo, game)
    press(other, "Agree to a substitute")
    newcomer = visit(cy, other.input_value("#invite-0").partition("#")[2])
    press(newcomer, "Take over the seat")
    expect(newcomer.locator("#standing")).to_have_text("Your turn")
    expect(other.locator("#announcements")).to_contain_text("Cy comes in as a substitute")
    expect(page.locator("#standing")).to_have_text("Cy to move")


def test_one_vacation_covers_every_game_that_has_days_left(ada, bo, visit):
    clocks = [{"turn_seconds": 3600, "vacation_days": days} for days in (5, 3, 0)]
    games = [
        bo.create(seats=["open", "me"], clock=clocks[0]),
        *(together([ada, bo], clock=each) for each in clocks[1:]),
    ]
    page = visit(ada, f"/games/{games[0]['id']}?invite={games[0]['invite']}")
    press(page, "Join the game")
    expect(page.locator("#standing")).to_have_text("Your turn")
    page.click("#menu >> text=My games")
    expect(page.locator("h1")).to_have_text("My games")
    press(page, "Vacation")
    page.fill("[name=days]", "2")
    expect(page.locator("dialog")).to_contain_text("stands still for 2 days")
    press(page, "Take it")
    expect(page.locator("dialog li", has_text="2 days taken")).to_have_count(2)
    expect(page.locator("dialog li", has_text="Not taken")).to_have_count(1)
    assert [ada.game(game)["seats"][0]["vacation_days"] for game in games] == [3, 1, 0]
    assert ada.game(games[0], "/events")["records"][-1]["actor"]["signed"]

    press(page, "Close")
    press(page, "Vacation")
    until = ada.game(games[0])["seats"][0]["away_until"]
    end = page.evaluate("async (at) => (await import('/static/ui/words.js')).moment(at)", until + 86_400_000)
    expect(page.locator("dialog")).to_contain_text(f"1 more day, to about {end}")
    press(page, "I am back")
    expect(page.locator("dialog")).to_have_count(0)
    assert ada.get("/v1/me/vacation") == {"away_until": None}


def test_the_end_screen_tells_namesakes_apart_and_leads_to_a_rematch_with_other_settings(ada, nobody, sit):
    players = [ada, nobody.register("Ada")]
    game = play_out(together(players), players)
    page = sit(ada, game)
    scores = game["result"]["scores"]
    expect(page.locator(".ranking .points")).to_have_text([str(each) for each in sorted(scores)[::-1]])
    assert sorted(page.locator(".ranking bdi").all_text_contents()) == ["Ada (1)", "Ada (2)"]
    if scores[0] != scores[1]:
        expect(page.locator("#ending header")).to_contain_text(f"finished {abs(scores[0] - scores[1])} point")
    expect(page.locator(".ranking small").first).to_contain_text(re.compile(r"rating −?[\d.]+ \(\+"))
    column = page.locator(".breakdown tbody td:nth-child(2)").all_text_contents()
    assert sum(int(cell) for cell in column if cell != "–") == scores[0]

    press(page, "Other settings…")
    page.select_option("[name=turn_seconds]", "3600")
    page.fill("[name=title]", "The decider")
    press(page, "Ask for it")
    expect(page.locator("h1")).to_contain_text("The decider")
    expect(page.locator(".terms")).to_contain_text("1 hour a turn")
    assert ada.game({"id": ada.game(game)["rematch"]})["seats"][1]["key"]

    # Few games end in a tie, so the server's sentence is put into this one.
    why = {"ending_reason": "The tie at 9 points is broken by most parcels disintegrated."}
    page.route("**/v1/games/*?links=*", lambda route: route.fulfill(json=route.fetch().json() | why))
    page.goto(f"/#/games/{game['id']}")
    expect(page.locator("#ending header")).to_contain_text(why["ending_reason"])
    expect(page.locator("#ending")).to_contain_text("Go to the rematch")
