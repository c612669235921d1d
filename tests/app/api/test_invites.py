"""Playing the people you mean to."""

from concurrent.futures import ThreadPoolExecutor

from tests.helpers.client import play_out, together

RESIGN = {"type": "resign"}
CLOCK = {"turn_seconds": 86_400, "on_timeout": "forfeit", "vacation_days": 3}


def post(player, game, route, body=None, **options):
    return player.post(f"/v1/games/{game['id']}/{route}", body or {}, **options)


def test_a_challenge_keeps_a_seat_that_only_its_player_can_take(ada, bo, cy):
    wish = {"ruleset": "shamazantha", "seats": [f"player:{bo.id}", "me"], "title": " Round 1 "}
    game = ada.post("/v1/games", wish | {"options": {"visibility": "private"}}, expect=201)
    assert (game["title"], game["seats"][0]["name"], game["seats"][0]["kept_for"]) == ("Round 1", "Bo", bo.id)
    assert "kept for other players" in cy.join(game, expect=409)["detail"]
    assert [each["waiting_for"] for each in bo.get("/v1/me/inbox")["games"]] == ["challenge"]
    assert post(bo, game, "join")["seat"] == 0


def test_a_challenge_names_players_who_exist_once_each(ada, bo):
    for seats, status in (
        ([f"player:{bo.id}"] * 2, 422),
        (["me", f"player:{ada.id}"], 422),
        (["me", "player:x"], 404),
    ):
        ada.post("/v1/games", {"ruleset": "shamazantha", "seats": seats}, expect=status)


def test_an_invite_shows_a_private_table_and_a_dead_one_says_why(ada, bo, cy, nobody):
    def table(*seats):
        return ada.create(seats=["me", *seats], visibility="private", clock=CLOCK)

    def look(game, **options):
        return nobody.game(game, f"?invite={game['invite']}", **options)

    started, cancelled, declined = table("open"), table("open"), table(f"player:{bo.id}", "open")
    shown = look(started)
    assert (shown["settings"]["clock"]["on_timeout"], shown["seats"][0]["name"]) == ("forfeit", "Ada")
    nobody.game(started, "?invite=wrong", expect=404)
    bo.join(started)
    post(ada, cancelled, "cancel")
    post(bo, declined, "cancel")
    for game, why in ((started, "has started"), (cancelled, "host cancelled"), (declined, "declined")):
        assert why in look(game, expect=409)["detail"] and why in cy.join(game, expect=409)["detail"]


def test_the_host_removes_a_player_who_then_stays_out(ada, bo, cy):
    game = ada.create(seats=["me", "open", "open"], visibility="public")
    bo.join(game)
    unseat = {"type": "unseat", "seat": 1}
    assert unseat in ada.legal(game)["table_commands"]
    assert bo.send(game, unseat | {"seat": 0}, expect=403)["code"] == "not_the_host"
    assert ada.send(game, unseat)["seats"][1]["player"] is None
    assert bo.join(game, expect=403)["code"] == "removed_by_host"
    assert bo.get("/v1/me/games")["games"] == []
    assert cy.join(game)["seat"] == 1


def test_a_substitute_needs_the_new_invite_and_must_not_have_looked(ada, bo, cy, referee):
    first = ada.create(seats=["me", "open"], random_seating=True)
    bo.join(first)
    seat = bo.game(first)["seat"]
    game = referee.send(first, {"type": "open_seat", "seat": seat, "reason": "Bo has gone."})
    assert game["invite"] == ada.game(game)["invite"] == referee.game(game)["invite"]
    cy.join(first, expect=403)
    referee.game(game, "?seat=all")
    assert referee.join(game, expect=403)["code"] == "has_seen_hidden"
    assert cy.join(game)["seat"] == seat
    assert (bo.game(game)["seat"], ada.game(game)["seats"][seat]["substituted"]) == (None, True)
    assert ada.game(game)["rulings"] == [{"version": 3, "outcome": "seat_opened", "reason": "Bo has gone."}]
    assert play_out(game, [ada, cy])["status"] == "finished"


