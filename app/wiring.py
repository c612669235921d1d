"""Puts the core and the club together. Every process gets its service here."""

from app.club.policies import ClubPolicies
from app.club.service import Service
from app.club.store import Store
from app.platform.settings import BadSetting, Settings
from app.platform.store.connection import connect


def wire(settings: Settings) -> Service:
    if not settings.redis_url:
        raise BadSetting("Set TURNBOOK_REDIS_URL, or run `turnbook serve`.")
    return Service(settings, Store(connect(settings.redis_url), settings.replicas), ClubPolicies)
