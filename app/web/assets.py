"""The page's files: as they are written, and as a browser gets them from the folder of their edition.

The edition is a hash of them all, so whatever is in its folder can be cached for good.
"""

import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources.abc import Traversable
from pathlib import Path

import resvg_py

from app.looks import look_files, with_looks
from app.web import bundles

MEDIA = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
}
_STATIC = Path(__file__).parent / "static"
_LOOKS = Path(__file__).parents[1] / "looks"
_STYLES = "styles/page.css"
_NO_MODULES = ("early.js", "modules.js", "service-worker.js", "reference/start.js")
"""The scripts that the page does not import."""
_ICONS = {f"icon-{size}.png": size for size in (192, 512)}


@cache
def sources() -> dict[str, Traversable]:
    """Only a name in this table is ever opened, so no path can lead out of the folder."""
    found: dict[str, Traversable] = {
        path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*")
    }
    for game in with_looks():
        found |= {f"games/{game}/{name}": file for name, file in look_files(game).items()}
    return {name: file for name, file in sorted(found.items()) if Path(name).suffix in MEDIA}


@cache
def _contents() -> dict[str, bytes]:
    """Read once, so that an edition's files stay its own while an upgrade replaces them on disk."""
    return {name: file.read_bytes() for name, file in sources().items()}


def _text(name: str) -> str:
    return _contents()[name].decode()


@cache
def edition() -> str:
    makers = [Path(__file__).read_bytes(), Path(bundles.__file__).read_bytes()]
    parts = [*makers, *(part for name, content in _contents().items() for part in (name.encode(), content))]
    return sha256(b"\0".join(parts)).hexdigest()[:12]


def _folder() -> str:
    return f"static-{edition()}/"


def has(name: str) -> bool:
    return name in sources() or name in _ICONS


def is_bundled(name: str) -> bool:
    """A plug-in's script may use all of the language, so it is sent as it is."""
    ours = any(Path(str(sources()[name])).is_relative_to(folder) for folder in (_STATIC, _LOOKS))
    return ours and name.endswith(".js") and name not in _NO_MODULES


_BUNDLER = bundles.Bundler(_text)


@cache
def built(name: str) -> bytes:
    if name in _ICONS:
        return resvg_py.svg_to_bytes(_text("icon.svg"), width=_ICONS[name], background="#1f6650")
    if name == _STYLES:
        return _with_imported_styles(name).encode()
    return _BUNDLER.bundle(name).encode() if is_bundled(name) else _contents()[name]


def _with_imported_styles(name: str) -> str:
    def imported(found: re.Match[str]) -> str:
        return _with_imported_styles(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[1])))

    return re.sub(r'^@import url\("([^"]+)"\);', imported, _text(name), flags=re.MULTILINE)


def _import_map() -> str:
    """Leads a plug-in's import of `/static/...` to the very modules that the page runs."""
    return json.dumps({"imports": {"./static/": f"./{_folder()}"}})


def import_map_hash() -> str:
    """For the page's policy, which allows no other inline script."""
    return f"sha256-{b64encode(sha256(_import_map().encode()).digest()).decode()}"


@cache
def page() -> str:
    html = _text("index.html").replace('="static/', f'="{_folder()}')
    return html.replace("<!-- import map -->", f'<script type="importmap">{_import_map()}</script>')


def service_worker() -> str:
    """With the addresses that the page starts from. They change with the edition, which renews the worker."""
    shell = sorted(set(re.findall(rf'"({_folder()}[^"]+)"', page())))
    return _text("service-worker.js").replace("const SHELL = [];", f"const SHELL = {json.dumps(shell)};")


def manifest() -> dict[str, object]:
    # The icons' addresses have no edition, or each upgrade would look like a new icon to a phone.
    icons = [
        {"src": f"static/{name}", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for name, size in _ICONS.items()
    ]
    return {
        "name": "Turnbook",
        "short_name": "Turnbook",
        "description": "Board games, live or by post, with a record that proves what happened.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": "#1f6650",
        "background_color": "#f5f1e7",
        "icons": icons,
    }


def unbundled(name: str) -> bytes:
    """What `/static/` has under this name."""
    return built(name) if name in _ICONS else _contents()[name]
