"""The offline verifier: the modules that the Proof tab runs, in one HTML file that loads nothing."""

import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

import jinja2

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:const|class|function) (\w+))", re.MULTILINE)


def _read(path: str) -> str:
    return files("app.web").joinpath(path).read_text(encoding="utf-8")


def bundled(entry: str) -> str:
    """A module under `static/` and all that it imports, as one script that fills `modules` by path.

    A page at file:// may import nothing, so each module becomes a function that returns its exports.
    """
    scripts: dict[str, str] = {}

    def add(path: str) -> None:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            if other not in scripts:
                add(other)
            return f'const {found[1]} = modules["{other}"];'

        source = _IMPORT.sub(imported, _read(f"static/{path}"))
        body, exports = _EXPORT.sub("", source), ", ".join(_EXPORT.findall(source))
        scripts[path] = f'modules["{path}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n'

    add(entry)
    return "\n".join(('"use strict";\nconst modules = {};\n', *scripts.values()))


@cache
def verifier_html() -> str:
    script = bundled("proof/verifier.js")
    allowed = b64encode(sha256(script.encode()).digest()).decode()
    template: jinja2.Template = jinja2.Template(_read("verifier.html.jinja"), keep_trailing_newline=True)
    return template.render(script=script, allowed=allowed, styles=_read("static/proof/proof.css"))
