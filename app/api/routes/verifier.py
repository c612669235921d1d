"""The offline verifier."""

from flask import Response

from app.api.caching import with_etag
from app.api.routing import Call, route
from app.web.verifier import verifier_html


@route("GET", "/verifier.html", token="none", described=False, compressed=True)
def verifier(call: Call) -> Response:
    response = with_etag(call, Response(verifier_html(), content_type="text/html; charset=utf-8"))
    # The rest of its policy is in the file, so that a saved copy has it too.
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return response
