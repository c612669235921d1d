"""Whether mail goes out, for `turnbook doctor` and for Prometheus."""

from collections.abc import Iterator

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from app.club.notices import mail
from app.club.notices.sending import Undelivered
from app.club.notices.store.mail_tries import MailRecord, MailTries
from app.club.service import Service


def mail_problems(service: Service) -> list[str]:
    """Includes the workers' last attempt to send, as their settings or network may differ from ours."""
    fault = MailTries(service.store.redis).read().fault
    found = [f"The workers could not send mail, and have sent none since: {fault}"] if fault else []
    if service.settings.smtp_url:
        try:
            mail.try_server(service.settings)
        except Undelivered as undelivered:
            found.append(str(undelivered))
    return found


def mail_metrics(sent: MailRecord) -> Iterator[Metric]:
    about = "Whether a try to send mail has failed in the last day, with no mail sent since."
    yield GaugeMetricFamily("turnbook_mail_failing", about, bool(sent.fault))
    tries = CounterMetricFamily("turnbook_mail_tries", "Tries to send mail.", labels=["outcome"])
    for outcome, count in sent.tries.items():
        tries.add_metric([outcome], count)
    yield tries
