"""The offline verifier: the modules that the Proof tab runs, in one HTML file that loads nothing."""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

import jinja2

from app.web import assets
from languages import codes

_WEB = files("app.web")


def _catalogues() -> str:
    """Data and not code, so the script and its hash are the same whichever languages are installed."""
    from languages.catalogues import for_the_page  # A server in English need not wait for Babel.

    found = {code: for_the_page(code, "app/web/static/proof/") for code in codes() if code != "en"}
    # No translation can close the element that holds it.
    return json.dumps(found, ensure_ascii=False, indent=0).replace("<", "\\u003c")


@cache
def verifier_html() -> str:
    script = assets.built_from("proof/verifier.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    source = (_WEB / "verifier.html.jinja").read_text(encoding="utf-8")
    styles = (_WEB / "static/proof/proof.css").read_text(encoding="utf-8")
    template: jinja2.Template = jinja2.Template(source, keep_trailing_newline=True)
    return template.render(script=script, digest=digest, styles=styles, catalogues=_catalogues())
