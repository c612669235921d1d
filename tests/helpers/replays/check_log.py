"""`python check_log.py FILE` checks a log's chain and deal by docs/log-format.md, with no other package."""

import hashlib
import json
import sys
from collections import Counter

TABLE_COMMANDS = """adjust_score answer_takeback call_off cancel carry_vacation create_game credit_downtime
    dismiss_dispute give_seat_back join leave offer_seat open_dispute open_seat pause remove_player
    replace_key replace_with_bot resign resume return_to_seat reveal_share rewind stand_in take_back
    take_vacation time_out unseat void_game withdraw_dispute"""
PUBLIC_EVENTS = """call_off_asked call_off_declined dispute_closed dispute_opened downtime_credited
    game_created game_ended game_paused game_resumed game_rewound game_started key_replaced pause_asked
    pause_declined player_forfeited player_joined player_left player_removed player_resigned player_returned
    player_unseated request_lapsed ruled score_adjusted seat_offer_declined seat_offered seat_opened
    seat_substituted seat_taken_over share_revealed shares_withheld table_expired takeback_answered
    takeback_asked taken_back turn_timed_out vacation_taken"""


def sha(*parts):
    return hashlib.sha256(":".join(str(part) for part in parts).encode()).hexdigest()


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def public_part(bare):
    kind, signed = bare["command"]["type"], {"signature": bare["signature"]} if "signature" in bare else {}
    public = {key: bare[key] for key in ("version", "time", "actor", "prev", "header") if key in bare}
    public["events"] = [event for event in bare["events"] if event["type"] in PUBLIC_EVENTS.split()]
    public["record_hash"] = sha(canonical(bare))
    if kind in TABLE_COMMANDS.split() and kind != "create_game":
        return public | signed | {"command": bare["command"]}
    opening = signed | {"command": bare["command"], "salt": sha("opening", bare["salt"])[:32]}
    return public | (signed if kind == "create_game" else {}) | {"command_hash": sha(canonical(opening))}


def words(key):
    return (int(sha(key, block)[at : at + 8], 16) for block in range(2**32) for at in range(0, 64, 8))


def below(stream, bound):
    return next(word for word in stream if word < 2**32 - 2**32 % bound) % bound


def shuffle(items, key):
    order, stream = sorted(items), words(key)
    for last in range(len(order) - 1, 0, -1):
        other = below(stream, last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def require(condition, version, what):
    return condition or sys.exit(f"version {version}: {what}")


def check_chain(records):
    for version, record in enumerate(records, 1):
        bare = {key: value for key, value in record.items() if key not in ("hash", "seal")}
        if version == 1 and record["header"]["format"] == 1 and record["hash"] != sha(canonical(bare)):
            for holder in (bare["command"], bare["events"][0]):
                holder["settings"].setdefault("visibility", "unlisted")
        previous = records[version - 2]["hash"] if version > 1 else "0" * 64
        require(record["version"] == version, version, "out of place")
        hashed = public_part(bare) if records[0]["header"]["format"] > 2 else bare
        require(record["hash"] == sha(canonical(hashed)), version, "wrong hash")
        require(record["prev"] == previous, version, "wrong link")
        require(("header" in record) == (version == 1), version, "header missing or out of place")
        require(("seal" in record) == (version == len(records)), version, "seal missing or out of place")
    require(records[0]["header"]["format"] in (1, 2, 3), 1, "unknown format")


def deal_key(seed, created, setup, chairs, version):
    if "fork" in setup or "seed" in setup:
        return setup["fork"]["deal_key"] if "fork" in setup else sha("fixed", setup["seed"])
    if not created["settings"].get("sealed_deal"):
        return sha("deal", seed, sha(created["entropy"]), *(sha(each.get("entropy", "")) for each in chairs))
    for kind, chair in zip(created["seats"], chairs, strict=True):
        kept = "share" in chair and sha("share", chair["share"]) == chair.get("share_commitment")
        excused = created["table_version"] > 2 and not {"share", "share_commitment"} & set(chair)
        require(not chair if kind.startswith("bot:") else kept or excused, version, "wrong or missing share")
    return sha("sealed", seed, *(sha(chair.get("share", chair.get("entropy", ""))) for chair in chairs))


def check_deal(records):
    seed, (created, *rest) = records[-1]["seal"]["seed"], records[0]["events"]
    setup, counts = next((event["setup"] for event in rest if event["type"] == "setup_recorded"), {}), [{}]
    require(created["commitment"] == sha("commit", seed), 1, "wrong commitment")
    require(set(setup) == set(created["fixed"]), 1, "set-up not announced")
    chairs = [created | {"entropy": ""} if kind == "player" else {} for kind in created["seats"]]
    for version, record in enumerate(records, 1):
        require(record["salt"] == sha("salt", seed, version)[:32], version, "wrong salt")
        counts.append(dict(counts[-1]))  # by version: the last number of each pile and die that stands
        for event in record["events"]:
            kind, number, name = event["type"], event.get("number", 0), event.get("pile", event.get("name"))
            if kind in ("player_joined", "player_left", "player_unseated", "share_revealed"):
                chairs[event["chair"]] = chairs[event["chair"]] | event if "share" in event else event
            elif kind in ("taken_back", "game_rewound"):
                counts[version] = dict(counts[event["to"]])
            elif kind == "game_started":
                key, dealt = deal_key(seed, created, setup, chairs, version), version
                due, mixed = list(range(len(chairs))), created["settings"].get("random_seating")
                due = shuffle(due, f"{key}:seating") if mixed else due
                require(event["seating"] == due, version, "wrong seating")
            elif kind in ("shuffled", "rolled"):
                in_turn = number == counts[version].get((kind, name), -1) + 1
                require(in_turn or (kind, number, version) == ("shuffled", 0, dealt), version, "wrong number")
                counts[version][kind, name], stream = number, words(f"{key}:roll:{name}:{number}")
                if kind == "rolled":
                    due = [below(stream, event["sides"]) + 1 for _ in event["values"]]
                else:
                    top = [] if number else setup.get("deal", {}).get(name, [])
                    rest = (Counter(event["order"]) - Counter(top)).elements()
                    due = top + shuffle(rest, f"{key}:{name}:{number}" if number else f"{key}:{name}")
                require(event.get("order", event.get("values")) == due, version, "wrong deal")


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:
        log = [json.loads(line) for line in file]
    check_chain(log)
    check_deal(log)
    print(f"chain and deal of {len(log)} records are sound")
