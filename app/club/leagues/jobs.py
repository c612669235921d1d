"""The jobs of leagues, by the kind of their task."""

from app.club.leagues import rounds
from app.club.service import Jobs

JOBS: Jobs = {"league": rounds.job}
