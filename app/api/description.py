"""The OpenAPI 3.1 description, made from the routes' own schemas and the games' own types."""

import inspect
import re
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

from app.api import examples, groups
from app.api.models import Models, plain
from app.api.problems import PROBLEM_JSON, Problem
from app.api.routing import BYTES, JSON, Route, all_routes

_FILE = {"type": "string", "format": "binary"}
_ABOUT = (
    "Board games whose every move is a record in a hash-chained log. Get a token from POST /v1/players, "
    "create a game, then pick commands from its legal list. Times are milliseconds since 1970.\n\n"
    "Sentences come in the `language` that you set with PATCH /v1/me, or else in that of `Accept-Language`, "
    "or else in English. A reply's `Content-Language` says which. Codes, ids, notation and exports "
    "never vary."
)


@cache
def description() -> dict[str, Any]:
    routes = [route for route in all_routes() if route.described]
    replies = [each for r in routes for each in (r.reply, *(other for _, other in r.other_replies.values()))]
    types = Models([Problem, *filter(None, replies)])
    plugin = MarshmallowPlugin(schema_name_resolver=lambda schema: "")
    spec = APISpec("Turnbook", version("turnbook"), "3.1.0", [plugin], info={"description": _ABOUT})
    plugin.converter.add_attribute_function(_no_null_default)  # type: ignore[union-attr]
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for tag in groups.all_tags():
        spec.tag(tag)
    for route in routes:
        spec.path(route.path, operations={route.method.lower(): _operation(route, types)})
    described: dict[str, Any] = spec.to_dict()
    described["components"]["schemas"] = types.components
    for operation in (each for methods in described["paths"].values() for each in methods.values()):
        for body in operation.get("requestBody", {}).get("content", {}).values():
            body["schema"] = plain(body["schema"])
    return described


def _no_null_default(converter: object, field: object, ret: dict[str, Any]) -> dict[str, Any]:
    """A query's parameter that loads as None is simply absent."""
    if ret.get("default", ...) is None:
        del ret["default"]
    return {}


def _operation(route: Route, types: Models) -> dict[str, Any]:
    summary, _, more = (inspect.getdoc(route.handler) or "").partition("\n\n")
    security: dict[str, list[dict[str, list[str]]]] = {
        "required": [{"token": []}],
        "unchecked": [{"token": []}],
        "optional": [{"token": []}, {}],
        "none": [],
    }
    operation = {
        "operationId": route.handler.__name__,
        "tags": groups.tags_of(route),
        "summary": summary,
        "description": more,
        "security": security[route.token],
        "parameters": _parameters(route),
        "responses": _responses(route, types),
    }
    if route.scope:
        operation["x-scope"] = route.scope
    if isinstance(route.body, Schema):
        required = any(field.required for field in route.body.fields.values())
        content = {"schema": route.body, "example": examples.BODIES.get(route.handler.__name__, {})}
        operation["requestBody"] = {"required": required, "content": {JSON: content}}
    elif route.body:
        operation["requestBody"] = {
            "required": True,
            "content": {BYTES: {"schema": _FILE}},
        }
    return operation


def _parameters(route: Route) -> list[dict[str, Any]]:
    text = {"type": "string"}
    return [
        *(
            {"in": "path", "name": name, "schema": text}
            | ({"example": examples.PATH_PARAMETERS[name]} if name in examples.PATH_PARAMETERS else {})
            for name in re.findall(r"\{(\w+)\}", route.path)
        ),
        *([{"in": "query", "schema": route.query}] if route.query else []),
        *(
            {"in": "header", "name": name, "description": use, "schema": text}
            for name, use in route.headers.items()
        ),
    ]


def _responses(route: Route, types: Models) -> dict[str, Any]:
    def content(media: str, of: Any) -> dict[str, Any]:
        if media in (JSON, PROBLEM_JSON):
            return {media: {"schema": types.ref(of)} if of else {}}
        return {media: {"schema": {"type": "string"} if media.startswith("text/") else _FILE}}

    success: dict[str, Any] = {"description": HTTPStatus(route.status).phrase}
    if route.status != HTTPStatus.NO_CONTENT:
        offered = (*route.media, BYTES) if route.is_file else route.media
        success["content"] = {
            key: value for media in offered for key, value in content(media, route.reply).items()
        }
    responses = {str(route.status): success}
    for status, (meaning, of) in route.other_replies.items():
        responses[str(status)] = {"description": meaning} | ({"content": content(JSON, of)} if of else {})
    failures = {404, 429, 503}
    failures |= {401, 403} if route.token != "none" or route.method != "GET" else set()
    failures |= {400, 413, 422} if route.body else set()
    failures |= {422} if route.query or route.method != "GET" else set()
    failures |= {409} if "{id}" in route.path or route.method != "GET" else set()
    failures |= {412} if "If-Match" in route.headers else set()
    for status in sorted(failures):
        responses[str(status)] = {
            "description": HTTPStatus(status).phrase,
            "content": content(PROBLEM_JSON, Problem),
        }
    return responses