def test_a_rematch_can_have_other_settings_that_nobody_gets_unawares(ada, bo):
    game = together([ada, bo], visibility="private")
    bo.send(game, RESIGN)
    again = post(ada, game, "rematch", {"options": {"clock": CLOCK}}, expect=201)
    assert (again["settings"]["visibility"], again["settings"]["clock"]["on_timeout"]) == (
        "private",
        "forfeit",
    )
    assert bo.game(game)["rematch"] == again["id"]
    assert post(bo, game, "rematch", expect=409)["code"] == "rematch_differs"
    assert post(bo, again, "join")["status"] == "playing"


def test_a_fork_has_its_versions_adjustments_and_its_rematch_is_unrated(ada, bo, referee):
    game = together([ada, bo])
    ada.move(game)
    referee.send(game, {"type": "adjust_score", "seat": 0, "points": 7, "reason": "A slip."})
    bo.send(game, RESIGN)
    for at, totals in ((3, [0, 0]), (4, [7, 0])):
        fork = post(ada, game, "fork", {"at": at, "seats": ["me", "open"]}, expect=201)
        bo.join(fork)
        assert ada.game(fork, "/score")["totals"] == totals
    assert {sentence["step"] for sentence in ada.game(fork, "/story")["passages"][1]["sentences"]} == {0, 1}
    bo.send(fork, RESIGN)
    assert post(ada, fork, "rematch", expect=201)["rated"] is False


def test_one_vacation_covers_every_game_and_a_retry_takes_no_more(ada, bo):
    long, short = (together([ada, bo], clock=CLOCK | {"vacation_days": days}) for days in (9, 1))
    together([ada, bo])
    replies = [
        ada.post("/v1/me/vacation", {"days": 2}, headers={"Idempotency-Key": "away"}) for _ in range(2)
    ]
    assert replies[0] == replies[1]
    assert {each["game"]: each["days"] for each in replies[0]["games"]} == {long["id"]: 2, short["id"]: 1}
    assert ada.game(long)["deadline"] == long["deadline"] + 2 * 86_400_000


def test_a_referee_hears_of_a_dispute(ada, bo, referee):
    game, cursor = together([ada, bo]), referee.get("/v1/me/events")["cursor"]
    assert ada.game(game, "/legal?describe=true")["has_referee"]
    ada.send(game, {"type": "open_dispute", "version": 2, "reason": "Why?"})
    assert game["id"] in [each["id"] for each in referee.get(f"/v1/me/events?after={cursor}")["games"]]


def test_a_game_never_waits_for_a_player_who_deleted_their_account_while_joining(ada, nobody):
    with ThreadPoolExecutor(2) as pool:
        for _ in range(20):
            game, guest = ada.create(seats=["me", "open"]), nobody.register("Gone")
            joining = pool.submit(
                guest.request, "POST", f"/v1/games/{game['id']}/join", {"invite": game["invite"]}
            )
            assert pool.submit(guest.request, "DELETE", "/v1/me").result().status == 204
            assert joining.result().status in (200, 401, 403, 404, 409)
            seat = ada.game(game)["seats"][1]
            assert seat["kind"] == "open" or seat["resigned"]


def test_a_substitute_who_was_replaced_cannot_take_another_seat(ada, bo, cy, referee, nobody):
    game = together([ada, bo])

    def opened(seat):
        return referee.send(game, {"type": "open_seat", "seat": seat, "reason": "Gone."})

    cy.join(opened(0))
    nobody.register("Di").join(opened(0))
    offer = opened(1)
    for earlier in (ada, cy):
        assert earlier.join(offer, expect=403)["code"] == "has_seen_hidden"


def test_a_retry_of_leaving_gets_the_first_answer(ada, bo):
    game = ada.create(seats=["me", "open", "open"], visibility="private")
    bo.join(game)
    once = {"Idempotency-Key": "bye"}
    assert bo.send(game, {"type": "leave"}, 2, headers=once) == bo.send(
        game, {"type": "leave"}, 2, headers=once
    )
    bo.send(game, {"type": "leave"}, 3, expect=404)
