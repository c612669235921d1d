"""The jobs of leagues, by the kind of their task."""

from app.club.leagues import members, rounds
from app.club.service import Jobs

JOBS: Jobs = {
    "league": rounds.job,
    "check_entrants": lambda service, task: members.withdraw_the_gone(service, task.owner),
}
