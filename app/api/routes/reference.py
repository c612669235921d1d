"""The API's reference page: Swagger UI, served from its installed package."""

from importlib.resources import files

from flask import Response

from app import web
from app.api.caching import with_etag
from app.api.routing import Call, route
from app.platform.errors import Refused
from domain.phrases import phrase

_SWAGGER_FILES = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}
# As the page's own policy, but Swagger UI's styles hold their icons as data.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@route("GET", "/docs", token="none", described=False, compressed=True)
def reference(call: Call) -> Response:
    page = (files(web) / "static" / "reference" / "index.html").read_bytes()
    response = with_etag(call, Response(page, mimetype="text/html", headers={"Content-Language": "en"}))
    response.headers.update({"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"})
    return response


@route("GET", "/swagger/{asset}", token="none", described=False, compressed=True)
def swagger_file(call: Call) -> Response:
    name = call.path["asset"]
    if name not in _SWAGGER_FILES:
        raise Refused("missing", "no_such_route", phrase("The reference page has no such file."))
    content = (files("flask_swagger_ui") / "dist" / name).read_bytes()
    return with_etag(call, Response(content, mimetype=_SWAGGER_FILES[name]))
