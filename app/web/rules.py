"""Each game's page of the manual, as HTML."""

from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from msgspec import Struct

from domain.ruleset import AnyRuleset

# A wheel has the pages beside this file, and a checkout has them with the rest of the manual.
_FOLDERS = (Path(__file__).parent / "games", Path(__file__).parents[2] / "docs" / "games")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class RulesPage(Struct, frozen=True):
    name: str
    summary: str
    """The page's first paragraph, as plain text."""
    markdown: str
    html: str


def rules_page(rules: AnyRuleset) -> RulesPage:
    return _page(rules.name, rules.title)


@cache
def _page(name: str, title: str) -> RulesPage:
    found = [path for folder in _FOLDERS if (path := folder / f"{name}.md").is_file()]
    source = found[0].read_text("utf-8") if found else f"# {title}\n\nThis game has no page of rules yet.\n"
    tokens = _MARKDOWN.parse(source)
    for token in tokens:
        # A column's alignment comes as a style attribute, which the page's policy forbids.
        token.attrs.pop("style", None)
    first = next((tokens[at + 1] for at, token in enumerate(tokens) if token.type == "paragraph_open"), None)
    words = (first and first.children) or []
    summary = "".join(" " if word.type == "softbreak" else word.content for word in words)
    return RulesPage(name, summary, source, _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
