"""What the meter needs to know of HTTP: a request's address, and which routes playing depends on."""

from collections.abc import Generator, Iterator
from contextlib import nullcontext
from typing import Any

from app.api.addresses import client_address
from app.api.switching import Switching
from app.platform.meter import Tab
from app.platform.settings import Settings

MONITORING = ("/healthz", "/readyz", "/metrics")
PLAYING = frozenset(
    (
        *("show_me", "my_games", "inbox", "my_events", "show_game", "game_events", "legal_commands"),
        *("send_commands", "were_commands_played", "resign", "leave_game", "cancel_game", "delete_game"),
    )
)
"""By handler. These have a reserve of processor time, and need no room in the store."""
BRIEF = frozenset(("send_commands", "game_events", "my_events"))
"""These come in crowds, and compute little."""
PROTECTING = frozenset(
    (
        *("block_player", "report_player", "replace_token", "sign_in_with_code"),
        *("take_vacation", "close_game", "moderate"),
    )
)
"""These need no room either, and nor does a request to delete something."""


class Limits:
    def __init__(self, settings: Settings) -> None:
        self.on = settings.rate_limit == "on"
        self._settings = settings

    def address(self, environ: dict[str, Any]) -> str:
        return client_address(environ, self._settings.trusted_proxies)


def metered(pieces: Generator[Any, Any, Any], tab: Tab, switching: Switching | None) -> Iterator[Any]:
    """A body that is made while it is sent, after its route has returned. `switching` is for a costly one."""
    try:
        while True:
            if switching:
                tab.rest()
            with tab, switching.computing() if switching else nullcontext():
                piece = next(pieces, None)
            if piece is None:
                return
            yield piece
    finally:
        tab.end_download()
        pieces.close()
