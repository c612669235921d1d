"""The page's own words for a command, which stand after "You send"."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from app import looks
from tests.helpers.client import together
from tests.helpers.replays.javascript import node_program
from tests.helpers.words import api_words

_WORD = """
import { readFileSync } from "node:fs";
const { wordsFor } = await import(process.argv[1]);
const { turns, components } = JSON.parse(readFileSync(0, "utf8"));
const words = turns.flatMap(([game, legal]) => legal.map((each) => wordsFor(each, { game, components })));
console.log(JSON.stringify(words));
"""


@pytest.mark.parametrize("ruleset", ["dartmoor", "renature", "shamazantha"])
def test_each_legal_command_of_an_opening_is_worded_with_no_id_or_field(ada, bo, ruleset, tmp_path):
    game, turns = together([ada, bo], ruleset, seed=1), []
    for _ in range(12):
        player = [ada, bo][ada.game(game)["to_act"][0]]
        legal = player.game(game, "/legal")["commands"]
        turns.append((player.game(game), legal))
        player.send(game, next((each for each in legal if each["type"] == "play_card"), legal[0]))
    # A game's scripts import the page's from where they are served.
    home = Path(looks.__file__).parent
    shutil.copytree(home.parent / "web/static", tmp_path, dirs_exist_ok=True)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script = (shutil.copytree(home / ruleset, tmp_path / "games" / ruleset) / "words.js").as_uri()
    given = json.dumps({"turns": turns, "components": ada.game(game, "/ruleset")["components"]})
    command = [node_program(), "--input-type=module", "-e", _WORD, script]
    worded = json.loads(subprocess.check_output(command, input=given, text=True))
    assert len(worded) > 12
    for words in worded:
        assert not api_words(words)
        assert not any(raw in words for raw in ("undefined", "_", "D0", "D1", "host"))
