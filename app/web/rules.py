"""Each game's page of the manual and its players' guide, as HTML."""

from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from msgspec import Struct

from app.looks import look_files
from domain.ruleset import AnyRuleset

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
def guide_page(name: str) -> RulesPage | None:
    file = look_files(name).get("guide.md")
    return _page(name, file.read_text("utf-8")) if file else None


@cache
def _rules_page(name: str, title: str) -> RulesPage:
    file = look_files(name).get("rules.md", _MANUAL / f"{name}.md")
    missing = f"# {title}\n\nThis game has no page of rules yet.\n"
    return _page(name, file.read_text("utf-8") if file.is_file() else missing)


def _page(name: str, source: str) -> RulesPage:
    tokens = _MARKDOWN.parse(source)
    for token in tokens:
        # A column's alignment comes as a style attribute, which the page's policy forbids.
        token.attrs.pop("style", None)
    first = next((tokens[at + 1] for at, token in enumerate(tokens) if token.type == "paragraph_open"), None)
    words = (first and first.children) or []
    summary = "".join(" " if word.type == "softbreak" else word.content for word in words)
    return RulesPage(name, summary, source, _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
