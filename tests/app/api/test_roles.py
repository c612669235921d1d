"""Every route as every role, against the table of what is allowed."""

import pytest

from app.api.examples import BODIES
from app.api.routing import all_routes
from app.web import assets
from tests.helpers.client import together

ROLES = ("nobody", "stranger", "player", "opponent", "referee")
CUT = {"type": "cut", "starts": [0, 2, 4, 6]}
FORK = {"at": 2, "seats": ["me", "open"]}

ANYONE = (200, 200, 200, 200, 200)
SIGNED_IN = (401, 200, 200, 200, 200)
TABLE = (401, 403, 200, 200, 200)
SEATED = (401, 403, 200, 200, 403)
REFEREE_ONLY = (403, 403, 403, 403, 200)
OWNER = (401, 404, 200, 404, 404)
FORMS = ("", ".csv", ".svg")
NOT_YET = (403, 403, 403, 403, 403)
OPERATORS_ONLY = (401, 403, 403, 403, 403)
ORGANISER_OR_REFEREE = (401, 403, 200, 403, 200)


def giving(status, row):
    return tuple(status if each == 200 else each for each in row)


def hidden_from_outsiders(row):
    return (401 if row[0] == 401 else 404, 404, *row[2:])


# A request, its body, and the status for each role while an unlisted game is at the player's turn.
RUNNING = [
    ("GET /v1/games/{id}", None, ANYONE),
    ("GET /v1/games/{id}?seat=all", None, REFEREE_ONLY),
    ("GET /v1/games/{id}?seat=0", None, (403, 403, 200, 403, 200)),
    ("GET /v1/games/{id}/ruleset", None, ANYONE),
    *(
        row
        for part in (
            "legal",
            "events",
            "board.svg",
            "board.txt",
            "board.png",
            "story",
            "score",
            "changes",
            "pieces",
        )
        for row in (
            (f"GET /v1/games/{{id}}/{part}", None, ANYONE),
            (f"GET /v1/games/{{id}}/{part}?seat=all", None, REFEREE_ONLY),
            (f"GET /v1/games/{{id}}/{part}?seat=1", None, (403, 403, 403, 200, 200)),
        )
    ),
    ("GET /v1/games/{id}/events?chat=0", None, (403, 403, 200, 200, 200)),
    ("GET /v1/games/{id}/export", None, REFEREE_ONLY),
    ("GET /v1/games/{id}/verification", None, REFEREE_ONLY),
    ("GET /v1/games/{id}/analysis", None, NOT_YET),
    *((f"GET /v1/games/{{id}}/summary{form}", None, NOT_YET) for form in FORMS),
    ("GET /v1/games/{id}/hint", None, (401, 403, 200, 409, 403)),
    ("GET /v1/games/{id}/chat", None, TABLE),
    ("GET /v1/games/{id}/refusals", None, TABLE),
    ("GET /v1/games/{id}/looks", None, TABLE),
    ("GET /v1/games/{id}/notes", None, SEATED),
    ("PUT /v1/games/{id}/notes", {"text": "x"}, SEATED),
    ("POST /v1/games/{id}/chat", {"text": "x"}, giving(201, TABLE)),
    ("POST /v1/games/{id}/why", {"command": CUT}, (403, 403, 200, 200, 200)),
    ("POST /v1/games/{id}/why", {"command": CUT, "seat": 0}, (403, 403, 200, 403, 200)),
    ("POST /v1/games/{id}/commands", {"expected_version": 2, "command": CUT}, (401, 403, 200, 422, 403)),
    (
        "POST /v1/games/{id}/commands",
        {"expected_version": 2, "command": {"type": "void_game", "reason": "x"}},
        (401, 403, 403, 403, 200),
    ),
    ("POST /v1/games/{id}/played", {"expected_version": 2, "command": CUT}, SEATED),
    ("POST /v1/games/{id}/preview", {"commands": [CUT]}, (401, 403, 200, 409, 403)),
    ("DELETE /v1/games/{id}", None, giving(403, SIGNED_IN)),
    ("POST /v1/games/{id}/resign", None, SEATED),
    ("POST /v1/games/{id}/join", {}, SEATED),
    ("POST /v1/games/{id}/leave", None, giving(422, SEATED)),
    ("POST /v1/games/{id}/cancel", None, (401, 403, 422, 403, 403)),
    ("POST /v1/games/{id}/close", BODIES["close_game"], giving(422, SIGNED_IN)),
    ("POST /v1/games/{id}/rematch", {}, giving(409, SEATED)),
    ("POST /v1/games/{id}/fork", FORK, giving(403, SIGNED_IN)),
]
FINISHED = [
    ("GET /v1/games/{id}?seat=all", None, ANYONE),
    ("GET /v1/games/{id}/export", None, ANYONE),
    *((f"GET /v1/games/{{id}}/summary{form}", None, ANYONE) for form in FORMS),
    ("GET /v1/games/{id}/verification", None, ANYONE),
    ("GET /v1/games/{id}/chat", None, TABLE),
    ("GET /v1/games/{id}/refusals", None, TABLE),
    ("POST /v1/games/{id}/rematch", {}, giving(201, SEATED)),
    ("POST /v1/games/{id}/fork", FORK, giving(201, SIGNED_IN)),
]
NO_GAME = [
    *(
        (f"GET {path}", None, ANYONE)
        for path in ("/healthz", "/metrics", "/openapi.json", "/v1/key", "/v1/lobby", "/v1/players/{player}")
    ),
    *((f"GET {path}", None, ANYONE) for path in ("/", "/docs", "/static/{file}", "/samples/{name}.svg")),
    *(
        (f"GET /v1/{path}{form}", None, ANYONE)
        for path in (
            "rulesets/{name}/leaderboard",
            "rulesets/{name}/statistics",
            "players/{player}/statistics",
            "players/{player}/ratings",
        )
        for form in FORMS
    ),
    *((f"GET {path}", None, ANYONE) for path in ("/readyz", "/verifier.html", "/swagger/{asset}", "/g/{id}")),
    *((f"GET {path}", None, ANYONE) for path in ("/manifest.webmanifest", "/service-worker.js")),
    ("GET /static-{edition}/{file}", None, ANYONE),
    ("GET /built/{file}", None, ANYONE),
    ("GET /v1/rulesets/{name}/rules", None, ANYONE),
    ("GET /v1/rulesets/{name}/guide", None, ANYONE),
    ("GET /v1/players?name=Ada", None, ANYONE),
    ("GET /v1/sign-in", None, ANYONE),
    ("POST /v1/sign-in", {"code": "made up"}, giving(403, ANYONE)),
    ("POST /v1/sign-in/mail", {"email": "no address"}, giving(422, ANYONE)),
    *((f"GET /v1/me/{part}", None, SIGNED_IN) for part in ("devices", "blocks", "leagues", "chat")),
    ("PATCH /v1/me", {"name": "Dee"}, SIGNED_IN),
    ("POST /v1/me/devices", None, giving(201, SIGNED_IN)),
    ("POST /v1/me/recovery-code", None, giving(201, SIGNED_IN)),
    ("POST /v1/me/recovery-code/draft", None, giving(201, SIGNED_IN)),
    ("PUT /v1/me/recovery-code", {"code": "made up"}, giving(409, SIGNED_IN)),
    ("POST /v1/me/vacation", {"days": 1}, SIGNED_IN),
    ("GET /v1/me/vacation", None, SIGNED_IN),
    ("DELETE /v1/me/vacation", None, giving(204, SIGNED_IN)),
    ("PUT /v1/me/blocks/{player}", {"level": "mute"}, (401, 200, 422, 200, 200)),
    ("DELETE /v1/me/blocks/{player}", None, giving(204, SIGNED_IN)),
    ("POST /v1/reports", {"player": "nobody", "reason": "x"}, giving(404, SIGNED_IN)),
    ("GET /v1/moderation", None, OPERATORS_ONLY),
    ("POST /v1/moderation", {"action": "suspend", "reason": "x"}, OPERATORS_ONLY),
    ("GET /v1/invites", None, OPERATORS_ONLY),
    ("POST /v1/invites", None, OPERATORS_ONLY),
    ("DELETE /v1/invites/{code}", None, OPERATORS_ONLY),
    ("POST /v1/leagues", {}, giving(422, SIGNED_IN)),
    ("GET /v1/me/channels", None, SIGNED_IN),
    ("POST /v1/me/channels", {"kind": "webhook", "address": "no URL"}, giving(422, SIGNED_IN)),
    *(
        (f"{method} /v1/mail/{action}/{{key}}", None, giving(404, ANYONE))
        for method in ("GET", "POST")
        for action in ("confirm", "unsubscribe")
    ),
    ("GET /v1/rulesets", None, ANYONE),
    ("GET /v1/rulesets/{name}", None, ANYONE),
    *((f"GET /v1/me{part}", None, SIGNED_IN) for part in ("", "/data", "/games", "/inbox", "/events")),
    ("GET /v1/me/games/export", None, SIGNED_IN),
    ("GET /v1/disputes", None, (401, 403, 403, 403, 200)),
    ("POST /v1/players", {"name": "Dee"}, giving(201, ANYONE)),
    ("POST /v1/games", {"ruleset": "renature", "seats": ["me", "open"]}, giving(201, SIGNED_IN)),
    ("POST /v1/imports", b"not a log", giving(400, SIGNED_IN)),
    ("POST /v1/me/token", None, SIGNED_IN),
    ("DELETE /v1/me", None, giving(204, SIGNED_IN)),
]
# The player organises the league, and plays in it against the opponent.
LEAGUE = [
    *((f"GET /v1/leagues/{{league}}{part}", None, ANYONE) for part in ("", "/standings.csv", "/archive")),
    ("POST /v1/leagues/{league}/rounds", {"number": 2}, ORGANISER_OR_REFEREE),
    ("POST /v1/leagues/{league}/withdraw", {"player": "nobody"}, giving(404, ORGANISER_OR_REFEREE)),
]
DEVICE = [("DELETE /v1/me/devices/{device}", None, giving(204, OWNER))]
# The channel is the player's.
CHANNEL = [
    ("GET /v1/me/channels/{channel}/deliveries", None, OWNER),
    ("PATCH /v1/me/channels/{channel}", {}, OWNER),
    ("POST /v1/me/channels/{channel}/test", None, giving(202, OWNER)),
    ("DELETE /v1/me/channels/{channel}", None, giving(204, OWNER)),
]


