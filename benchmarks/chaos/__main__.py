"""`make chaos`."""

import signal
import sys
import time

import click
from tqdm import tqdm

from benchmarks.chaos.run import run


@click.command()
@click.option("--faults", type=click.IntRange(1), default=200, show_default=True)
@click.option("--games", type=click.IntRange(1, 500), default=20, show_default=True, help="At once.")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--no-persistence", is_flag=True, help="Redis keeps no file, so the checks must fail.")
def main(faults: int, games: int, seed: int, no_persistence: bool) -> None:
    """Play over HTTP on a service of its own while killing its parts. Exits with 1 if anything was lost."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that its servers are stopped
    began = time.monotonic()
    with tqdm(
        total=faults, unit="fault", mininterval=1 if sys.stderr.isatty() else 60, leave=False
    ) as progress:
        outcome = run(faults, games, seed, not no_persistence, progress.update)
    print(f"{outcome.faults.total()} faults in {time.monotonic() - began:.0f} s:")
    for fault, count in outcome.faults.most_common():
        print(f"  {count:4} {fault}")
    retries = outcome.retries
    print(f"{len(outcome.games)} games, with {outcome.moves} acknowledged moves.")
    print("The logs hold", ", ".join(f"{count} {what}" for what, count in outcome.history.items()) + ".")
    print(f"Requests sent again: {retries['no reply']} after no reply, {retries['503']} after a 503.")
    if outcome.problems:
        print(f"FAILED, with {len(outcome.problems)} problems:", *outcome.problems[:10], sep="\n  ")
        sys.exit(1)
    print("Every game finished unprompted, and its log verifies against the receipts.")
    print("Every acknowledged move is in its log exactly once. The projections equal a rebuild.")
    print("No clock was charged for an outage, and no jump of the clock reached a log.")


main(prog_name="python -m benchmarks.chaos")
