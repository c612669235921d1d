"""A request as the club's routes see it."""

from dataclasses import dataclass

from app.api.routing import Call
from app.club.service import Service


@dataclass(slots=True)
class ClubCall(Call):
    service: Service