def cases(rows):
    return pytest.mark.parametrize(("request_line", "body", "allowed"), rows, ids=[row[0] for row in rows])


@pytest.fixture
def walk(nobody, cy, ada, bo, referee):
    def statuses(request_line, body, make_game=lambda: {"id": "0" * 16}, **named):
        method, path = request_line.split()
        found, game = {}, None
        for role, client in zip(ROLES, (nobody, cy, ada, bo, referee), strict=True):
            # Reading changes nothing, so all roles can read one game.
            game = game if game and method == "GET" else make_game()
            parts = {"id": game["id"], "player": ada.id, "name": "renature", "asset": "swagger-ui.css"}
            parts |= {
                "file": min(assets.built()) if path.startswith("/built/") else "games/games.css",
                "edition": assets.edition(),
                "key": "made-up",
                "code": "made-up",
                **named,
            }
            found[role] = client.request(method, path.format_map(parts), body).status
        return found

    return statuses


def test_the_table_has_every_route():
    listed = {
        line.partition("?")[0] for line, _, _ in RUNNING + FINISHED + NO_GAME + LEAGUE + DEVICE + CHANNEL
    }

    assert {f"{route.method} {route.path}" for route in all_routes()} == listed


@cases(NO_GAME)
def test_routes_outside_a_game(walk, request_line, body, allowed):
    assert walk(request_line, body) == dict(zip(ROLES, allowed, strict=True))


