"""The groups in which `/docs` shows the operations, the core first. OpenAPI calls a group a tag."""

from typing import NamedTuple

from app.api.routing import Route


class Group(NamedTuple):
    name: str
    """Generated clients name a module after it, so it must not change."""
    module: str
    """Where its routes are declared."""
    description: str


GROUPS = (
    Group("games", "app.games.routes.games", "Create, join, list, fork and import games."),
    Group("play", "app.games.routes.play", "Read a game, list its legal commands and send them."),
    Group("live", "app.games.routes.live", "Wait for events."),
    Group("replay", "app.games.routes.replay", "Ask about any version of a game, export it and verify it."),
    Group("boards", "app.games.routes.boards", "Preview moves, and get a board as text or as a picture."),
    Group("rulesets", "app.games.routes.rulesets", "The games on offer, and their rules."),
    Group("players", "app.club.accounts.routes.players", "The club: accounts, personal data and blocks."),
    Group("devices", "app.club.accounts.routes.devices", "The club: tokens, and ways to sign in again."),
    Group("talk", "app.club.chat.routes", "The club: chat, notes, refused commands and the audit log."),
    Group("notices", "app.club.notices.routes", "The club: e-mail, webhooks and chat rooms."),
    Group("leagues", "app.club.leagues.routes", "The club: leagues, their rounds and their standings."),
    Group("statistics", "app.club.ratings.routes", "The club: results, ratings and statistics."),
    Group("moderation", "app.club.moderation.routes", "The club: reports, moderation and invite codes."),
    Group("server", "app.api.routes.server", "Health, metrics, the public key and this description."),
)
_NAME_BY_MODULE = {group.module: group.name for group in GROUPS}

_ESSENTIALS = {"name": "essentials", "description": "All that a client needs to play a game and check it."}
ESSENTIAL_OPERATIONS = (
    "register",
    "list_rulesets",
    "create_game",
    "lobby",
    "join_game",
    "my_games",
    "show_game",
    "legal_commands",
    "send_commands",
    "game_events",
    "export",
    "verification",
)


def all_tags() -> list[dict[str, str]]:
    return [_ESSENTIALS, *({"name": group.name, "description": group.description} for group in GROUPS)]


def tags_of(route: Route) -> list[str]:
    """The route's own group comes first, since that is the one that generated clients go by."""
    own = _NAME_BY_MODULE[route.handler.__module__]
    return [own, _ESSENTIALS["name"]] if route.handler.__name__ in ESSENTIAL_OPERATIONS else [own]
