"""Scores and turns are told as players know them."""

from html import unescape

from msgspec.structs import replace

from app.cli.telling import story_lines
from domain import registry
from domain.dartmoor import messages as m
from domain.shamazantha.messages import ParcelDisintegrated
from domain.table.story import tell_steps
from replays.log.reader import read_log
from replays.telling.story import joined, only, story
from tests.helpers.client import together
from tests.helpers.replays.logs import finished

DRAW = {"type": "draw_card"}


def test_renature_gives_its_track_beside_the_projection(ada, bo):
    game = together([ada, bo], "renature", visibility="public")
    score = ada.game(game, "/score")
    assert score["track"] == [4, 3] and score["totals"] == [-34, -35]
    preview = unescape(ada.request("GET", f"/g/{game['id']}").data.decode())
    assert "Points so far (Ada: 4, Bo: 3). Scores if the game ended now (Ada: -34, Bo: -35)." in preview
    ada.send(game, {"type": "resign"})
    assert ada.game(game, "/score")["track"] is None
    assert ada.game(game, f"/score?at={game['version']}")["track"] == [4, 3]
    assert ada.game(together([ada, bo]), "/score")["track"] is None


def test_two_draws_are_told_as_one_and_taken_back_as_one(ada, bo):
    game = together([ada, bo], "dartmoor")
    while DRAW not in ada.legal(game)["commands"]:
        (ada, bo)[ada.game(game)["to_act"][0]].move(game)
    before = ada.game(game)["version"]
    ada.send(game, DRAW)
    ada.send(game, DRAW)
    [second] = bo.game(game, f"/story?after={before + 1}")["passages"]
    assert second["together"]["sentences"][0]["text"] == "Ada draws two cards from the deck."
    assert second["together"]["first"] == before + 1
    assert second["sentences"][0]["text"] == "Ada draws a card from the deck."
    [waiting] = bo.get("/v1/me/inbox")["games"]
    assert waiting["since"][-2:] == ["Ada draws two cards from the deck.", "Bo begins a turn."]
    offered = ada.game(game, "/legal?describe=true")["takebacks"]
    assert [(each["label"], each["to"]) for each in offered if each["usual"]] == [
        ("my whole last turn", before)
    ]


def test_a_log_and_a_mail_tell_a_whole_game_alike():
    log = read_log(finished("dartmoor").export())
    table, told = log.table(), story(log, 1)
    sentences = [each.text for passage in joined(told) for each in passage.sentences]
    assert sentences == tell_steps(table, reversed(list(table.steps())), 1, log.names(table))
    assert "Ada draws two cards from the deck." in sentences
    assert any("draws two cards" in line for line in story_lines(only(told, events=["card_drawn"])))


def test_parcels_that_are_disintegrated_one_by_one_are_told_in_one_sentence():
    gone = [ParcelDisintegrated(0, 8, 3), ParcelDisintegrated(0, 8, 3), ParcelDisintegrated(0, 10, 1)]
    told = registry.find("shamazantha").tell_together(gone, ["Ada"])
    assert told == "Ada disintegrates their kept 2 Solarenz (8) and Luzine (10) for 7 points."


def test_half_an_undone_turn_stays_apart():
    told = story(read_log(finished("dartmoor").export()))
    at = next(at for at, each in enumerate(told) if each.together and each.together.first == each.version - 1)
    first, second = told[at - 1 : at + 1]
    assert len(joined([first, second])) == 1 and joined([second]) == [second]
    assert len(joined([first, replace(second, undone=not first.undone)])) == 2


def test_permanent_effects_are_told_once_and_then_their_draws():
    rules = registry.find("dartmoor")
    species = list(rules.cards.species.values())[:2]
    one, other = (m.EffectTriggered(0, each.id, "permanent", "draw_on_play") for each in species)
    drawn = m.CardDrawn(0, None)
    assert rules.tidied([drawn, one, drawn, other, drawn]) == [drawn, one, other, drawn, drawn]
    assert rules.tell_together([one, other], ["Ada"]) == (
        f"The permanent effects of the {species[0].name} and the {species[1].name} let Ada draw two cards."
    )
