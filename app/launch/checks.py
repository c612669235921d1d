"""What is checked before anything touches a store."""

from app.launch.binary import OLDEST
from app.launch.errors import CannotStart
from app.settings import Settings
from app.store.connection import UNAVAILABLE, BadUrl, connect, is_cluster, primaries, without_password
from app.store.format import WrongFormat, check_format


class Unreachable(CannotStart):
    pass


def check_store(settings: Settings) -> None:
    url = settings.redis_url
    try:
        with connect(url) as redis:
            for server in primaries(redis):
                version = str(server.info("server")["redis_version"])
                if int(version.partition(".")[0]) < OLDEST:
                    raise CannotStart(f"That Redis is version {version}. Turnbook needs {OLDEST} or newer.")
            check_format(redis)
        url = settings.queue_url or url
        with connect(url) as queues:
            if is_cluster(queues):
                raise CannotStart("RQ does not run on a Cluster. Set TURNBOOK_QUEUE_URL to a Redis for it.")
            queues.ping()
    except (BadUrl, WrongFormat) as fault:
        raise CannotStart(str(fault)) from None
    except UNAVAILABLE as fault:
        raise Unreachable(f"Cannot use Redis at {without_password(url)}: {fault}") from None
