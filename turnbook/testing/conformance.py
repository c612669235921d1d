"""What every ruleset must do, as tests that pytest collects from a subclass."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import compress, count, islice
from math import prod
from typing import Any, ClassVar

import msgspec

from domain.bots import choose
from domain.encoding import Actions, Encoding
from domain.messages import CHANCE, EVERYTHING, Command, Event, RuleBroken, Seat, Shuffled, type_name
from domain.notation.reader import UnclearMove, read_moves, write_moves
from domain.notation.words import words_of
from domain.phrases import Phrase, english
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, Shuffle
from domain.table import messages as table
from replays.log.record import check_recordable
from turnbook.testing.games import Move, Snapshot, names_for, random_moves, seen
from turnbook.testing.leaks import (
    Audiences,
    Twins,
    audiences,
    compare,
    difference,
    encoding_of,
    other_result,
    shown,
    who,
)
from turnbook.testing.probes import probes

__tracebackhide__ = True
MOST_LEGAL = 2000


class Conformance:
    """Subclass it as `TestYourGame`, with `rules = YourGame()`. Every run plays the same games."""

    rules: ClassVar[AnyRuleset]
    secret_commands: ClassVar[tuple[type[Command], ...]] = ()
    """Commands whose fields no other side may learn when they are made, such as a card laid face down."""
    open_commands: ClassVar[tuple[type[Command], ...]] = ()
    """Commands that everyone may see although other seats are still deciding."""
    forgotten_events: ClassVar[tuple[type[Event], ...]] = ()
    """Events that show everyone something which the views do not keep, since it is to be remembered."""
    private_events: ClassVar[Audiences] = {}
    """Events that only some may see whole, such as `{Peeked: lambda state, event: [event.seat]}`."""
    effort: ClassVar[int] = 1
    """Multiplies the number of games."""

    def games(self, moves: int) -> Iterator[list[Move]]:
        """Random games of each player count in turn, until they have had this many moves in all."""
        rules, left = self.rules, moves * self.effort
        sizes = range(rules.min_players, rules.max_players + 1)
        for seed in count():
            if left <= 0 and seed >= len(sizes):
                return
            opening = Snapshot.opening(rules, sizes[seed % len(sizes)], seed)
            if not (game := list(random_moves(opening))):
                opening.fail("Nobody is to act after the deal.")
            left -= max(len(game), 10)
            yield game

    def samples(self, each: int) -> Iterator[tuple[Move, list[Command], Shuffle]]:
        """Some moves of each game, with commands to try in their place."""
        for game in self.games(300):
            chance, played = Shuffle(game[0].before.seed), [move.command for move in game]
            for move in _varied(game, chance)[:each]:
                yield move, probes(self.rules, move.command, played, chance), chance

    # Playing

    def test_every_player_count_ends_with_nothing_lost(self) -> None:
        for game in self.games(300):
            census = self.rules.census(game[0].before.state)
            for move in game:
                if (found := self.rules.census(move.after.state)) != census:
                    change = f"lost {dict(census - found)} and gained {dict(found - census)}"
                    move.before.fail(f"By `census`, {move.command} {change}. Mend `evolve` or `census`.")

    def test_legal_is_exactly_what_is_accepted(self) -> None:
        rules = self.rules
        for (position, seat, *_), tries, _ in self.samples(40):
            legal = position.legal(seat)
            if len(legal) >= MOST_LEGAL:
                position.fail(
                    f"`legal` lists {len(legal)} commands. Split the move into steps of under 2,000."
                )
            if len(set(legal)) < len(legal):
                position.fail(f"`legal` lists {max(legal, key=legal.count)} twice. List each command once.")
            for command in legal:
                if refusal := position.refusal(seat, command):
                    position.fail(f"`legal` lists {command}, but `decide` refuses it: {refusal}")
            results = [rules.decide(position.state, seat, command) for command in legal]
            for command in tries:
                if refusal := position.refusal(seat, command):
                    if not (refusal.code and refusal.sentence.endswith((".", "?"))):
                        position.fail(
                            f"The refusal of {command} needs a code and a sentence with a full stop."
                        )
                elif rules.decide(position.state, seat, command) not in results:
                    position.fail(
                        f"`decide` accepts {command}, but `legal` misses it. List it, or refuse it."
                    )

    def test_a_move_stays_legal_when_another_seat_moves_first(self) -> None:
        for (before, seat, command, after), _, _ in self.samples(40):
            if list(before.acting) != sorted(set(before.acting)):
                before.fail(f"`acting` gives {before.acting}. Give each seat once, from the lowest.")
            for other in set(before.acting) & set(after.acting) - {seat}:
                lost = [each for each in before.legal(other) if after.refusal(other, each)]
                if lost and not isinstance(command, self.open_commands):
                    before.fail(
                        f"Seat {other} may no longer send {lost[0]} once seat {seat} has sent {command}. "
                        "Seats that decide at once must not hinder each other: settle a clash after the last."
                    )

    def test_no_method_changes_its_input_or_answers_differently_the_second_time(self) -> None:
        rules = self.rules
        for players in {rules.min_players, rules.max_players}:
            start = Snapshot.opening(rules, players, 0)
            if start.events != Snapshot.opening(rules, players, 0).events:
                start.fail("One seed gave two different deals. Take all chance from the dealer.")
            state = rules.empty(players)
            for event in start.events:
                state = _pure(start, state, rules.evolve, event)
            for position, seat, command, after in islice(random_moves(start), 150 * self.effort):
                # This state was folded apart from the game's own, which may be spoilt by now.
                _pure(position, state, rules.view, seat)
                _pure(position, state, rules.score, seat)
                _pure(position, state, rules.legal, seat)
                _pure(position, state, rules.decide, seat, command)
                for event in after.events:
                    state = _pure(position, state, rules.evolve, event)

    def test_folding_the_recorded_events_gives_the_live_state(self) -> None:
        rules = self.rules
        for game in self.games(300):
            end = game[-1].after
            for move in game:
                _check_sendable(move.before, move.command, rules.commands, "commands")
            recorded = [
                _check_sendable(end, event, (*CHANCE, *rules.events), "events") for event in end.history
            ]
            for position in (*[move.before for move in game[::17]], end):
                if rules.fold(rules.empty(end.players), recorded[: len(position.history)]) != position.state:
                    position.fail(
                        "Folding the recorded events gives another state than play did. `evolve` must build "
                        "a new state from its two arguments alone, and change neither."
                    )

    def test_the_deal_shuffles_the_piles_that_it_names(self) -> None:
        rules = self.rules
        start = Snapshot.opening(rules, rules.min_players, 0)
        shuffled = [event.pile for event in rules.deal(start.players, Dealer("0")) if type(event) is Shuffled]
        if shuffled != list(rules.piles):
            start.fail(
                f"`deal` returns shuffles of {shuffled}, but `piles` is {rules.piles}. Make them agree."
            )

    def test_no_command_or_event_has_the_name_of_one_of_the_tables(self) -> None:
        commands = _names(self.rules.commands) & _names(table.COMMANDS)
        if taken := commands | _names(self.rules.events) & _names((*table.EVENTS, *CHANCE)):
            raise AssertionError(f"The table uses the name {min(taken)!r} itself. Rename your class.")

    # Secrets

    def test_games_that_differ_only_in_a_shuffle_or_a_roll_look_the_same(self) -> None:
        for game in self.games(400):
            start = game[0].before
            chance = Shuffle(start.seed)
            twins = Twins(game, self.forgotten_events, self.private_events, chance)
            steps: list[tuple[Snapshot, Callable[..., Snapshot]]] = [
                (start, partial(Snapshot.opening, self.rules, start.players, start.seed)),
                *((move.after, partial(move.before.after, move.seat, move.command)) for move in game),
            ]
            results = [
                (e, make) for position, make in steps for e in position.events if isinstance(e, CHANCE)
            ]
            for event, make in chance.shuffled(results * 6)[:12]:
                if twins.compared < 200 and (changed := other_result(event, chance)):
                    twins.follow(make, partial(make, changed[0]), changed[1])

    def test_games_that_differ_only_in_a_secret_move_look_the_same(self) -> None:
        for game in self.games(300):
            chance = Shuffle(game[0].before.seed)
            twins = Twins(game, self.forgotten_events, self.private_events, chance)
            for move in _varied(game, chance)[:25]:
                before, seat, command, _ = move
                others = [other for other in chance.shuffled(before.legal(seat)) if other != command]
                kin = [other for other in others if type(other) is type(command)]
                for other in dict.fromkeys(kin[:1] + others[:1]):
                    self._check_kept_secret(move, other)
                    secret = f"whether seat {seat} sent {command} or {other}"
                    begin, begin_twin = (partial(before.after, seat, each) for each in (command, other))
                    twins.follow(begin, begin_twin, secret, knows=seat, most=20)

    def test_a_private_event_is_whole_only_for_those_who_may_see_it(self) -> None:
        for end in (game[-1].after for game in (self.games(300) if self.private_events else ())):
            for index, audience in audiences(end, self.private_events):
                event = end.history[index]
                for viewer in end.viewers:
                    if viewer not in audience and self.rules.redact(event, viewer) == event:
                        end.fail(
                            f"`redact` shows {who(viewer)} all of {event}, which the test's `private_events` "
                            "keeps from them. Take the secret out of the event in `redact`."
                        )

    def _check_kept_secret(self, move: Move, other: Command) -> None:
        (before, seat, command, after), rules = move, self.rules
        twin = before.after(seat, other)
        if type(other) is type(command) and isinstance(command, self.secret_commands):
            why, way_out = "is among the test's `secret_commands`", ""
        elif set(before.acting) & set(after.acting) & set(twin.acting) - {seat}:
            if isinstance(command, self.open_commands) or isinstance(other, self.open_commands):
                return
            why = "was sent while other seats were still deciding"
            way_out = " If it is meant to be seen, list it in the test's `open_commands`."
        else:
            return
        teams = dict(enumerate(rules.teams(before.players) or range(before.players)))
        for viewer in (viewer for viewer in before.viewers if teams.get(viewer) != teams[seat]):
            here, there = seen(rules, after.events, viewer), seen(rules, twin.events, viewer)
            if here != there:
                before.fail(
                    f"`redact` leaks a secret move to {who(viewer)}. Seat {seat}'s {command} {why}, yet "
                    f"beside a game with {other}, {shown(here, there)} Take the secret out of the event in "
                    f"`redact`.{way_out}"
                )

    # Bots

    def test_a_guess_looks_the_same_to_the_guesser_and_can_be_played_out(self) -> None:
        rules = self.rules
        for number, ((position, seat, *_), tries, chance) in enumerate(self.samples(20 * rules.can_guess)):
            view = rules.view(position.state, seat)
            state = rules.guess(view, chance)
            twin = Snapshot(
                rules, position.players, position.seed, state, [], position.history, position.moves
            )
            if (again := rules.view(state, seat)) != view:
                position.fail(
                    f"`guess` must agree with the view that it is given: {difference(view, again)}."
                )
            if rules.census(state) != rules.census(position.state) or twin.acting != position.acting:
                position.fail(
                    "`guess` must give a whole state, with every component and the same seats to act."
                )
            compare(position, twin, seat, "what `guess` made up", tries, scores=False)
            if number % 20 == 0:
                list(random_moves(twin))

    def test_the_built_in_bots_choose_legal_moves(self) -> None:
        rules = self.rules
        for (position, seat, *_), _, _ in self.samples(3):
            view, legal = rules.view(position.state, seat), position.legal(seat)
            for bot in ("greedy", "strong"):
                if position.refusal(seat, command := choose(bot, rules, view, seat, legal, "seed", 4)):
                    position.fail(f"The bot {bot} chose the illegal {command}. Mend `guess` or `tactics`.")

    def test_an_encodings_actions_spell_exactly_the_legal_commands(self) -> None:
        for (position, seat, *_), _, _ in self.samples(40):
            if not (encoding := encoding_of(self.rules, position.players)):
                return
            spelt, legal = set(_spelt(encoding, position, seat, ())), set(position.legal(seat))
            if odd := spelt ^ legal:
                command = min(odd, key=repr)
                verb = "miss the legal" if command in legal else "allow the illegal"
                position.fail(f"`Encoding.mask` and `Encoding.command` {verb} {command}.")

    # The outcome

    def test_score_lines_add_up_and_name_pieces_that_were_placed(self) -> None:
        rules = self.rules
        for game in self.games(100):
            end = game[-1].after
            state, placed = rules.empty(end.players), set[str]()
            for event in end.history:
                placed.update(rules.placed(state, event))
                state = rules.evolve(state, event)
            for position in (*[move.before for move in game[::17]], end):
                for viewer in (EVERYTHING, *end.viewers):
                    lines = rules.score(position.state, viewer)
                    sums = [sum(line.points for line in own) for own in lines]
                    if len(sums) != end.players or sums != rules.totals(position.state, viewer):
                        position.fail(
                            "`score` must give a list of lines for each seat, adding up to `totals`."
                        )
                    for line in (line for own in lines for line in own):
                        if not (line.source and line.text and line.rule and type(line.points) is int):
                            position.fail(f"{line} needs whole points, a source, a text and a rule.")
                        if unknown := set(line.pieces) - placed:
                            position.fail(
                                f"{line} names the piece {min(unknown)!r}, which `placed` never gave."
                            )

    def test_the_terms_of_a_score_line_add_up_to_its_points(self) -> None:
        for game in self.games(100):
            end = game[-1].after
            worked = self.rules.worked_score(end.state, EVERYTHING, list(map(str, range(end.players))))
            if [sum(line.points for line in own) for own in worked] != self.rules.totals(
                end.state, EVERYTHING
            ):
                end.fail("The lines of `worked_score` must add up to `totals`.")
            for line in (line for own in worked for line in own if line.terms):
                if sum(prod(term.factors) for term in line.terms) != line.points:
                    end.fail(f"The terms of {line} must add up to its points.")

    def test_the_outcome_names_real_seats_and_whole_teams(self) -> None:
        rules = self.rules
        for end in (game[-1].after for game in self.games(100)):
            seats, teams, winners = range(end.players), rules.teams(end.players), rules.winners(end.state)
            if teams is not None and len(teams) != end.players:
                end.fail(
                    f"`teams` gives {teams}. Give a number for each of the {end.players} seats, or None."
                )
            if not set(winners or ()) <= set(seats):
                end.fail(f"`winners` gives {winners}. Give seats from 0 to {end.players - 1}.")
            if (
                teams
                and winners
                and set(winners) != {s for s in seats if teams[s] in {teams[w] for w in winners}}
            ):
                end.fail(f"`winners` gives {winners}, which is part of a team. Name all of its seats.")
            for features in (list(rules.features(end.state, seat)) for seat in seats):
                if len(set(features)) < len(features) or not all(
                    re.fullmatch(r"\w+:.+", f) for f in features
                ):
                    end.fail(f"`features` gives {features}. Give each once, as `kind:name`.")

    # Words

    def test_everything_can_be_told_drawn_and_sent(self) -> None:
        rules = self.rules
        for game in self.games(100):
            end = game[-1].after
            names = names_for(end.players)
            _as_json(end, rules.components(), "`components`")
            for position, seat, command, _ in game:
                if not rules.describe(rules.view(position.state, seat), command):
                    position.fail(f"`describe` has no words for {command}.")
            for position in (*[move.before for move in game[::17]], end):
                for view in (rules.view(position.state, viewer) for viewer in (EVERYTHING, *end.viewers)):
                    _check_sendable(position, view, (rules.view_type,), "view_type")
                    if not rules.draw(view, names):
                        position.fail("`draw` gives no text.")
            whole = [event for event in end.history if not isinstance(event, CHANCE)]
            redacted = [event for viewer in end.viewers[-2:] for event in seen(rules, whole, viewer)]
            for event in (*whole, *redacted):
                _check_sendable(end, event, rules.events, "events")
                if not (sentence := rules.tell(event, names) or "").endswith((".", "!")):
                    end.fail(f"`tell` must give a whole sentence for {event}, not {sentence!r}.")

    def test_every_legal_move_goes_to_text_and_back(self) -> None:
        rules = self.rules
        for (position, seat, command, _), _, chance in self.samples(20):
            view, legal = rules.view(position.state, seat), position.legal(seat)
            texts = write_moves(rules, view, seat, legal)
            for move, text in zip(legal, texts, strict=True):
                if (
                    not (text.isascii() and text.isprintable() and words_of(text))
                    or ";" in text
                    or text != text.strip()
                ):
                    position.fail(
                        f"`notation` writes {move} as {text!r}. Write one line of ASCII, with no `;`."
                    )
            if len(set(texts)) < len(texts):
                position.fail(
                    f"`notation` writes two moves as {max(texts, key=texts.count)!r}. Tell them apart."
                )
            # A legal move's exact text always reads back. Typed loosely, it must not be another move.
            for move in (command, *chance.shuffled(legal)[:3]):
                typed = f"{texts[legal.index(move)]} ."
                with suppress(UnclearMove):
                    if (back := read_moves(rules, view, seat, legal, typed)) != [move]:
                        position.fail(
                            f"`notation` reads {typed!r} as {back[0]}, not {move}. Mend `meanings`."
                        )


def _names(kinds: Iterable[Any]) -> set[str]:
    return {type_name(kind) for kind in kinds}


def _varied(game: list[Move], chance: Shuffle) -> list[Move]:
    """The moves in a random order in which each type of command comes early, however rare it is."""
    by_type: dict[type, list[Move]] = {}
    for move in chance.shuffled(game):
        by_type.setdefault(type(move.command), []).append(move)
    ranked = [(rank, move) for moves in by_type.values() for rank, move in enumerate(moves)]
    return [move for _, move in sorted(ranked, key=lambda pair: pair[0])]


def _pure(position: Snapshot, state: Any, method: Callable[..., Any], *arguments: object) -> Any:
    name, before = method.__name__, repr((state, arguments))
    answer = method(state, *arguments)
    if repr((state, arguments)) != before:
        position.fail(
            f"`{name}` changed the state that it was given, with {arguments[-1]}. Takebacks and bots go on "
            "using old states: hold tuples in it, and make a new one with `replace`."
        )
    again = method(state, *arguments)
    if (list(answer) != list(again)) if name == "legal" else (answer != again):
        position.fail(
            f"`{name}` gave two answers to the same question, with {arguments[-1]}. Use only the arguments: "
            "no `random`, clock or memory on the ruleset. Chance comes from the dealer."
        )
    return answer


def _as_json(position: Snapshot, value: object, what: str) -> bytes:
    def refuse(found: object) -> str:
        if isinstance(found, Phrase):
            position.fail(
                f"{what} holds the phrase {found!r}, but data is the same in every language. "
                "Keep an id there, and make the phrase in `tell`, `describe` or `worded`."
            )
        return english(found)

    try:
        check_recordable(msgspec.to_builtins(value, enc_hook=refuse), what)
    except (RuleBroken, TypeError) as fault:
        position.fail(f"{what} cannot be written to a log: {fault}")
    return msgspec.json.encode(value)


def _check_sendable(position: Snapshot, value: Any, kinds: tuple[type, ...], listed_in: str) -> Any:
    """The value as it comes back from JSON."""
    name = type(value).__name__
    if type(value) not in kinds:
        position.fail(f"{name} is missing from the ruleset's `{listed_in}`.")
    try:
        back = msgspec.json.decode(_as_json(position, value, name), type=type(value))
    except msgspec.ValidationError as fault:
        position.fail(f"{value} does not fit the types of its own fields: {fault}.")
    if back != value:
        position.fail(f"{value} comes back from JSON as {back}. Give each field the type that it declares.")
    return back


def _spelt(encoding: Encoding[object], position: Snapshot, seat: Seat, begun: Actions) -> Iterator[Command]:
    mask, size = (
        encoding.mask(position.state, seat, begun),
        len(encoding.observe(position.state, seat, begun)),
    )
    if size != encoding.size:
        position.fail(f"`Encoding.observe` gives {size} numbers, but `size` is {encoding.size}.")
    if len(mask) != encoding.actions or set(mask) - {0} != {1}:
        position.fail(f"`Encoding.mask` must give {encoding.actions} bytes of 0 or 1, and open an action.")
    for action in compress(count(), mask):
        chosen = (*begun, action)
        command = encoding.command(position.state, seat, chosen)
        yield from _spelt(encoding, position, seat, chosen) if command is None else (command,)
