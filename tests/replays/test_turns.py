"""A list of commands must tell nothing about cards that are still hidden."""

import pytest
from msgspec.structs import replace

from domain.messages import RuleBroken
from domain.shuffle import Shuffle
from domain.table.messages import HOST, Actor, CreateGame, Join
from domain.table.setup import Settings, Setup
from replays.log.chain import new_chain
from replays.log.turns import play_turn
from tests.helpers.games import BUILT_IN, built_in


def positions(rules, seed):
    chain, chance = new_chain("g", rules, str(seed), False), Shuffle(seed)
    _, chain = chain.play(HOST, CreateGame(("me", "open"), Settings(), Setup()), 0)
    _, chain = chain.play(Actor("player", 1), Join(), 0)
    while (seat := chain.table.to_act) is not None:
        yield chain, seat
        _, chain = chain.play(Actor("player", seat), chance.choice(rules.legal(chain.table.game, seat)), 0)


def outcome(chain, seat, commands):
    try:
        play_turn(chain, Actor("player", seat), commands, 0)
    except RuleBroken as refusal:
        return str(refusal)
    return "played"


@pytest.mark.parametrize("rules", built_in(), ids=BUILT_IN)
def test_a_list_is_refused_alike_whatever_is_hidden(rules):
    chance, seen = Shuffle("lists"), set()
    for chain, seat in (position for seed in range(3) for position in positions(rules, seed)):
        # Steps that are legal one after another in the true game, and sometimes one too many.
        commands, ahead = [], chain
        while ahead.table.to_act == seat and len(commands) < 3:
            commands.append(chance.choice(rules.legal(ahead.table.game, seat)))
            _, ahead = ahead.play(Actor("player", seat), commands[-1], 0)
        commands += commands[: chance.below(2)]
        view = rules.view(chain.table.game, seat)
        worlds = [
            replace(chain, table=replace(chain.table, game=rules.guess(view, chance))) for _ in range(3)
        ]

        outcomes = {outcome(world, seat, commands) for world in (chain, *worlds)}
        assert len(outcomes) == 1, (commands, outcomes)
        seen.add(outcomes == {"played"})
    assert seen == {True, False}
