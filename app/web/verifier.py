"""The offline verifier: the modules that the Proof tab runs, in one HTML file that loads nothing."""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from urllib.parse import quote

import jinja2

_WEB = files("app.web")
_START = 'import "proof/verifier.js";'


def _address(path: str) -> str:
    """A module as a data: URL. That has no folder, so it imports its neighbours by their names in the map."""
    source = (_WEB / "static" / path).read_text(encoding="utf-8")
    folder = path.partition("/")[0]
    source = source.replace(' from "./', f' from "{folder}/').replace(' from "../', ' from "')
    return "data:text/javascript;charset=utf-8," + quote(source, safe=" !$&'()*+,/:;=>@[]`{|}")


def _import_map() -> str:
    """A page at file:// may import no file, so the map holds the modules themselves."""
    proof = [f"proof/{each.name}" for each in (_WEB / "static/proof").iterdir() if each.name.endswith(".js")]
    paths = sorted([*proof, "ui/dom.js", "ui/taps.js"])
    return json.dumps({"imports": {path: _address(path) for path in paths}}, indent=1)


@cache
def verifier_html() -> str:
    import_map = _import_map()
    hashes = [b64encode(sha256(script.encode()).digest()).decode() for script in (import_map, _START)]
    source = (_WEB / "verifier.html.jinja").read_text(encoding="utf-8")
    styles = (_WEB / "static/proof/proof.css").read_text(encoding="utf-8")
    template: jinja2.Template = jinja2.Template(source, keep_trailing_newline=True)
    return template.render(import_map=import_map, start=_START, hashes=hashes, styles=styles)
