"""The jobs of accounts, by the kind of their task."""

from app.club.accounts import personal_data
from app.club.service import Jobs

JOBS: Jobs = {"forget": lambda service, task: personal_data.finish_forgetting(service, task.owner)}
