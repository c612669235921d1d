"""The wiring: the core, with the club's store and policies."""

from app.club.store import Store
from app.games.service import Core
from app.platform.settings import BadSetting, Settings
from app.platform.store.connection import connect


class Service(Core):
    store: Store

    def __init__(self, settings: Settings) -> None:
        from app.club.policies import ClubPolicies  # The club's use cases import this module.

        if not settings.redis_url:
            raise BadSetting("Set TURNBOOK_REDIS_URL, or run `turnbook serve`.")
        super().__init__(settings, Store(connect(settings.redis_url), settings.replicas), ClubPolicies(self))
