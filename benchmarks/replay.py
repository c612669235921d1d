"""How fast logs are verified and folded, in CPU time on one core.

python -m benchmarks.replay [--games N] [--memory]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from domain import registry
from domain.ruleset import AnyRuleset
from replays.arena.selfplay import selfplay
from replays.log.log import Log
from replays.log.reader import read_log
from replays.proof.verify import verify

ROUNDS = 5


def played(rules: AnyRuleset, games: int, seed: int = 0) -> list[Log]:
    counts = range(rules.min_players, rules.max_players + 1)
    return [selfplay(rules, ["random"] * counts[n % len(counts)], f"{seed}:{n}")[0] for n in range(games)]


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def verify_all(exports: Sequence[bytes]) -> None:
    for export in exports:
        if not verify(export).sound:
            raise SystemExit("A log that was just played is not sound.")


def hash_with_standard_library(exports: Sequence[bytes]) -> None:
    """The least that any checker must do: parse, canonicalise and hash each line."""
    encode = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode
    for export in exports:
        for line in export.splitlines():
            record = json.loads(line)
            del record["hash"]
            sha256(encode(record).encode()).hexdigest()


def one_round(exports: Sequence[bytes]) -> tuple[float, float, float]:
    verifying = cpu_seconds(lambda: verify_all(exports))
    hashing = cpu_seconds(lambda: hash_with_standard_library(exports))
    logs = [read_log(export) for export in exports]
    folding = cpu_seconds(lambda: sum(log.table().version for log in logs))
    events = sum(len(record.events) for log in logs for record in log.records)
    return sum(len(log.records) for log in logs) / verifying, verifying / hashing, events / folding


def speed_of(rules: AnyRuleset, games: int) -> tuple[float, float, float]:
    """The median of the rounds. Each round has games of its own."""
    rounds = [[log.export() for log in played(rules, games, seed)] for seed in range(ROUNDS)]
    # Playing has filled the rules' caches with these very games, so a fresh process is timed.
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        records, ratio, events = map(median, zip(*fresh.map(one_round, rounds), strict=True))
    return records, ratio, events


def speeds(games: int) -> None:
    print(f"{'':12} {'verified records/s':>19} {'x standard library':>19} {'folded events/s':>16}")
    for rules in registry.newest():
        records, ratio, events = speed_of(rules, games)
        print(f"{rules.name:12} {records:19,.0f} {ratio:19.2f} {events:16,.0f}")


def memory(logs: int, exports: Sequence[bytes]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(logs):
            file = Path(folder, f"{number}.jsonl")
            if number < len(exports):
                file.write_bytes(exports[number])
            else:
                file.hardlink_to(Path(folder, f"{number % len(exports)}.jsonl"))
        # A child starts out with its parent's peak, so a small process in between does the measuring.
        measure = (
            "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        )
        command = [sys.executable, "-c", measure, sys.executable, "-m", "app.cli", "verify", folder]
        peak = int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()[-1])
    mebibytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{logs:>6,} logs on {os.cpu_count()} cores: the largest process peaks at {mebibytes:.1f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12, help=f"for each ruleset, in each of {ROUNDS} rounds")
    parser.add_argument("--memory", action="store_true", help="verify folders of 100 and 10,000 logs instead")
    options = parser.parse_args()
    if not options.memory:
        return speeds(options.games)
    exports = [log.export() for rules in registry.newest() for log in played(rules, 33)]
    for logs in (100, 10_000):
        memory(logs, exports)
    return None


if __name__ == "__main__":
    main()
