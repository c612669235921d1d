"""The jobs of notices, by the kind of their task."""

from app.club.notices import delivering, sign_in_mail
from app.club.service import Jobs

JOBS: Jobs = {
    "notify": delivering.notify,
    "tell_referees": delivering.tell_referees,
    "deliver": delivering.deliver,
    "unlist": sign_in_mail.unlist,
}
