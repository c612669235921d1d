"""The jobs of moderation, by the kind of their task."""

from app.club.moderation import moderation, suspensions
from app.club.service import Jobs

JOBS: Jobs = {
    "moderate": moderation.finish_act,
    # A store of release 1.1.0 may still owe these.
    "suspension": lambda service, task: suspensions.carry_out(service, task.owner),
}
