"""`make words`: brings each language's catalogues up to date with the messages in the code.

For a plug-in, `python -m languages.update PACKAGE FOLDER` does the same to FOLDER/*/PACKAGE.po.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from domain.phrases import NAME

HOME = Path(__file__).parent
_WEB = "app/web/static/"
# Each catalogue's sources. A file belongs to the first catalogue that names it or its folder.
_SOURCES = {
    "proof": (
        *("replays/proof/", "replays/log/", "app/web/verifier", f"{_WEB}proof/", f"{_WEB}keys/"),
        *(f"{_WEB}table/proof.js", f"{_WEB}table/alarms.js", "app/cli/verify", "app/cli/league_check"),
    ),
    "screens": tuple(f"{_WEB}{folder}/" for folder in ("screens", "seating", "account", "club")),
    "page": (_WEB, "app/web/assets.py"),
    "notices": ("app/club/notices/", "app/club/mail_moves/"),
    "pictures": ("app/web/pictures/",),
    "table": ("domain/", "replays/", "turnbook/", "app/cli/", "app/web/report"),
    "api": ("app/", "workers/"),
}
_PACKAGES = ("app", "domain", "replays", "turnbook", "workers")
_KEYWORDS: Any = {
    **dict.fromkeys(("phrase", "rich", "unsaid"), (1,)),
    **dict.fromkeys(("plural", "richPlural"), (1, 2)),
    **dict.fromkeys(("phrase_in", "phraseIn"), ((1, "c"), 2)),
}
_FOR_TRANSLATORS = "Translators:"

Found: TypeAlias = tuple[str | tuple[str, ...], list[str], str | None]
"""A message, the comments for its translator, and its context."""


def _names(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        if isinstance(data.get("name"), str):
            yield data["name"]
        data = [each for key, each in data.items() if key not in ("provenance", "source")]
    for each in data if isinstance(data, list) else ():
        yield from _names(each)


class _Marked(HTMLParser):
    """The text of each element that has `data-phrase`, or the attribute that it names."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[str] = []
        self._wants_text = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        self._wants_text = "data-phrase" in given and not given["data-phrase"]
        if attribute := given.get("data-phrase"):
            self.found.append(given[attribute] or "")

    def handle_data(self, data: str) -> None:
        if self._wants_text:
            self.found.append(" ".join(data.split()))
        self._wants_text = False


def messages_in(path: Path) -> list[Found]:
    if path.suffix == ".json":
        return [(name, [], NAME) for name in _names(json.loads(path.read_bytes()))]
    if path.suffix == ".html":
        return [(text, [], None) for text in _Marked(path.read_text("utf-8")).found]
    method = {".py": "python", ".js": "javascript", ".jinja": "jinja2.ext:babel_extract"}.get(path.suffix)
    if method is None:
        return []
    options = {"jsx": False, "template_string": True, "parse_template_string": True, "silent": "false"}
    found = extract_from_file(method, path, _KEYWORDS, [_FOR_TRANSLATORS], options, strip_comment_tags=True)
    return [(message, comments, context) for _, message, comments, context in found]


def template(paths: Iterable[Path], root: Path) -> Catalog:
    found = Catalog()
    for path in paths:
        for message, comments, context in messages_in(path):
            where = [(path.relative_to(root).as_posix(), 0)]
            found.add(message, None, where, auto_comments=comments, context=context)
    return found


def _catalogue_of(path: str) -> str:
    game = re.match(r"(?:domain|app/looks)/(\w+)/", path)
    if game and (HOME.parent / "domain" / game[1] / "ruleset.py").is_file():
        return game[1]
    return next(name for name, sources in _SOURCES.items() if path.startswith(sources))


def sources() -> dict[str, list[Path]]:
    """Turnbook's own files, by catalogue."""
    root, found = HOME.parent, dict[str, list[Path]]()
    for path in sorted(path for package in _PACKAGES for path in (root / package).rglob("*.*")):
        name = path.relative_to(root).as_posix()
        is_data = path.suffix == ".json" and not re.fullmatch(r"domain/\w+/\w+\.json", name)
        if not (is_data or name.startswith("app/web/built/") or path.suffix == ".pyc"):
            found.setdefault(_catalogue_of(name), []).append(path)
    return found


def updated(path: Path, wanted: Catalog) -> Catalog:
    """The file's translations of the wanted messages. A message whose English has changed is new."""
    code = path.parent.name
    old = read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog()
    new = Catalog(code, fuzzy=False)
    for message in wanted:
        if message.id:
            each = new[message.id] = message.clone()
            known = old.get(message.id if isinstance(message.id, str) else message.id[0], message.context)
            each.string, each.flags = ("",) * new.num_plurals if each.pluralizable else "", set()
            if known and known.id == each.id:
                each.string, each.user_comments = known.string, known.user_comments
                each.flags = known.flags & {"fuzzy"}
    return new


def written(catalogue: Catalog) -> bytes:
    """With no dates and no line numbers, so that the file changes only with its messages."""
    header = {
        "Project-Id-Version": "Turnbook",
        "Language": catalogue.locale_identifier,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": catalogue.plural_forms,
    }
    file = BytesIO()
    file.write(b'msgid ""\nmsgstr ""\n')
    file.write("".join(f'"{name}: {value}\\n"\n' for name, value in header.items()).encode() + b"\n")
    write_po(file, catalogue, width=0, omit_header=True, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def update(home: Path, name: str, wanted: Catalog) -> None:
    for folder in sorted(home.iterdir()):
        if folder.is_dir() and folder.name != "__pycache__":
            path = folder / f"{name}.po"
            path.write_bytes(written(updated(path, wanted)))


def main(arguments: list[str]) -> None:
    if arguments:
        package, home = map(Path, arguments)
        update(home, package.name, template(sorted(package.rglob("*.*")), package.parent))
        return
    for name, paths in sources().items():
        update(HOME, name, template(paths, HOME.parent))


if __name__ == "__main__":
    main(sys.argv[1:])
