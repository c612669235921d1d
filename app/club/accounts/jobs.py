"""The jobs of accounts, by the kind of their task."""

from app.club.accounts import devices, parting, personal_data, players, sign_in
from app.club.service import Jobs

JOBS: Jobs = {
    "mail_link": sign_in.mail_link_job,
    "list_name": lambda service, task: players.list_name(service, task.owner),
    "list_everyone": players.list_everyone,
    "drop_unconfirmed": lambda service, task: devices.drop_unconfirmed(service, task.owner),
    "part": lambda service, task: parting.part(service, task.owner, task.args[0]),
    "forget": lambda service, task: personal_data.finish_forgetting(service, task.owner),
}
