"""The page and its files. It is a client of the other routes, with no powers of its own."""

import re
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from flask import Response

from app import web
from app.api.caching import with_etag
from app.api.routing import Call, route
from app.games.routes.rulesets import named_ruleset
from app.looks import look_files, look_module, with_looks
from app.platform.errors import Refused
from app.web.samples import sample_svg

_STATIC = Path(web.__file__).parent / "static"
_MEDIA = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@cache
def _files() -> dict[str, Traversable]:
    """Only a name in this table is ever opened, so no path can lead out of the folder."""
    found: dict[str, Traversable] = {
        path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*")
    }
    for game in with_looks():
        found |= {f"games/{game}/{name}": file for name, file in look_files(game).items()}
    return {name: file for name, file in found.items() if Path(name).suffix in _MEDIA}


def served(call: Call, content: bytes | str, suffix: str) -> Response:
    response = with_etag(call, Response(content, content_type=f"{_MEDIA[suffix]}; charset=utf-8"))
    response.headers.update({"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"})
    return response


def _file(call: Call, name: str) -> Response:
    path = _files().get(name)
    if path is None:
        raise Refused("missing", "no_such_route", "The page has no such file.")
    return served(call, path.read_bytes(), Path(name).suffix)


@route("GET", "/", token="none", described=False)
def page(call: Call) -> Response:
    return _file(call, "index.html")


@route("GET", "/static/{file}", token="none", described=False)
def static_file(call: Call) -> Response:
    name = call.path["file"]
    drawn = None if name in _files() else re.fullmatch(r"games/([\w-]+)/([\w-]+)\.svg", name)
    figures = look_module(drawn[1], "figures") if drawn else None
    if drawn and figures and drawn[2] in figures.FIGURES:
        return served(call, figures.FIGURES[drawn[2]](), ".svg")
    return _file(call, name)


@route("GET", "/samples/{name}.svg", token="none", described=False)
def sample(call: Call) -> Response:
    return served(call, sample_svg(named_ruleset(call.path["name"]).name), ".svg")
