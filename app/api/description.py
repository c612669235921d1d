"""The OpenAPI 3.1 description, made from the routes' own schemas and the games' own types."""

import inspect
import json
import re
from collections import Counter
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import msgspec
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

from app.api.problems import PROBLEM_JSON, Problem
from app.api.routing import JSON, Route, all_routes
from domain import registry
from domain.messages import Shuffled
from domain.table.messages import EVENTS, PLAYER_COMMANDS, RULINGS

_REF = "#/components/schemas/"
_ABOUT = (
    "Board games whose every move is a record in a hash-chained log. Get a token from POST /v1/players, "
    "create a game, then pick commands from its legal list. Times are milliseconds since 1970."
)


def _unions() -> dict[str, list[type]]:
    """The types that the API's description names for each game, and for the table that all games share."""
    unions: dict[str, list[Any]] = {
        "TableCommand": [*PLAYER_COMMANDS, *RULINGS],
        "TableEvent": [*EVENTS, Shuffled],
    }
    for rules in registry.newest():
        title = rules.name.title()
        unions |= {f"{title}Command": list(rules.commands), f"{title}Event": list(rules.events)}
    return unions


class _Types:
    """JSON Schemas of the Struct types that replies are encoded from."""

    def __init__(self, types: list[Any]) -> None:
        types = list(dict.fromkeys(types))
        refs, found = msgspec.json.schema_components(types, ref_template=_REF + "{name}")
        self._names = _short_names(list(found))
        self._refs = dict(zip(types, self._renamed(refs), strict=True))
        self.components = {self._names[name]: self._renamed(schema) for name, schema in found.items()}

    def ref(self, of: Any) -> dict[str, Any]:
        return dict(self._refs[of])

    def _renamed(self, schema: Any) -> Any:
        text = re.sub(rf"(?<={_REF})[\w.]+", lambda name: self._names[name[0]], json.dumps(schema))
        return json.loads(text)


def _short_names(names: list[str]) -> dict[str, str]:
    """Where two types share a name, msgspec spells out their modules. The package tells them apart."""
    parts = {name: re.split(r"__|\.", name) for name in names}
    short = {name: each[1].title() + each[-1] if len(each) > 2 else name for name, each in parts.items()}
    uses = Counter(short.values())
    return {
        name: short[name] if uses[short[name]] == 1 else "".join(map(str.title, parts[name]))
        for name in names
    }


@cache
def description() -> dict[str, Any]:
    routes, unions = [route for route in all_routes() if route.described], _unions()
    views = [rules.view_type for rules in registry.newest()]
    replies = [each for r in routes for each in (r.reply, *(other for _, other in r.other_replies.values()))]
    types = _Types(
        [Problem, *filter(None, replies), *views, *(each for union in unions.values() for each in union)]
    )
    components = types.components | {name: {"oneOf": list(map(types.ref, of))} for name, of in unions.items()}
    for kind in ("Command", "Event"):
        components[f"Any{kind}"] = {
            "anyOf": [{"$ref": _REF + name} for name in unions if name.endswith(kind)]
        }
    before_the_deal = {"type": "object", "maxProperties": 0, "description": "Before the deal."}
    components["AnyView"] = {"anyOf": [*map(types.ref, views), before_the_deal]}

    plugin = MarshmallowPlugin(schema_name_resolver=lambda schema: "")
    spec = APISpec("Turnbook", version("turnbook"), "3.1.0", [plugin], info={"description": _ABOUT})
    plugin.converter.add_attribute_function(_no_null_default)  # type: ignore[union-attr]
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for route in routes:
        spec.path(route.path, operations={route.method.lower(): _operation(route, types)})
    described: dict[str, Any] = spec.to_dict()
    described["components"]["schemas"] = dict(sorted(components.items()))
    return described


def _no_null_default(converter: object, field: object, ret: dict[str, Any]) -> dict[str, Any]:
    """A query's parameter that loads as None is simply absent."""
    if ret.get("default", ...) is None:
        del ret["default"]
    return {}


def _operation(route: Route, types: _Types) -> dict[str, Any]:
    summary, _, more = (inspect.getdoc(route.handler) or "").partition("\n\n")
    security: dict[str, list[dict[str, list[str]]]] = {
        "required": [{"token": []}],
        "optional": [{"token": []}, {}],
        "none": [],
    }
    operation = {
        "operationId": route.handler.__name__,
        "tags": [route.handler.__module__.rpartition(".")[2]],
        "summary": summary,
        "description": more,
        "security": security[route.token],
        "parameters": _parameters(route),
        "responses": _responses(route, types),
    }
    if isinstance(route.body, Schema):
        required = any(field.required for field in route.body.fields.values())
        operation["requestBody"] = {"required": required, "content": {JSON: {"schema": route.body}}}
    elif route.body:
        operation["requestBody"] = {
            "required": True,
            "content": {"text/plain": {"schema": {"type": "string"}}},
        }
    return operation


def _parameters(route: Route) -> list[dict[str, Any]]:
    text = {"type": "string"}
    return [
        *({"in": "path", "name": name, "schema": text} for name in re.findall(r"\{(\w+)\}", route.path)),
        *([{"in": "query", "schema": route.query}] if route.query else []),
        *(
            {"in": "header", "name": name, "description": use, "schema": text}
            for name, use in route.headers.items()
        ),
    ]


def _responses(route: Route, types: _Types) -> dict[str, Any]:
    def content(media: str, of: Any) -> dict[str, Any]:
        return {media: {"schema": types.ref(of)} if of and media in (JSON, PROBLEM_JSON) else {}}

    success: dict[str, Any] = {"description": HTTPStatus(route.status).phrase}
    if route.status != HTTPStatus.NO_CONTENT:
        success["content"] = {
            key: value for media in route.media for key, value in content(media, route.reply).items()
        }
    responses = {str(route.status): success}
    for status, (meaning, of) in route.other_replies.items():
        responses[str(status)] = {"description": meaning} | ({"content": content(JSON, of)} if of else {})
    failures = {404, 429, 503}
    failures |= {401, 403} if route.token != "none" else set()
    failures |= {400, 413, 422} if route.body else set()
    failures |= {422} if route.query or route.method != "GET" else set()
    failures |= {409} if "{id}" in route.path or route.method != "GET" else set()
    for status in sorted(failures):
        responses[str(status)] = {
            "description": HTTPStatus(status).phrase,
            "content": content(PROBLEM_JSON, Problem),
        }
    return responses
