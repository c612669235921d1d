"""The jobs of ratings, by the kind of their task."""

from app.club.ratings import recording
from app.club.service import Jobs

JOBS: Jobs = {
    "summarise": lambda service, task: recording.summarise(service, task.owner),
    "refigure": recording.refigure,
}
