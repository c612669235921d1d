"""Files that do not belong together accuse nobody, and hide no real fault."""

import io
import json
import zipfile

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from app.cli import main
from domain.table import messages as m
from domain.table.setup import Settings
from replays.log.record import canonical
from replays.log.signing import Signer
from replays.proof.evidence import Evidence, Shown, from_receipts
from replays.proof.league import Pairing, Round, outcome_of, standings
from replays.proof.league_archive import Listed, Manifest, packed
from replays.proof.verify import verify
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import SERVER, STRANGER, Match, forged, parsed, short
from turnbook import replay

ROTATED = Signer("33" * 32, [SERVER.hand_over(Signer("33" * 32).public_key)])
LOG, END = short().export(), short().table.version
DISPUTED = Match().play(5).send(0, m.Resign()).send(0, m.ReplaceKey(STRANGER.public_key))
DISPUTED.send(0, m.OpenDispute(2, "No."))


def kept(match, signer=SERVER, **more):
    shown = [
        Shown(each.version, each.hash, receipt=match.receipt(each.version, signer)) for each in match.records
    ]
    return Evidence(match.chain.header.game, shown=shown, **more)


NEWER = kept(DISPUTED, keys=[STRANGER.public_key])
MISFITS = {
    "newer": (NEWER, None, f"goes on to version {END + 2}"),
    "one newer receipt": (
        Evidence("g1", receipts=[DISPUTED.receipt(END + 1)]),
        None,
        "Download the log again",
    ),
    "another game": (kept(Match(game="g2")), None, "is for game g2"),
    "a later key": (kept(short(), ROTATED), SERVER.public_key, "a change of the server's key"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, content):
    with open(name, "wb") as file:
        file.write(content if isinstance(content, bytes) else canonical(content))
    return name


def run(*arguments, status=0):
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == status, done.output
    assert status == 1 or "not sound" not in done.output.lower().replace("0 not sound", "")
    return done.output


@pytest.mark.parametrize(("evidence", "key", "cause"), MISFITS.values(), ids=MISFITS)
def test_every_checker_says_what_does_not_fit(evidence, key, cause):
    log, options = saved("log.jsonl", LOG), ["--receipt", saved("kept", evidence)]
    options += ["--public-key", key] if key else []
    with pytest.raises(replay.Mismatch, match=cause) as raised:
        replay.load(log).verify("kept", key)
    said = str(raised.value)
    assert in_javascript(LOG, canonical(evidence), pinned=key) == said
    assert said in run("verify", log, *options, status=2) and said in run("report", log, *options, status=2)
    assert json.loads(run("verify", log, "--json", *options, status=2))["unreadable"] == said
    assert said in (among := run("verify", ".", *options, status=2)) or "no log for game g2" in among


@pytest.mark.parametrize(("evidence", "key", "cause"), MISFITS.values(), ids=MISFITS)
def test_a_misfit_hides_no_fault_and_excuses_no_server(evidence, key, cause):
    records, true = parsed(LOG), short().receipt(4)
    records[3]["time"] += 1
    found = verify(forged(records), public_key=key, evidence=[*[evidence], *from_receipts([true])])
    script = in_javascript(forged(records), canonical(evidence), canonical(true), pinned=key)
    assert found.first_bad_version == script["first_bad_version"] == 4
    assert not verify(LOG, public_key=key, evidence=[evidence], fresh=True).sound
    assert not in_javascript(LOG, canonical(evidence), pinned=key, fresh=True)["sound"]


def test_the_newer_log_passes_and_so_does_a_file_of_many_games():
    assert verify(DISPUTED.export(), evidence=[NEWER]).sound
    assert replay.load(LOG).verify(saved("all", [kept(Match(game="g2")), kept(short())])).sound


def test_a_log_that_is_really_cut_short_fails():
    records = parsed(DISPUTED.export())
    records[4]["seal"] = records[END - 1]["seal"] = records[-1]["seal"]
    resealed, moved = forged(records[:5]), b"\n".join([*LOG.splitlines()[:-1], canonical(records[END - 1])])
    for log in (resealed, moved, b"\n".join(DISPUTED.export().splitlines()[:END])):
        assert not verify(log, evidence=[NEWER]).sound
        assert not in_javascript(log, canonical(NEWER))["sound"]


def test_a_forged_receipt_from_after_the_end_is_still_called_forged():
    false = replace(short().receipt(END), version=END + 1)
    assert "not genuine" in verify(LOG, evidence=from_receipts([false])).sentence
    assert "not genuine" in in_javascript(LOG, canonical(false))["signatures"]["sentence"]


def archive(signer=SERVER, over=True, sealer=None):
    rounds = (Round((Pairing("g1", (0, 1)),), ()),)
    table = standings([False, False], rounds, {"g1": outcome_of(short().table) if over else None}, 1)
    hashes, players = {"g1": short().chain.hash} if over else {}, (Listed("Ada", False), Listed("Bo", False))
    manifest = Manifest("l1", "Cup", "shamazantha", Settings(), players, rounds, 1, hashes, tuple(table))
    return packed(manifest, dict.fromkeys(hashes, short().export(sealer or signer)), signer)


def rezipped(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return buffer.getvalue()


def test_an_archive_outlasts_a_rotation_of_the_key():
    old, new = ("--public-key", SERVER.public_key), ("--public-key", ROTATED.public_key)
    of_1_1_0 = rezipped(archive(ROTATED), lambda name, data: (name.replace("handovers", "other"), data))
    for data in (archive(ROTATED), archive(ROTATED, over=False), of_1_1_0):
        for pin in (old, new):
            run("verify", saved("new.zip", data), *pin, "--receipt", saved("kept", kept(short())))
        run("verify", "new.zip", "--public-key", STRANGER.public_key, status=1)
    both = saved("kept", [kept(short()), kept(short(), ROTATED)])
    run("verify", saved("old.zip", archive()), "--receipt", both)
    assert "download it again" in run("verify", "old.zip", *new, status=1)


def test_an_archive_by_another_key_fails():
    claim = replace(SERVER.hand_over(STRANGER.public_key), signature="00" * 64)
    false = archive(Signer("22" * 32, [claim]), over=False)
    run("verify", saved("cup.zip", false), "--public-key", SERVER.public_key, status=1)
    run("verify", saved("cup.zip", archive(STRANGER)), "--receipt", saved("kept", kept(short())), status=1)
    assert "not sealed by the key" in run("verify", saved("cup.zip", archive(sealer=STRANGER)), status=1)


def test_an_archive_is_checked_alike_unpacked_or_zipped_again_on_windows(tmp_path):
    def on_windows(name, data):
        return f"cup/{name}".replace("/", "\\"), b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")

    data = archive(ROTATED)
    said = run("verify", saved("cup.zip", data)).partition(": ")[2]
    zipfile.ZipFile("cup.zip").extractall("out/cup")
    for source in (saved("again.zip", rezipped(data, on_windows)), "out", "out/cup", "out/cup/league.json"):
        assert run("verify", source).partition(": ")[2] == said
        assert "archive holds the newest" in run(
            "verify", source, "--receipt", saved("kept", NEWER), status=2
        )
        other = kept(Match(game="g2"))
        assert "no log for game g2" in run("verify", source, "--receipt", saved("kept", other), status=2)
        run("verify", source, "--receipt", saved("kept", [other, kept(short())]))
    for name in ("league.json", "receipt.json", "handovers.json"):
        assert "league's archive" in in_javascript((tmp_path / "out/cup" / name).read_bytes())
    (tmp_path / "out/cup/logs/g1.jsonl").rename("g1.jsonl")
    assert "is missing" in run("verify", "out", status=1)
