from tests.helpers.client import play_out, together


def ids(reply):
    return [game["id"] for game in reply["games"]]


def test_a_game_starts_when_it_is_full_and_then_takes_nobody_else(ada, bo, cy, nobody):
    game = ada.create(seats=["open", "me"])
    assert (game["status"], game["seat"], game["to_act"], game["view"]) == ("waiting", 1, [], {})
    assert game["invite_url"].endswith(f"/#/games/{game['id']}?invite={game['invite']}")
    assert "invite" not in bo.game(game) | nobody.game(game)
    assert bo.join(game | {"invite": "guessé"}, expect=403)["code"] == "bad_invite"

    joined = bo.join(game)
    assert (joined["status"], joined["seat"], joined["to_act"]) == ("playing", 0, [0])
    assert bo.join(game)["version"] == joined["version"]
    assert cy.join(game, expect=409)["code"] == "game_full"


def test_leaving_frees_the_seat_and_only_the_host_can_cancel(ada, bo, cy):
    game = ada.create(seats=["me", "open", "open"])
    bo.join(game)
    assert ids(bo.get("/v1/me/games?status=waiting")) == [game["id"]]
    assert bo.post(f"/v1/games/{game['id']}/leave")["seat"] is None
    assert bo.get("/v1/me/games")["games"] == []
    assert cy.join(game)["seat"] == 1

    cy.post(f"/v1/games/{game['id']}/cancel", expect=403)
    assert ada.post(f"/v1/games/{game['id']}/cancel")["ending"] == "cancelled"
    assert ids(cy.get("/v1/me/games?status=finished")) == [game["id"]]


def test_the_lobby_is_filtered_and_paged_and_holds_only_open_public_games(ada, bo, nobody):
    def create(**options):
        return ada.create("dartmoor", ["me", *["open"] * 4], clock={"turn_seconds": 600}, **options)["id"]

    public = {create(visibility="public") for _ in range(5)}
    create(), create(visibility="private")
    full = ada.create("renature", ["me", "open"], visibility="public")
    assert full["id"] in ids(nobody.get("/v1/lobby?ruleset=renature"))
    bo.post(f"/v1/games/{full['id']}/join")

    pages, cursor = [], ""
    while cursor is not None:
        page = nobody.get(
            f"/v1/lobby?ruleset=dartmoor&players=5&clock=true&limit=2{cursor and f'&cursor={cursor}'}"
        )
        pages.append(ids(page))
        cursor = page["next"]
    listed = [game for page in pages for game in page]
    assert (sorted(listed), len(pages[0])) == (sorted(public), 2)
    assert full["id"] not in ids(nobody.get("/v1/lobby?ruleset=renature"))
    assert not public & set(ids(nobody.get("/v1/lobby?clock=false")))


def test_random_seating_moves_players_and_their_hands_with_them(ada, bo):
    games = [together([ada, bo], "renature", random_seating=True, seed=seed) for seed in range(8)]

    assert {game["seat"] for game in games} == {0, 1}
    for game in games:
        assert game["seats"][game["seat"]]["name"] == "Ada"
        assert bool(ada.legal(game)["commands"]) == (game["seat"] == 0) != bool(bo.legal(game)["commands"])


def test_a_rematch_is_one_game_for_the_same_people_one_seat_on(ada, bo, cy):
    first = together([ada, bo], bots=["bot:random"], visibility="public")
    ada.post(f"/v1/games/{first['id']}/rematch", expect=409)
    play_out(first, [ada, bo])

    again = ada.post(f"/v1/games/{first['id']}/rematch", expect=201)
    assert ids(bo.get("/v1/me/games?status=waiting")) == [again["id"]]
    cy.post(f"/v1/games/{again['id']}/join", expect=403)
    joined = bo.post(f"/v1/games/{first['id']}/rematch", expect=201)
    assert (joined["id"], joined["status"]) == (again["id"], "playing")
    assert [seat["name"] for seat in joined["seats"]] == ["Bo", "Random bot", "Ada"]


def test_a_rematch_that_was_turned_down_can_be_offered_again(ada, bo):
    first = together([ada, bo])
    ada.send(first, {"type": "resign"})
    offer = ada.post(f"/v1/games/{first['id']}/rematch", expect=201)
    bo.post(f"/v1/games/{offer['id']}/cancel")

    second = bo.post(f"/v1/games/{first['id']}/rematch", expect=201)
    assert (second["id"] != offer["id"], second["status"]) == (True, "waiting")


def test_the_inbox_puts_the_nearest_deadline_first_and_tells_what_happened(ada, bo):
    untimed = together([ada, bo])
    week = together([ada, bo], clock={"turn_seconds": 604_800})
    hour = together([ada, bo], clock={"turn_seconds": 3600})
    assert ids(ada.get("/v1/me/inbox")) == [hour["id"], week["id"], untimed["id"]]
    assert bo.get("/v1/me/inbox")["games"] == []

    ada.move(hour)
    assert ids(ada.get("/v1/me/inbox")) == [week["id"], untimed["id"]]
    moved = bo.move(hour)
    waiting = ada.get("/v1/me/inbox")["games"][0]
    assert waiting["deadline"] == moved["updated_at"] + 3_600_000
    assert [sentence.split()[:2] for sentence in waiting["since"]] == [["Bo", "takes"]]


def test_a_takeback_that_needs_my_answer_is_in_my_inbox(ada, bo):
    game = together([ada, bo])
    before = ada.game(game)["view"]
    ada.move(game)
    bo.move(game)
    ada.send(game, {"type": "take_back"})
    assert [each["waiting_for"] for each in bo.get("/v1/me/inbox")["games"]] == ["takeback_answer"]

    assert bo.send(game, {"type": "answer_takeback", "agree": True})["view"] == before
    assert bo.get("/v1/me/inbox")["games"] == []
