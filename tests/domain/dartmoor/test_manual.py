"""docs/games/dartmoor.md says what the game does."""

import json
import re
from pathlib import Path

import msgspec

from domain.dartmoor.nouns import noun
from domain.dartmoor.score import score
from domain.dartmoor.typed import read_table
from domain.dartmoor.view import Player, View
from domain.dartmoor.wording import effect_text, scoring_text
from domain.messages import type_name
from tests.helpers.domain.dartmoor.position import CARDS, RULES

PAGE = (Path(__file__).parents[3] / "docs/games/dartmoor.md").read_text(encoding="utf-8")
EXAMPLES = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)]


def test_every_command_has_an_example_that_parses():
    types = {type_name(command): command for command in RULES.commands}
    commands = [msgspec.convert(example, types[example["type"]]) for example in EXAMPLES if "type" in example]
    assert {type(command) for command in commands} == set(RULES.commands)


def test_the_example_table_scores_what_the_page_shows():
    (table,) = [example for example in EXAMPLES if "forests" in example]
    ann, _ = score(CARDS, [forest.holding for forest in read_table(CARDS, table)])
    assert f"Ann: {sum(line.points for line in ann)} points" in PAGE
    shown = re.findall(r"^ +(\d+)  (.+)\n +(.+)$", PAGE, re.MULTILINE)
    assert shown and set(shown) <= {(str(line.points), line.text, line.rule) for line in ann}


def test_every_ruling_and_every_field_of_the_view_is_explained():
    assert re.findall(r"^\| R(\d+) ", PAGE, re.MULTILINE) == [str(number) for number in range(1, 39)]
    assert all(f"`{field}`" in PAGE for field in View.__struct_fields__ + Player.__struct_fields__)


def row(species):
    texts = {
        "effect": species.effect and f"Effect: {effect_text(species.effect)}.",
        "bonus": species.bonus and f"Bonus: {effect_text(species.bonus)}.",
        "permanent": species.permanent and f"Permanent: draw for each {noun(species.permanent.tag)} played.",
    }
    ours = {part for part, source in species.provenance.items() if source == "reconstructed"}
    played = " ".join(text + " †" * (part in ours) for part, text in texts.items() if text)
    goes = species.position if species.position in ("top", "bottom", "side") else "host"
    goes += {"any": "", "moor_only": " of a moor", "with_bird": ", with a bird"}[species.placement]
    cells = species.name, ", ".join(species.tags), goes, species.cost, species.copies, played
    return f"| {' | '.join(map(str, cells))} | {scoring_text(species.scoring)} |"


def test_the_table_of_species_agrees_with_the_cards():
    rows = [row(species) for species in CARDS.species.values() if species.copies]
    assert PAGE.splitlines()[-66:] == rows
    assert "".join(rows).count("†") == 14
