"""The costliest form that we know of each operation, by its id in the OpenAPI description.

A case is one round, which is repeated as fast as the server answers. It includes whatever must be done
first or undone afterwards. Those that leave work behind for the workers come last.
"""

import random
from collections.abc import Callable
from typing import Any, TypeAlias

from app.api.examples import BODIES
from benchmarks.loads.pest import Pest

Case: TypeAlias = Callable[[Pest], object]
_PLAYING, _FINISHED = "/v1/games/{p.playing}", "/v1/games/{p.finished}"
_LEAGUE, _CHANNEL = "/v1/leagues/{p.league}", "/v1/me/channels/{p.channel}"


def _ask(method: str, path: str, body: object = None, token: str | None = None) -> Case:
    """`{at}` is a late version, and another each time, so that no cache of replies has it."""
    return lambda p: p.send(method, path.format(p=p, at=_late(p)), body, token)


def _get(path: str) -> Case:
    return _ask("GET", path)


def _in_three_forms(name: str, path: str) -> dict[str, Case]:
    return {name: _get(path), f"{name}_csv": _get(f"{path}.csv"), f"{name}_svg": _get(f"{path}.svg")}


def _late(p: Pest) -> int:
    return random.randrange(p.last * 3 // 4, p.last)


def _legal_move(p: Pest) -> Any:
    return p.send("GET", f"/v1/games/{p.playing}/legal")["commands"][0]


def _refused_command(p: Pest) -> None:
    body = {"expected_version": p.last, "command": {"type": "x" * 60_000}}
    p.send("POST", f"/v1/games/{p.playing}/commands", body)


def _commands(p: Pest) -> None:
    """By turns one that is refused and kept, and one that tells the opponent."""
    if random.random() < 0.5:
        _refused_command(p)
    version = p.send("GET", f"/v1/games/{p.playing}")["version"]
    body = {"expected_version": version, "command": {"type": "replace_key", "key": p.keys[version % 2]}}
    p.send("POST", f"/v1/games/{p.playing}/commands", body)


def _cancel(p: Pest) -> str:
    game = p.create("me", f"player:{p.friend_id}", cards=p.cards())["id"]
    p.send("POST", f"/v1/games/{game}/cancel")
    return str(game)


def _join_and_leave(p: Pest) -> None:
    game = p.create("open", "open", token=p.friend)
    p.send("POST", f"/v1/games/{game['id']}/join", {"invite": game["invite"]})
    p.send("POST", f"/v1/games/{game['id']}/leave")
    p.send("POST", f"/v1/games/{game['id']}/cancel", token=p.friend)


def _rematch(p: Pest) -> None:
    game = p.send("POST", f"/v1/games/{p.finished}/rematch", {})
    p.send("POST", f"/v1/games/{game['id']}/cancel")


def _fork(p: Pest) -> None:
    game = p.send("POST", f"/v1/games/{p.finished}/fork", {"at": _late(p), "seats": ["me", "open"]})
    p.send("DELETE", f"/v1/games/{game['id']}")


def _lobby(p: Pest) -> None:
    p.send("GET", "/v1/lobby?limit=100", token="")
    p.create("me", "open", cards=p.cards(), visibility="public")


def _idle_among_bots(p: Pest) -> None:
    p.create("me", *["bot:strong"] * 4, clock={"turn_seconds": 5})


def _device(p: Pest) -> None:
    p.send("POST", "/v1/me/devices", {"name": "x" * 60})
    other = next((each for each in p.send("GET", "/v1/me/devices")["devices"] if not each["current"]), None)
    if other:
        p.send("DELETE", f"/v1/me/devices/{other['id']}")


def _confirm_code(p: Pest) -> None:
    p.send("PUT", "/v1/me/recovery-code", p.send("POST", "/v1/me/recovery-code/draft"))


def _sign_in(p: Pest) -> None:
    code = p.send("POST", "/v1/me/recovery-code", token=p.account()[1])
    p.send("POST", "/v1/sign-in", {"code": code["code"]}, "")


def _forget(p: Pest) -> None:
    token = p.send("POST", "/v1/players", {"name": "Pest"}, "")["token"]
    p.create("me", "open", token=token, cards=p.cards())
    p.send("DELETE", "/v1/me", token=token)


def _block(p: Pest) -> None:
    path = f"/v1/me/blocks/{random.choice(p.crowd[1:])}"
    p.send("PUT", path, {"level": "mute"})
    p.send("DELETE", path)


def _vacation(p: Pest) -> None:
    p.send("POST", "/v1/me/vacation", {"days": 1})
    p.send("DELETE", "/v1/me/vacation")


def _channel(p: Pest) -> None:
    p.send("DELETE", f"/v1/me/channels/{p.new_channel()}")


def _withdraw(p: Pest) -> None:
    p.send("POST", f"/v1/leagues/{p.league}/withdraw", {"player": random.choice(p.crowd[1:])})


CASES: dict[str, Case] = {
    "health": _get("/healthz"),
    "readiness": _get("/readyz"),
    "metrics": _get("/metrics"),
    "openapi": _get("/openapi.json"),
    "server_key": _get("/v1/key"),
    "list_rulesets": _get("/v1/rulesets"),
    "show_ruleset": _get("/v1/rulesets/dartmoor"),
    "show_rules": _get("/v1/rulesets/dartmoor/rules"),
    "show_guide": _get("/v1/rulesets/dartmoor/guide"),
    # Reading a long game with a card file of its own.
    "show_ruleset_of_game": _get(f"{_FINISHED}/ruleset"),
    "show_game": _ask("GET", _FINISHED + "?at={at}", token=""),
    "legal_commands": _get(_PLAYING + "/legal?at={at}&describe=1"),
    "game_events": _get(f"{_FINISHED}/events?limit=1000"),
    "board": _get(_FINISHED + "/board.svg?at={at}&since=1"),
    "board_as_text": _get(_FINISHED + "/board.txt?at={at}"),
    "board_as_png": _get(_FINISHED + "/board.png?at={at}"),
    "tell_story": _get(f"{_FINISHED}/story?notation=1&reasons=1"),
    "explain_score": _get(_FINISHED + "/score?at={at}&worked=1"),
    "follow_pieces": _get(_FINISHED + "/pieces?at={at}"),
    "what_changed": _get(_FINISHED + "/changes?at={at}&since=2"),
    "export": _get(f"{_FINISHED}/export"),
    "verification": _get(f"{_FINISHED}/verification"),
    "analysis": _get(f"{_FINISHED}/analysis"),
    "hint": _get(f"{_PLAYING}/hint"),
    "why_refused": lambda p: p.send(
        "POST", f"/v1/games/{p.playing}/why", {"at": _late(p), "command": _legal_move(p)}
    ),
    "preview_moves": lambda p: p.send(
        "POST", f"/v1/games/{p.playing}/preview", {"commands": [_legal_move(p)]}
    ),
    "were_commands_played": lambda p: p.send(
        "POST", f"/v1/games/{p.playing}/played", {"expected_version": _late(p), "command": _legal_move(p)}
    ),
    "send_commands": _commands,
    "refusals": _get(f"{_PLAYING}/refusals"),
    "looks": _get(f"{_PLAYING}/looks"),
    "say": _ask("POST", f"{_PLAYING}/chat", {"text": "字" * 1000}),
    "read_chat": _get(f"{_PLAYING}/chat"),
    "latest_chat": _get("/v1/me/chat"),
    "write_notes": _ask("PUT", f"{_PLAYING}/notes", {"text": "字" * 10_000}),
    "read_notes": _get(f"{_PLAYING}/notes"),
    "close_game": _ask("POST", f"{_PLAYING}/close", BODIES["close_game"]),
    # Accounts. What is for operators alone is measured as the refusal that anyone else gets.
    "register": _ask("POST", "/v1/players", {"name": "字" * 60}, ""),
    "find_players": _get("/v1/players?name=p"),
    "show_player": _get("/v1/players/{p.id}"),
    "show_me": _get("/v1/me"),
    "change_me": _ask("PATCH", "/v1/me", BODIES["change_me"]),
    "block_player": _block,
    "unblock_player": _block,
    "list_blocks": _get("/v1/me/blocks"),
    "add_device": _device,
    "revoke_device": _device,
    "list_devices": _get("/v1/me/devices"),
    "replace_token": lambda p: p.send("POST", "/v1/me/token", token=p.account()[1]),
    "make_recovery_code": _ask("POST", "/v1/me/recovery-code"),
    "draft_recovery_code": _ask("POST", "/v1/me/recovery-code/draft"),
    "confirm_recovery_code": _confirm_code,
    "ways_in": _get("/v1/sign-in"),
    "mail_sign_in_link": _ask("POST", "/v1/sign-in/mail", {"email": "pest@turnbook.test"}, ""),
    "sign_in_with_code": _sign_in,
    "forget_me": _forget,
    "report_player": lambda p: p.send("POST", "/v1/reports", {"player": p.friend_id, "reason": "字" * 500}),
    "show_moderation": _get("/v1/moderation"),
    "moderate": _ask("POST", "/v1/moderation", BODIES["moderate"]),
    "list_invites": _get("/v1/invites"),
    "create_invite": _ask("POST", "/v1/invites", BODIES["create_invite"]),
    "revoke_invite": _ask("DELETE", "/v1/invites/none"),
    "open_disputes": _get("/v1/disputes?limit=100"),
    "add_channel": _channel,
    "delete_channel": _channel,
    "change_channel": _ask("PATCH", _CHANNEL, BODIES["change_channel"]),
    "test_channel": _ask("POST", f"{_CHANNEL}/test"),
    "list_deliveries": _get(f"{_CHANNEL}/deliveries"),
    "list_channels": _get("/v1/me/channels"),
    # Making games, and then the lists that they fill.
    "import_game": lambda p: p.send("POST", "/v1/imports", random.choice([p.log, p.packed_log])),
    "fork_game": _fork,
    "rematch": _rematch,
    "cancel_game": _cancel,
    "delete_game": lambda p: p.send("DELETE", f"/v1/games/{_cancel(p)}"),
    "join_game": _join_and_leave,
    "leave_game": _join_and_leave,
    "resign": Pest.resigned,
    "lobby": _lobby,
    "my_games": _get("/v1/me/games?limit=100"),
    "inbox": _get("/v1/me/inbox?limit=100"),
    "my_events": _get("/v1/me/events"),
    "download_my_data": _get("/v1/me/data"),
    "export_my_games": _get("/v1/me/games/export"),
    "take_vacation": _vacation,
    "end_vacation": _vacation,
    "show_vacation": _get("/v1/me/vacation"),
    **_in_three_forms("game_summary", f"{_FINISHED}/summary"),
    **_in_three_forms("leaderboard", "/v1/rulesets/dartmoor/leaderboard"),
    **_in_three_forms("ruleset_statistics", "/v1/rulesets/dartmoor/statistics"),
    **_in_three_forms("player_statistics", "/v1/players/{p.id}/statistics"),
    **_in_three_forms("rating_history", "/v1/players/{p.id}/ratings"),
    # Leagues of 100, and idle seats among strong bots.
    "get_league": _get(_LEAGUE),
    "league_standings": _get(f"{_LEAGUE}/standings.csv"),
    "league_archive": _get(f"{_LEAGUE}/archive"),
    "begin_round": lambda p: p.send(
        "POST", f"/v1/leagues/{p.league}/rounds", {"number": random.choice([2, 3])}
    ),
    "withdraw_from_league": _withdraw,
    "create_league": Pest.new_league,
    "my_leagues": _get("/v1/me/leagues"),
    "create_game": _idle_among_bots,
}
