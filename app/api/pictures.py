"""The language of a picture. An `<img>` sends no token, so its address may name one."""

from flask import Response, request

import languages
from app.api.fields import Query
from app.api.routing import Call
from app.api.schemas import AtVersion, text
from languages import Language


class Written(Query):
    language = text("The language of its words, such as `fr`. It overrides yours and `Accept-Language`.")


class Drawn(AtVersion, Written):
    pass


def picture_language(call: Call) -> Language:
    code = request.args.get("language")
    return languages.find(code) if code else call.language


def written_in(language: Language, response: Response) -> Response:
    response.headers["Content-Language"] = language.code
    return response
