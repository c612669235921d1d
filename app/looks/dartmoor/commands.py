"""`turnbook score dartmoor`: scores a game that was played at a real table."""

import json
from collections.abc import Iterator, Sequence

import click

from domain.dartmoor.cards import STANDARD
from domain.dartmoor.score import score as score_forests
from domain.dartmoor.typed import read_table
from domain.messages import RuleBroken
from domain.ruleset import ScoreLine, Scores
from domain.words import counted, listed
from replays.log.files import Unreadable
from replays.log.strict_json import read_json


class _BadInput(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the totals under `totals`.")
def score(file: str, as_json: bool) -> None:
    """Score the forests of a real table.

    FILE, or - for standard input, is JSON with a forest for each player:

    \b
      {"forests": [{"name": "Ann", "cave": 4, "cave_cards": 2, "hosts": [
        {"species": "Sessile Oak", "slots": {"left": [{"species": "Roe Deer", "symbol": "ash"}]}}]}]}

    Exits with 2 if the file is unreadable or a forest is impossible.
    """
    try:
        forests = read_table(STANDARD, read_json(file))
    except (Unreadable, RuleBroken) as fault:
        source = "Standard input" if file == "-" else click.format_filename(file)
        raise _BadInput(f"{source}: {fault}") from None
    names = [forest.name for forest in forests]
    scores = score_forests(STANDARD, [forest.holding for forest in forests])
    click.echo(_as_json(names, scores) if as_json else "\n".join(_as_text(names, scores)))


def _total(lines: Sequence[ScoreLine]) -> int:
    return sum(line.points for line in lines)


def _winners(scores: Scores) -> list[int]:
    best = max(map(_total, scores))
    return [index for index, lines in enumerate(scores) if _total(lines) == best]


def _as_json(names: Sequence[str], scores: Scores) -> str:
    forests = [
        {
            "name": name,
            "total": _total(lines),
            "points": {"cave": 0} | {line.source: line.points for line in lines},
            "lines": [
                {key: getattr(line, key) for key in ("points", "source", "text", "rule")} for line in lines
            ],
        }
        for name, lines in zip(names, scores, strict=True)
    ]
    return json.dumps({"totals": list(map(_total, scores)), "winners": _winners(scores), "forests": forests})


def _as_text(names: Sequence[str], scores: Scores) -> Iterator[str]:
    for index, (name, lines) in enumerate(zip(names, scores, strict=True)):
        if index:
            yield ""
        yield f"{name}: {counted(_total(lines), 'point')}"
        for line in sorted(lines, key=lambda line: -line.points):
            yield f"{line.points:>6}  {line.text}"
            yield click.style(f"{'':10}{line.rule}", dim=True)
    if len(scores) > 1:
        winners = [names[index] for index in _winners(scores)]
        wins = "wins" if len(winners) == 1 else "share the win"
        yield f"\n{listed(winners)} {wins} with {counted(max(map(_total, scores)), 'point')}."
