"""The server itself."""

from typing import Any

from flask import Response
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST

from app.api.description import description
from app.api.metrics import exposition
from app.api.routing import Call, in_english, route
from app.club.routing import ClubCall
from app.upkeep.readiness import check_ready
from replays.log.record import Handover


class Health(Struct):
    status: str


class ServerKey(Struct):
    algorithm: str
    public_key: str
    handovers: list[Handover]
    """Each earlier key's signature for the next, oldest first."""


@route("GET", "/healthz", Health, token="none")
def health(call: Call) -> Health:
    """200 while the API can reach its store."""
    call.service.store.check()
    return Health("ok")


@route("GET", "/readyz", Health, token="none")
def readiness(call: ClubCall) -> Health:
    """200 while a move could be stored and signed. Otherwise 503 with the cause, within 2 s."""
    check_ready(call.service)
    return Health("ok")


@route("GET", "/metrics", token="none", media=("text/plain",))
def metrics(call: ClubCall) -> Response:
    """Prometheus metrics."""
    return Response(exposition(call.service), content_type=CONTENT_TYPE_LATEST)


@route("GET", "/openapi.json", dict[str, Any], token="none", compressed=True)
def openapi(call: Call) -> Response:
    """This description."""
    return in_english(description())


@route("GET", "/v1/key", ServerKey, token="none")
def server_key(call: Call) -> ServerKey:
    """The key that signs receipts and exports.

    Pin it with `turnbook verify --public-key`.
    """
    signer = call.service.newest_signer()
    return ServerKey("Ed25519", signer.public_key, list(signer.handovers))
