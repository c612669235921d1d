"""From Python 3.14 a class's annotations are evaluated late, when its own names hide the module's."""

import ast

import pytest

from rig.servers import ROOT

PACKAGES = ("turnbook", "domain", "languages", "replays", "app", "workers", "examples", "benchmarks")
FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef


def own_names(kind):
    for member in kind.body:
        if isinstance(member, FUNCTIONS):
            yield member.name
        elif isinstance(member, ast.AnnAssign | ast.Assign):
            for target in getattr(member, "targets", None) or [member.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def annotations(kind):
    for member in kind.body:
        if isinstance(member, ast.AnnAssign):
            yield member.annotation
        elif isinstance(member, FUNCTIONS):
            arguments = [each.annotation for each in ast.walk(member.args) if isinstance(each, ast.arg)]
            yield from filter(None, [*arguments, member.returns])


def hidden(source):
    return [
        f"{kind.name}.{name.id}"
        for kind in ast.walk(ast.parse(source))
        if isinstance(kind, ast.ClassDef)
        for own in [set(own_names(kind))]
        for annotation in annotations(kind)
        for name in ast.walk(annotation)
        if isinstance(name, ast.Name) and name.id in own
    ]


@pytest.mark.parametrize(
    "body",
    [
        "cards: list[cards.Card]",
        "top: cards.Card; cards: int",
        "def cards(self) -> cards.Card: ...",
        "cards = 3\n def play(self, card: cards.Card): ...",
    ],
)
def test_a_hidden_name_is_found(body):
    assert hidden(f"class Hand:\n {body}") == ["Hand.cards"]


def test_no_annotation_uses_a_name_that_its_class_hides():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    assert {str(file): names for file in files if (names := hidden(file.read_text()))} == {}
