"""The page's files: as they are written, and as `make page` has built them.

A built file's name holds a hash. The others, such as icons, catalogues and plug-ins' scripts, are in the
folder of the edition, which is a hash of all the files. So a browser may keep either kind for good.
"""

import json
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources.abc import Traversable
from pathlib import Path

import msgspec
import resvg_py

import languages
from app.looks import look_files, with_looks
from domain.phrases import phrase
from languages.folders import files_of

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
_BUILT = Path(__file__).parent / "built"
_ICONS = {f"icon-{size}.png": size for size in (192, 512)}


class _Entry(msgspec.Struct):
    file: str
    needs: list[str]
    """The built files that it imports."""
    shared: bool
    """Whether an import of its source is led to it."""


class _Manifest(msgspec.Struct):
    entries: dict[str, _Entry]


@cache
def built() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(_BUILT.iterdir()) if path.suffix in MEDIA}


@cache
def _entries() -> dict[str, _Entry]:
    """By the name of the source under `static/`."""
    return msgspec.json.decode(built()["manifest.json"], type=_Manifest).entries


def built_from(name: str) -> str:
    return built()[_entries()[name].file].decode()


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
    makers = [Path(__file__).read_bytes(), built()["manifest.json"]]
    parts = [*makers, *(part for name, data in _contents().items() for part in (name.encode(), data))]
    for code in languages.codes():
        parts += [code.encode(), *(file.read_bytes() for file in files_of(code, ".po"))]
    return sha256(b"\0".join(parts)).hexdigest()[:12]


def _folder() -> str:
    return f"static-{edition()}/"


def _catalogues() -> dict[str, str]:
    """The languages' codes, by the name of their file. English needs none."""
    return {f"languages/{code}.json": code for code in languages.codes()[1:]}


def _catalogue(code: str) -> bytes:
    from languages.catalogues import for_the_page  # English need not wait for Babel.

    return msgspec.json.encode({"code": code, "messages": for_the_page(code)})


def has(name: str) -> bool:
    return name in sources() or name in _ICONS or name in _catalogues()


@cache
def content(name: str) -> bytes:
    if name in _ICONS:
        return resvg_py.svg_to_bytes(_text("icon.svg"), width=_ICONS[name], background="#1f6650")
    if name in _catalogues():
        return _catalogue(_catalogues()[name])
    return _contents()[name]


def _address(name: str) -> str:
    return f"built/{_entries()[name].file}" if name in _entries() else _folder() + name


def _is_ours(name: str) -> bool:
    """A plug-in may have taken the place of a built-in game's looks."""
    file = sources().get(name)
    return isinstance(file, Path) and (file.is_relative_to(_STATIC) or file.is_relative_to(_LOOKS))


@cache
def _import_map() -> str:
    """Leads a plug-in's import of `/static/...` to the very modules that the page runs."""
    shared = [name for name, entry in _entries().items() if entry.shared and _is_ours(name)]
    imports = {f"./static/{name}": f"./{_address(name)}" for name in shared}
    return json.dumps({"imports": {**imports, "./static/": f"./{_folder()}"}})


def import_map_hash() -> str:
    """For the page's policy, which allows no other inline script."""
    return f"sha256-{b64encode(sha256(_import_map().encode()).digest()).decode()}"


@cache
def page() -> str:
    html = re.sub(r'(?<==")static/([^"]+)', lambda found: _address(found[1]), _text("index.html"))
    html = html.replace('"languages" content="en"', f'"languages" content="{" ".join(languages.codes())}"')
    ahead = [f'<link rel="modulepreload" href="built/{file}" />' for file in _entries()["main.js"].needs]
    modules = "".join([f'<script type="importmap">{_import_map()}</script>', *ahead])
    return html.replace("<!-- import map -->", modules)


def service_worker() -> str:
    """With the addresses that the page starts from. They change with the edition, which renews the worker."""
    shell = [_address("icon.svg"), *re.findall(r'="(built/[^"]+)"', page())]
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
        "description": phrase("Board games, live or by post, with a record that proves what happened."),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": "#1f6650",
        "background_color": "#f5f1e7",
        "icons": icons,
    }
