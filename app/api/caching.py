"""ETags. A tag is the hash of the bytes that this caller would get, so it tells nothing that they do not."""

from hashlib import sha256

from flask import Response

from app.api.routing import Call

CONDITIONAL = {
    "headers": {"If-None-Match": "The ETag of an earlier reply."},
    "other_replies": {304: ("Nothing has changed.", None)},
}


def with_etag(call: Call, response: Response) -> Response:
    tag = f'"{sha256(response.get_data()).hexdigest()[:24]}"'
    known = [
        each.strip().removeprefix("W/") for each in call.environ.get("HTTP_IF_NONE_MATCH", "").split(",")
    ]
    if tag in known or "*" in known:
        response = Response(status=304)
    response.headers.update({"ETag": tag, "Cache-Control": "private, no-cache", "Vary": "Authorization"})
    return response
