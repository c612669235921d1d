"""Errors as RFC 9457 problem details. docs/api.md lists the codes."""

from http import HTTPStatus

from flask import Response
from msgspec import UNSET, Struct, UnsetType

from app.platform.errors import Kind, Refused
from languages import Language
from replays.log.signing import SignedRefusal
from replays.proof.verdict import Verification

PROBLEM_JSON = "application/problem+json"
STATUSES: dict[Kind, int] = {
    "unreadable": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "missing": 404,
    "conflict": 409,
    "changed": 412,
    "too_large": 413,
    "invalid": 422,
    "too_many": 429,
    "damaged": 500,
    "unavailable": 503,
}
_LONGEST_DETAIL = 2000


class Problem(Struct):
    """Tell problems apart by `code`. `detail` is for people, and may be reworded."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    rule: str | UnsetType | None = UNSET
    """The number of the rule that a move broke, if it has one."""
    version: int | UnsetType = UNSET
    """The version that the game is at."""
    current_version: int | UnsetType = UNSET
    errors: dict[str, str] | UnsetType = UNSET
    """What is wrong with each field."""
    candidates: list[str] | UnsetType = UNSET
    """For `unclear_move`: the nearest moves, in notation."""
    game: str | UnsetType = UNSET
    """For `rematch_exists`: the game to join."""
    allowance: str | UnsetType = UNSET
    """Which one is used up: `requests`, `processor`, `storage`, `workers` or `notices`."""
    retry_after: int | UnsetType = UNSET
    verification: Verification | UnsetType = UNSET
    refusal: SignedRefusal | UnsetType = UNSET
    """For a seat's commands: the server's signed word that it refused them, and when."""


def problem(refusal: Refused, language: Language, status: int | None = None) -> Response:
    status = status or STATUSES[refusal.kind]
    code, detail = refusal.code, language.say(refusal.detail)[:_LONGEST_DETAIL]
    title = code.replace("_", " ").capitalize()
    body = Problem(f"urn:turnbook:problem:{code}", title, status, code, detail, **refusal.facts)
    response = Response(language.encode(body) + b"\n", status, content_type=PROBLEM_JSON)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = str(refusal.facts.get("retry_after", 1))
    return response
