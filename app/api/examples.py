"""What the forms on /docs hold before anyone types.

Left to itself, Swagger UI fills every field with a made-up value, which the server refuses. The examples for
one game fit the game that `create_game`'s makes. Words in capitals stand for an id or a code of the reader's.
"""

from typing import Any

_RULESET = "shamazantha"
_SEATS = ["me", "bot:greedy"]
_MOVE = {"type": "cut", "starts": [0, 2, 4, 6]}

PATH_PARAMETERS = {"name": _RULESET}

BODIES: dict[str, dict[str, Any]] = {
    "register": {"name": "Ada"},
    "change_me": {"bot": False},
    "block_player": {"level": "mute"},
    "add_device": {"name": "Phone"},
    "confirm_recovery_code": {"code": "DRAFT_CODE"},
    "mail_sign_in_link": {"email": "ada@example.org"},
    "sign_in_with_code": {"code": "RECOVERY_CODE", "device": "Phone"},
    "create_game": {"ruleset": _RULESET, "seats": _SEATS},
    "join_game": {"invite": "INVITE_CODE"},
    "close_game": {
        "receipt": {
            "game": "GAME",
            "version": 9,
            "hash": "HASH",
            "public_key": "KEY",
            "signature": "SIGNATURE",
        },
        "public": {},
    },
    "rematch": {"title": "Once more"},
    "fork_game": {"at": 1, "seats": _SEATS},
    "send_commands": {"expected_version": 1, "command": _MOVE},
    "were_commands_played": {"expected_version": 1, "command": _MOVE},
    "preview_moves": {"commands": [_MOVE]},
    "why_refused": {"command": _MOVE},
    "say": {"text": "Good luck!"},
    "write_notes": {"text": "Keep the large parcels."},
    "take_vacation": {"days": 1},
    "create_league": {
        "title": "Winter league",
        "ruleset": _RULESET,
        "players": ["YOUR_ID", "PLAYER_ID"],
        "table_size": 2,
        "rounds": 2,
    },
    "withdraw_from_league": {},
    "begin_round": {"number": 2},
    "report_player": {"player": "PLAYER_ID", "reason": "Insults in the chat."},
    "moderate": {"action": "suspend", "player": "PLAYER_ID", "reason": "Insults in the chat."},
    "create_invite": {"uses": 1, "days": 7},
    "add_channel": {"kind": "webhook", "address": "https://hooks.invalid/turns"},
    "change_channel": {"notices": ["your_turn", "game_over"]},
}
"""By the name of the route's handler."""
