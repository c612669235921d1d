"""Puts the core and the club together. Every process gets its service here, and a worker its jobs."""

from app.club.accounts import jobs as accounts
from app.club.leagues import jobs as leagues
from app.club.moderation import jobs as moderation
from app.club.notices import jobs as notices
from app.club.policies import ClubPolicies
from app.club.ratings import jobs as ratings
from app.club.service import Jobs, Service
from app.club.store import Store
from app.games import jobs as games
from app.platform.settings import BadSetting, Settings
from app.platform.store.connection import connect

JOBS: Jobs = {
    **games.JOBS,
    **accounts.JOBS,
    **leagues.JOBS,
    **moderation.JOBS,
    **notices.JOBS,
    **ratings.JOBS,
}


def wire(settings: Settings) -> Service:
    if not settings.redis_url:
        raise BadSetting("Set TURNBOOK_REDIS_URL, or run `turnbook serve`.")
    return Service(settings, Store(connect(settings.redis_url), settings.replicas), ClubPolicies)