@cases(CHANNEL)
def test_a_channel_is_its_owners_alone(walk, server, ada, request_line, body, allowed):
    # The address is the test's own server, and the guard refuses even that.
    hook = {"kind": "webhook", "address": f"http://localhost:{server.port}/healthz"}
    channel = ada.post("/v1/me/channels", hook, expect=201)["id"]

    assert walk(request_line, body, channel=channel) == dict(zip(ROLES, allowed, strict=True))


@cases(DEVICE)
def test_a_device_is_its_owners_alone(walk, ada, request_line, body, allowed):
    ada.post("/v1/me/devices", expect=201)
    device = ada.get("/v1/me/devices")["devices"][1]["id"]

    assert walk(request_line, body, device=device) == dict(zip(ROLES, allowed, strict=True))


@cases(LEAGUE)
def test_a_league_is_read_by_anyone_and_run_by_its_organiser_or_a_referee(
    walk, ada, bo, request_line, body, allowed
):
    wish = {
        "title": "Cup",
        "ruleset": "shamazantha",
        "players": [ada.id, bo.id],
        "table_size": 2,
        "rounds": 2,
    }
    league = ada.post("/v1/leagues", wish, expect=201)["id"]

    assert walk(request_line, body, league=league) == dict(zip(ROLES, allowed, strict=True))


@cases(RUNNING)
def test_a_running_game(walk, ada, bo, request_line, body, allowed):
    found = walk(request_line, body, lambda: together([ada, bo], hints=True))

    assert found == dict(zip(ROLES, allowed, strict=True))


@cases(RUNNING)
def test_a_private_game_does_not_exist_for_outsiders(walk, ada, bo, request_line, body, allowed):
    found = walk(request_line, body, lambda: together([ada, bo], hints=True, visibility="private"))

    assert found == dict(zip(ROLES, hidden_from_outsiders(allowed), strict=True))


@cases(FINISHED)
@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_a_finished_game(walk, ada, bo, visibility, request_line, body, allowed):
    found = walk(
        request_line, body, lambda: ada.send(together([ada, bo], visibility=visibility), {"type": "resign"})
    )

    if visibility == "private":
        allowed = hidden_from_outsiders(allowed)
    assert found == dict(zip(ROLES, allowed, strict=True))
