"""No word of the API's reaches a player: not in a refusal, a notice or the telling of a game."""

import ast
import json
import re
import subprocess
from pathlib import Path

import pytest

from languages.catalogues import PLACEHOLDER
from tests.helpers.client import play_out, together
from tests.helpers.replays.javascript import node_program
from tests.helpers.words import api_words

ROOT = Path(__file__).parents[3]
WORDING = ROOT / "app/web/static/api/wording.js"


def modules(*folders):
    for path in sorted(path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        yield path.relative_to(ROOT).as_posix(), ast.parse(path.read_text())


def sentences(node):
    """A text with a space in it. A seat's bare number counts from 0, and so stands as 0."""
    if isinstance(node, ast.JoinedStr):
        parts = (
            part.value
            if isinstance(part, ast.Constant)
            else "0"
            if ast.unparse(part.value) == "seat"
            else "X"
            for part in node.values
        )
        yield "".join(parts)
    elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("phrase", "phrase_in", "plural"):
        seats = {each.arg for each in node.keywords if ast.unparse(each.value) == "seat"}
        for message in (each for part in node.args for each in sentences(part)):
            yield PLACEHOLDER.sub(lambda found: "0" if found[1] in seats else "X", message)
        for each in node.keywords:
            yield from sentences(each.value)
    elif isinstance(node, ast.Constant) and " " in str(node.value):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from sentences(child)


def refusals(name, *folders):
    """The file, code and sentence of each. A sentence may have been given a name just before."""
    at = 1 if name == "Refused" else 0
    for path, tree in modules(*folders):
        nodes = list(ast.walk(tree))
        named = sorted((n for n in nodes if isinstance(n, ast.Assign)), key=lambda each: each.lineno)
        for call in (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == name):
            if len(call.args) < at + 2:
                continue
            code, detail = call.args[at : at + 2]
            if isinstance(detail, ast.Name):
                before = [
                    n for n in named if n.lineno < call.lineno and ast.unparse(n.targets[0]) == detail.id
                ]
                detail = before[-1].value if before else detail
            yield from ((path, getattr(code, "value", None), each) for each in sentences(detail))


def test_a_broken_rule_is_told_in_plain_words_as_mail_and_the_terminal_show_it_too():
    found = list(refusals("RuleBroken", "domain"))
    assert len(found) > 100
    # Only a program can join a sealed deal without a commitment.
    assert [each for each in found if api_words(each[2]) and each[1] != "commitment_needed"] == []


def test_the_page_has_its_own_sentence_for_each_refusal_that_is_worded_for_programmers():
    reworded = {"wrong_shape", *re.findall(r"^  (\w+): ", WORDING.read_text(), re.MULTILINE)}
    found = [each for each in refusals("Refused", "app") if api_words(each[2])]
    assert "token_needed" in [code for _, code, _ in found]
    # The page waits out a limit on its polls in silence, and only the command line changes keys.
    unseen = ("app/api/threads.py", "app/upkeep/key_changes.py")
    assert [each for each in found if each[1] not in reworded and each[0] not in unseen] == []


def test_the_page_calls_a_version_a_step_in_every_refusal():
    found = [*refusals("Refused", "app"), *refusals("RuleBroken", "domain")]
    sent = [
        {"code": code, "detail": re.sub(r"(?<=ersion )X", "7", detail)}
        for _, code, detail in found
        if "ersion X" in detail
    ]
    script = f"""import {{ forAPlayer }} from "{WORDING.as_uri()}";
        console.log(JSON.stringify({json.dumps(sent)}.map(forAPlayer)));"""
    shown = json.loads(subprocess.check_output([node_program(), "--input-type=module", "-e", script]))
    details = {each["detail"] for each in shown}
    assert "The game was already over at step 7." in details
    # Those that are left speak of a version of the rules or of the table.
    assert [each for each in details if re.search(r"(?<!X v)ersion 7(?! of )", each)] == []


def test_a_notice_is_worded_plainly():
    tree = ast.parse((ROOT / "app/club/notices/wording.py").read_text())
    told = [each for node in tree.body if isinstance(node, ast.FunctionDef) for each in sentences(node)]
    assert len(told) > 20
    assert [each for each in told if api_words(each)] == []


def texts(value, told=False):
    """Those parts of a reply that the page shows as they are."""
    shown = {"text", "reasons", "descriptions", "name", "happened", "place", "label", "working"}
    if isinstance(value, dict):
        for key, each in value.items():
            yield from texts(each, key in shown)
    elif isinstance(value, list):
        for each in value:
            yield from texts(each, told)
    elif told and isinstance(value, str):
        yield value


@pytest.mark.parametrize("ruleset", ["dartmoor", "renature", "shamazantha"])
def test_a_game_is_told_without_ids(ruleset, ada, bo):
    game = together([ada, bo], ruleset)
    play_out(game, [ada, bo], until=lambda game: game["version"] > 25)
    for path in ("/story?reasons=true", "/pieces", "/score", "/legal?describe=true"):
        told = [each for player in (ada, bo) for each in texts(player.game(game, path))]
        assert told or path == "/score"
        assert [each for each in told if api_words(each)] == []
