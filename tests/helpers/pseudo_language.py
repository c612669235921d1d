"""A fifth language, made by rule: the English in Greek letters."""

import re
from string import ascii_lowercase

from app.looks import look_files
from domain import registry
from languages import update
from languages.catalogues import PLACEHOLDER, strings
from tests.helpers.parlour import installed

CODE = "el"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
_LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _GREEK + _GREEK.upper())
# Placeholders, tags and the addresses in a guide.
_KEPT = re.compile(rf"{PLACEHOLDER.pattern}|</?\w+>|\]\([^)]*\)|(?P<word>[A-Za-z]+)")


def pseudo(english):
    return _KEPT.sub(lambda found: found[0].translate(_LETTERS) if found["word"] else found[0], english)


def install(folder):
    """A PYTHONPATH on which the language is installed: one folder, and no code."""
    (home := folder / "pseudo_language" / CODE).mkdir(parents=True)
    (home.parent / "__init__.py").touch()
    for name, paths in update.sources().items():
        path = home / f"{name}.po"
        catalogue = update.updated(path, update.template(paths, update.HOME.parent))
        for message in catalogue:
            if message.id:
                said = tuple(map(pseudo, strings(message.id)))
                message.string = said if message.pluralizable else said[0]
        path.write_bytes(update.written(catalogue))
    for game in registry.names():
        if guide := look_files(game).get("guide.md"):
            (home / f"{game}.md").write_text(pseudo(guide.read_text("utf-8")), "utf-8")
    offered = {"turnbook.languages": {"pseudo": "pseudo_language"}}
    return installed(folder, {"name": "pseudo-language", "version": "1", "entry-points": offered})
