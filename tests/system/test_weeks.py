"""A game by post, over weeks in which much goes wrong. Nobody moves unless a notice tells them to."""

import random
from contextlib import ExitStack
from itertools import groupby

import pytest

from replays.proof.verify import verify
from tests.helpers.by_post import DAY, HOUR, Hook, PostOffice, finish_turn, happened, records
from tests.helpers.client import together
from tests.helpers.games import BUILT_IN

ADA, BO, CY = range(3)
CLOCK = {"turn_seconds": 3 * DAY, "reminder_seconds": DAY, "on_timeout": "bot_seat"}


@pytest.fixture(scope="module")
def office():
    with PostOffice() as started:
        yield started
        assert not started.errors()


def hang_up(request):
    request.close_connection = True


def turns(log):
    """Each turn that a person made or let lapse: the seat, and the version of its first record."""

    def whose(record):
        late = [event["seat"] for event in record["events"] if event["type"] == "turn_timed_out"]
        return ("player", late[0]) if late else (record["actor"]["role"], record["actor"].get("seat"))

    runs = groupby((record for record in log if whose(record)[0] != "clock"), whose)
    return [(seat, next(run)["version"]) for (role, seat), run in runs if role == "player"]


def sit_out_an_outage(office, hook):
    """Bo's turn has come while his receiver is down. Then the service is away, until past his deadline."""

    def tries():
        return len(hook.log()[0]["tries"]) if hook.log()[0]["status"] == "pending" else 0

    office.until(tries, "a first try")
    for _ in range(3):
        before = tries()
        office.skip(4 * HOUR)
        office.until(lambda before=before: tries() > before, "another try")
    office.beats()
    office.kill()
    office.skip(4 * DAY)
    before = len(hook.tried)
    office.start()
    office.until(lambda: len(hook.tried) > before and hook.log()[0]["next_try_at"] > office.now(), "a try")
    office.settle()
    hook.answer = 204
    office.skip(8 * HOUR)


def vanish(office, hook):
    office.skip(2 * DAY + HOUR)
    office.until(lambda: hook.notices("deadline_near"), "the reminder")
    office.skip(DAY)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_game_ends_and_nobody_misses_a_turn(office, ruleset):
    people, chance = office.players("Ada", "Bo", "Cy"), random.Random(ruleset)
    with ExitStack() as stack:
        hooks = [stack.enter_context(Hook(person)) for person in people]
        game = together(people, ruleset, clock=CLOCK, seed=1)
        heeded, broken = [0, 0, 0], False

        def news():
            if all(hook.notices("game_over") for hook in hooks):
                return "over"
            if hooks[BO].answer is hang_up and people[BO].get("/v1/me/inbox")["games"]:
                return "outage"
            return [seat for seat, hook in enumerate(hooks) if len(hook.notices("your_turn")) > heeded[seat]]

        while (found := office.until(news, "a notice")) != "over":
            if found == "outage":
                sit_out_an_outage(office, hooks[BO])
                continue
            [seat] = found
            heeded[seat] += 1
            if (seat, heeded[seat]) == (CY, 3):
                vanish(office, hooks[CY])
                continue
            if (seat, heeded[seat]) == (BO, 5):
                hooks[BO].answer, broken = hang_up, True
            office.skip(12 * HOUR)
            finish_turn(people[seat], game, chance.choice)

        ada, ended = people[ADA], people[ADA].game(game)
        assert broken and len(hooks[BO].tried) >= len(hooks[BO].taken) + 5
        assert ended["ending"] == "played"
        assert ended["updated_at"] - ended["created_at"] > 14 * DAY * 1000
        assert [event["seat"] for event in happened(ada, game, "turn_timed_out")] == [CY]
        assert (
            sum(event["milliseconds"] for event in happened(ada, game, "downtime_credited")) >= 4 * DAY * 1000
        )
        assert verify(ada.game(game, "/export")).sound

        # One notice for each turn in the log: after the turn before it began, and before its own first move.
        played = turns(records(ada, game)[game["version"] :])
        told = sorted(
            (n["data"]["version"], seat) for seat in (ADA, BO, CY) for n in hooks[seat].notices("your_turn")
        )
        assert [seat for _, seat in told] == [seat for seat, _ in played]
        begun = [0, *(version for _, version in played)]
        assert all(begun[index] <= version < begun[index + 1] for index, (version, _) in enumerate(told))
