"""The offline verifier: the modules that the Proof tab runs, in one HTML file that loads nothing."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

import jinja2

from app.web import assets

_WEB = files("app.web")


@cache
def verifier_html() -> str:
    script = assets.built_from("proof/verifier.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    source = (_WEB / "verifier.html.jinja").read_text(encoding="utf-8")
    styles = (_WEB / "static/proof/proof.css").read_text(encoding="utf-8")
    template: jinja2.Template = jinja2.Template(source, keep_trailing_newline=True)
    return template.render(script=script, digest=digest, styles=styles)
