"""Checks a log's chain and deal by docs/log-format.md, with nothing but the standard library.

python check_log.py FILE
"""

import hashlib
import itertools
import json
import sys


def sha(*parts):
    return hashlib.sha256(":".join(str(part) for part in parts).encode()).hexdigest()


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def words(key):
    for block in itertools.count():
        digest = sha(key, block)
        yield from (int(digest[start : start + 8], 16) for start in range(0, 64, 8))


def below(stream, bound):
    return next(word for word in stream if word < 2**32 - 2**32 % bound) % bound


def shuffle(items, key):
    order, stream = sorted(items), words(key)
    for last in range(len(order) - 1, 0, -1):
        other = below(stream, last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def require(condition, version, what):
    if not condition:
        sys.exit(f"version {version}: {what}")


def check_chain(records):
    previous = "0" * 64
    for version, record in enumerate(records, 1):
        bare = {key: value for key, value in record.items() if key not in ("hash", "seal")}
        if version == 1 and record["header"]["format"] == 1 and record["hash"] != sha(canonical(bare)):
            for holder in (bare["command"], bare["events"][0]):
                holder["settings"].setdefault("visibility", "unlisted")
        require(record["version"] == version, version, "out of place")
        require(record["hash"] == sha(canonical(bare)), version, "wrong hash")
        require(record["prev"] == previous, version, "wrong link")
        require(("header" in record) == (version == 1), version, "header missing or out of place")
        require(("seal" in record) == (version == len(records)), version, "seal missing or out of place")
        previous = record["hash"]
    require(records[0]["header"]["format"] == 1, 1, "unknown format")


def deal_key(seed, created, setup, entropies):
    if "fork" in setup:
        return setup["fork"]["deal_key"]
    if "seed" in setup:
        return sha("fixed", setup["seed"])
    return sha("deal", seed, sha(created["entropy"]), *map(sha, entropies))


def check_deal(records):
    seed, created, setup = records[-1]["seal"]["seed"], records[0]["events"][0], {}
    require(created["commitment"] == sha("commit", seed), 1, "wrong commitment")
    entropies = [""] * len(created["seats"])
    for version, record in enumerate(records, 1):
        require(record["salt"] == sha("salt", seed, version)[:32], version, "wrong salt")
        for event in record["events"]:
            if event["type"] == "setup_recorded":
                require(created["fixed"] and version == 1, version, "set-up not announced")
                setup = event["setup"]
                require(set(setup) == set(created["fixed"]), version, "set-up not announced")
            elif event["type"] in ("player_joined", "player_left"):
                entropies[event["chair"]] = event.get("entropy", "")
            elif event["type"] == "game_started":
                key, seating = deal_key(seed, created, setup, entropies), list(range(len(entropies)))
                if created["settings"].get("random_seating"):
                    seating = shuffle(seating, f"{key}:seating")
                require(event["seating"] == seating, version, "wrong seating")
            elif event["type"] == "shuffled":
                fixed = setup.get("deal", {}).get(event["pile"])
                due = fixed or shuffle(event["order"], f"{key}:{event['pile']}")
                require(event["order"] == due, version, "wrong deal")


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:
        log = [json.loads(line) for line in file]
    check_chain(log)
    check_deal(log)
    print(f"chain and deal of {len(log)} records are sound")
