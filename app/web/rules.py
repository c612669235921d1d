"""Each game's page of the manual and its players' guide, as HTML."""

from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from msgspec import Struct

from app.looks import look_files
from domain.ruleset import AnyRuleset
from languages import ENGLISH, Language
from languages.folders import files_of

# A wheel has the built-in games' pages among their looks. A checkout has them with the rest of the manual.
_MANUAL = Path(__file__).parents[2] / "docs" / "games"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class RulesPage(Struct, frozen=True):
    name: str
    summary: str
    """The page's first paragraph, as plain text."""
    markdown: str
    html: str


def rules_page(rules: AnyRuleset) -> RulesPage:
    return _rules_page(rules.name, rules.title)


@cache
def guide_page(name: str, language: Language = ENGLISH) -> tuple[RulesPage, Language] | None:
    """The guide and its language, which is English if it has not been translated."""
    files = [file for file in files_of(language.code, ".md") if file.name == f"{name}.md"]
    if files:
        return _page(name, files[0].read_text("utf-8"), language), language
    file = look_files(name).get("guide.md")
    return (_page(name, file.read_text("utf-8"), ENGLISH), ENGLISH) if file else None


def summary(rules: AnyRuleset, language: Language) -> str:
    """The page of rules is in English alone, so another language takes the first paragraph of its guide."""
    page, written_in = guide_page(rules.name, language) or (None, ENGLISH)
    return page.summary if page and written_in is not ENGLISH else rules_page(rules).summary


@cache
def _rules_page(name: str, title: str) -> RulesPage:
    file = look_files(name).get("rules.md", _MANUAL / f"{name}.md")
    missing = f"# {title}\n\nThis game has no page of rules yet.\n"
    return _page(name, file.read_text("utf-8") if file.is_file() else missing)


def _page(name: str, source: str, language: Language | None = None) -> RulesPage:
    tokens = _MARKDOWN.parse(source)
    for token in tokens:
        # A column's alignment comes as a style attribute, which the page's policy forbids.
        token.attrs.pop("style", None)
        for image in token.children or ():
            # A figure is drawn in the guide's language, whatever the browser's is.
            if language and image.type == "image" and str(image.attrs["src"]).endswith(".svg"):
                image.attrs["src"] = f"{image.attrs['src']}?language={language.code}"
    first = next((tokens[at + 1] for at, token in enumerate(tokens) if token.type == "paragraph_open"), None)
    words = (first and first.children) or []
    summary = "".join(" " if word.type == "softbreak" else word.content for word in words)
    return RulesPage(name, summary, source, _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
