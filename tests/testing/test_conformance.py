import re
from functools import partial

import pytest

from tests.helpers.testing import broken
from tests.helpers.testing.complaints import complaints
from tests.helpers.tiny.nim import Nim
from tests.helpers.tiny.twelve import Twelve
from turnbook.game import Notation
from turnbook.testing import Conformance


class TestAGameWithNoChanceAndNoSecret(Conformance):
    rules = Nim()


class TestASoloGameThatCanBeLost(Conformance):
    rules = Twelve()


class TestAGameWithASecretMove(Conformance):
    rules = broken.Shells()
    secret_commands = (broken.Hide,)


class TestAGameWithAPeek(Conformance):
    rules = broken.ShellsWithAPeek()
    private_events = rules.private_events


@pytest.mark.parametrize("game", broken.BROKEN)
def test_a_broken_game_is_caught_with_advice_and_a_game_to_look_at(game):
    said = []
    declared = {
        name: getattr(game, name) for name in ("secret_commands", "private_events") if hasattr(game, name)
    }
    for complaint in complaints(game(), **declared):
        said.append(complaint)
        if re.search(game.caught, complaint):
            assert re.search(r"moves? into random_game\(rules, players=\d, seed=\d+\)", complaint)
            return
    pytest.fail("\n\n".join(said) or "The game passes.")


def test_a_game_may_say_that_its_moves_at_once_are_open():
    rules = broken.EverythingShowsTheBid().with_variant({"cards": 3})
    assert list(complaints(rules, open_commands=rules.commands)) == []


def test_a_game_may_say_that_players_must_remember_an_event():
    assert list(complaints(broken.EventShowsTheMove(), forgotten_events=(broken.Hidden,))) == []


def test_a_private_event_is_checked_although_it_is_listed_as_forgotten():
    rules = broken.PeekIsHintedToSpectators()
    assert list(complaints(rules, forgotten_events=(broken.Peeked,), private_events=rules.private_events))


def test_a_notation_that_confuses_two_moves_is_caught():
    class Mute(Notation):
        def write(self, command):
            return "take"

    class Deaf(Notation):
        def meanings(self, words, legal):
            return legal[:1]

    for kind, advice in ((Mute, "Tell them apart"), (Deaf, "Mend `meanings`")):

        class Suite(Conformance):
            rules = Nim()
            rules.notation = partial(kind, rules.commands)

        with pytest.raises(AssertionError, match=advice):
            Suite().test_every_legal_move_goes_to_text_and_back()
