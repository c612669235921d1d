"""The jobs of moderation, by the kind of their task."""

from app.club.moderation import suspensions
from app.club.service import Jobs

JOBS: Jobs = {"suspension": lambda service, task: suspensions.carry_out(service, task.owner)}
