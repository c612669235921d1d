"""Makes the weights of `expert` again, by self-play, and writes them to domain/GAME/bots/expert.json.

python -m benchmarks.fit [--share PART] [--out FOLDER] [GAME ...]

It starts from the hand-made estimates, never from the weights that are there, and uses one core.
"""

import argparse
import json
import re
from importlib import import_module
from pathlib import Path

GAMES = ("shamazantha", "renature", "dartmoor")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--share", type=float, default=1.0, help="play this part of the usual games")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "domain")
    options = parser.parse_args()
    if unknown := set(options.games) - set(GAMES):
        parser.error(f"there are no weights for {', '.join(sorted(unknown))}; choose {', '.join(GAMES)}")
    if not 0 < options.share <= 100:
        parser.error("--share must be above 0, and 100 at most")
    for game in options.games:
        file, weights = options.out / game / "bots" / "expert.json", {}
        file.parent.mkdir(parents=True, exist_ok=True)
        for table_size, fitted in import_module(f"benchmarks.fit.{game}").fit(options.share):
            weights[table_size] = fitted
            # Written as they come, so that a run that is cut short keeps what it has made.
            file.with_suffix(".part").write_text(_with_a_line_for_each_row(weights))
        file.with_suffix(".part").replace(file)
        print(f"Wrote {file}", flush=True)


def _with_a_line_for_each_row(weights: object) -> str:
    text = json.dumps(weights, indent=1)
    return re.sub(r"\[[-\d,\s]+\]", lambda row: "".join(row[0].split()), text) + "\n"


if __name__ == "__main__":
    main()
