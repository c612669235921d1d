"""ETags. A tag is the hash of the bytes that this caller would get, so it tells nothing that they do not."""

from flask import Response

from app.api.routing import Call

CONDITIONAL = {
    "headers": {"If-None-Match": "The ETag of an earlier reply."},
    "other_replies": {304: ("Nothing has changed.", None)},
}


def with_etag(call: Call, response: Response) -> Response:
    response.add_etag()
    response.headers.update({"Cache-Control": "private, no-cache", "Vary": "Authorization, Accept-Language"})
    response.make_conditional(call.environ)
    return response


def for_good(response: Response) -> Response:
    """For an address that holds a hash of what it gives."""
    control = response.cache_control
    control.public, control.immutable, control.max_age = True, True, 365 * 86_400
    return response
