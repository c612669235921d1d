"""The page and its files. It is a client of the other routes, with no powers of its own."""

import re
from pathlib import Path

from flask import Response

from app.api.caching import for_good, with_etag
from app.api.pictures import picture_language, written_in
from app.api.routing import Call, json_bytes, route
from app.games.routes.rulesets import named_ruleset
from app.looks import drawn, look_module
from app.platform.errors import Refused
from app.web import assets
from app.web.samples import sample_svg
from domain.phrases import phrase

_POLICY = (
    "default-src 'none'; script-src {scripts}; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def _guarded(content: bytes | str, suffix: str, scripts: str = "'self'") -> Response:
    headers = {"Content-Security-Policy": _POLICY.format(scripts=scripts), "Referrer-Policy": "no-referrer"}
    return Response(content, headers=headers, content_type=assets.MEDIA[suffix])


def served(call: Call, content: bytes | str, suffix: str) -> Response:
    return with_etag(call, _guarded(content, suffix))


def _no_such_file() -> Refused:
    return Refused("missing", "no_such_route", phrase("The page has no such file."))


@route("GET", "/", token="none", described=False, compressed=True)
def page(call: Call) -> Response:
    return with_etag(call, _guarded(assets.page(), ".html", f"'self' '{assets.import_map_hash()}'"))


@route("GET", "/built/{file}", token="none", described=False, compressed=True)
def built_file(call: Call) -> Response:
    name = Path(call.path["file"])
    if call.path["file"] not in assets.built() or name.suffix == ".json":
        raise _no_such_file()
    return for_good(_guarded(assets.built()[name.name], name.suffix))


@route("GET", "/static-{edition}/{file}", token="none", described=False, compressed=True)
def file_of_edition(call: Call) -> Response:
    """A page that was loaded before an upgrade gets 404, and so learns of it."""
    name = call.path["file"]
    if call.path["edition"] != assets.edition() or not assets.has(name):
        raise _no_such_file()
    response = for_good(_guarded(assets.content(name), Path(name).suffix))
    if name.startswith("languages/"):
        response.content_language = Path(name).stem
    return response


@route("GET", "/static/{file}", token="none", described=False, compressed=True)
def static_file(call: Call) -> Response:
    name = call.path["file"]
    if assets.has(name):
        return served(call, assets.content(name), Path(name).suffix)
    asked = re.fullmatch(r"games/([\w-]+)/([\w-]+)\.svg", name)
    figures = look_module(asked[1], "figures") if asked else None
    if asked and figures and asked[2] in figures.FIGURES:
        language = picture_language(call)
        return written_in(language, served(call, drawn(figures.FIGURES[asked[2]], language.say), ".svg"))
    raise _no_such_file()


@route("GET", "/samples/{name}.svg", token="none", described=False, compressed=True)
def sample(call: Call) -> Response:
    rules, language = named_ruleset(call.path["name"]), picture_language(call)
    return written_in(language, served(call, sample_svg(rules.name, language), ".svg"))


@route("GET", "/manifest.webmanifest", token="none", described=False)
def manifest(call: Call) -> Response:
    return with_etag(
        call, Response(json_bytes(assets.manifest(), call.language), content_type="application/manifest+json")
    )


@route("GET", "/service-worker.js", token="none", described=False)
def service_worker(call: Call) -> Response:
    """Beside the page, since a worker looks after only the folder that it comes from."""
    return served(call, assets.service_worker(), ".js")
