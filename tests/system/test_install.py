"""Turnbook, installed as a user would, works with no checkout near it. These tests need the package index."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from rig.servers import ROOT, Service
from tests.helpers.browser.fixtures import chromium, sit, visit  # noqa: F401
from tests.helpers.by_post import DAY, Hook, PostOffice, happened
from tests.helpers.client import play_out, together
from tests.helpers.operating import LEAN, new_game
from tests.helpers.parlour import PACKAGE

PACKAGES = ("turnbook", "domain", "languages", "replays", "app", "workers")


def run(*command, folder):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", source.parent / "dist", folder=source)
    [built] = (source.parent / "dist").glob("*.whl")
    return built


def git_url(source):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "-m", "Release")):
        run(*git, *step, folder=source)
    return f"git+{source.as_uri()}"


def pip_install(turnbook, package, folder):
    """Into that command's environment, with this one's pip, which saves setting up another."""
    python = turnbook.with_name("python")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", package, folder=folder)


def install(package, folder):
    """The `turnbook` command of a fresh environment."""
    source = folder / "source"
    source.mkdir()
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    shutil.copytree(ROOT / "docs/games", source / "docs/games")
    for name in PACKAGES:
        generated = shutil.ignore_patterns("__pycache__", ".*", "openapi.*")
        shutil.copytree(ROOT / name, source / name, ignore=generated)
    run(sys.executable, "-m", "venv", "--without-pip", "env", folder=folder)
    pip_install(folder / "env/bin/turnbook", package(source), folder)
    [installed] = folder.glob("env/lib/python*/site-packages")
    shipped = [file.relative_to(source) for name in PACKAGES for file in (source / name).rglob("*.*")]
    assert [file for file in shipped if not (installed / file).exists()] == []
    shutil.rmtree(source)
    return folder / "env/bin/turnbook"


@pytest.fixture(autouse=True, scope="module")
def no_checkout_on_the_path():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("wheel"))


@pytest.fixture
def from_git(tmp_path):
    return install(git_url, tmp_path)


@pytest.mark.parametrize("package", ["from_wheel", "from_git"])
def test_an_installed_turnbook_plays_a_game_and_verifies_it(request, tmp_path, package):
    turnbook = str(request.getfixturevalue(package))
    with Service(*LEAN, command=[turnbook]) as service:
        for ruleset in ("shamazantha", "renature", "dartmoor"):
            game = new_game(service.url, ruleset=ruleset)
            game.play_out()
            (tmp_path / f"{ruleset}.jsonl").write_bytes(game.export())
            rules = game.people[0].once("GET", f"/v1/rulesets/{ruleset}/rules")
            assert "<h2>Rules</h2>" in rules.json["html"]
        for path in ("/", "/openapi.json", f"{game.path}/board.svg"):
            assert game.people[0].once("GET", path).status == 200
    said = run(turnbook, "verify", *tmp_path.glob("*.jsonl"), folder=tmp_path)
    assert said.lower().count("sound") >= 3


def test_the_front_door_needs_no_extra_and_says_which_one_the_environment_needs(from_wheel, tmp_path):
    (tmp_path / "app.py").write_text("raise SystemExit('The wrong app was imported.')")
    script = "from turnbook import bots, client, game, replay, testing; bots.env('renature')"
    done = subprocess.run([from_wheel.with_name("python"), "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stderr.decode().endswith("pip install 'turnbook[rl]'.\n")


class Parlour(PostOffice):
    """The installed command, in a folder that is on PYTHONPATH and has files named like our packages."""

    def __init__(self, turnbook):
        super().__init__(PYTHONPATH=".")
        self.command, self._directory = [str(turnbook)], self.folder
        for name in ("app", "domain", "languages", "replays", "workers"):
            (self.folder / f"{name}.py").write_text(f"raise SystemExit('The wrong {name} was imported.')")

    def verify(self, player, game):
        """With `python -m`, which also looks in the folder first."""
        (self.folder / "game.jsonl").write_bytes(player.game(game, "/export"))
        python = self.command[0].removesuffix("turnbook") + "python"
        return json.loads(run(python, "-m", "turnbook", "verify", "game.jsonl", "--json", folder=self.folder))


@pytest.fixture(scope="module")
def server(from_wheel, tmp_path_factory):
    """Takes the place of the shared server, with the example package installed beside the wheel."""
    copy = shutil.copytree(PACKAGE, tmp_path_factory.mktemp("example") / "parlour")
    pip_install(from_wheel, copy, copy.parent)
    with Parlour(from_wheel) as service:
        yield service


def bid(card):
    return {"type": "bid", "card": card}


def test_goofspiel_is_played_in_secret_with_a_clock_bots_notices_a_takeback_and_a_restart(
    server, ada, bo, nobody
):
    options = {"variant": {"cards": 4, "partners": True}, "clock": {"turn_seconds": DAY}}
    with Hook(bo) as hook:
        game = together([ada, bo], "goofspiel", ["bot:strong", "bot:expert"], **options)
        server.until(lambda: ada.game(game)["to_act"] == [0, 1], "the bots' bids")
        server.until(lambda: hook.notices("your_turn"), "Bo's notice")
        version = ada.game(game)["version"]
        assert ada.send(game, bid(4), version)["view"]["bids"] == [4, None, 0, 0]
        assert nobody.game(game)["view"]["bids"] == bo.game(game)["view"]["bids"] == [0, None, 0, 0]
        assert ada.send(game, {"type": "take_back"})["to_act"] == [0, 1]

        version = ada.game(game)["version"]
        ada.send(game, bid(3), version)
        server.kill()
        server.start()
        [shown] = bo.send(game, bid(2), version)["view"]["rounds"]
        assert shown["bids"][:2] == [3, 2]

        server.until(lambda: ada.game(game)["to_act"] == [0, 1], "the bots' bids")
        ada.send(game, bid(4))
        server.beats()
        server.skip(DAY + 3600)
        server.until(lambda: len(ada.game(game)["view"]["rounds"]) == 2, "a bot to bid for Bo")
        assert [event["seat"] for event in happened(ada, game, "turn_timed_out")] == [1]
        end = play_out(game, [ada, bo])
        server.until(lambda: hook.notices("game_over"), "Bo's last notice")
    assert end["teams"] == [0, 1, 0, 1]
    taken = [shown for shown in end["view"]["rounds"] if shown["winner"] is not None]
    points = [sum(shown["points"] for shown in taken if shown["winner"] % 2 == team) for team in (0, 1)]
    # If every prize was tied, everybody loses.
    winners = [seat for seat in range(4) if points[seat % 2] == max(points) > 0]
    assert end["result"]["winners"] == winners
    assert server.verify(ada, game)["sound"]


def test_liars_dice_never_rolls_again_after_a_takeback_or_a_restart(server, ada, bo, nobody):
    options = {"variant": {"dice": 3}, "clock": {"turn_seconds": DAY}}
    game = together([ada, bo], "liars_dice", ["bot:greedy"], **options)
    assert nobody.game(game)["view"]["cups"] == [[], [], []]

    def lose_a_die_and_roll():
        ada.send(game, {"type": "bid", "count": 9, "face": 6})
        bo.send(game, {"type": "challenge"})
        return [player.game(game)["view"]["cups"][seat] for seat, player in enumerate((ada, bo))]

    cups = lose_a_die_and_roll()
    assert list(map(len, cups)) == [2, 3]
    assert ada.send(game, {"type": "take_back"})["takeback"]["waiting_for"] == [1]
    assert (
        bo.send(game, {"type": "answer_takeback", "agree": True})["view"]
        == bo.game(game, f"?at={game['version']}")["view"]
    )
    server.restart()
    assert lose_a_die_and_roll() == cups

    server.beats()
    server.skip(DAY + 3600)
    server.until(lambda: ada.game(game)["view"]["bid"], "a bot to bid for Ada")
    end = play_out(game, [ada, bo])
    assert [seat for seat, dice in enumerate(end["view"]["dice"]) if dice] == end["result"]["winners"]
    assert server.verify(ada, game)["deal"]["status"] == "passed"
    server.until(lambda: ada.request("GET", f"/v1/games/{game['id']}/analysis").status == 200, "the analysis")


@pytest.mark.parametrize(("ruleset", "variant"), [("goofspiel", {"cards": 3}), ("liars_dice", {"dice": 1})])
def test_a_game_without_a_page_script_is_played_to_its_end_in_the_page(server, sit, ada, ruleset, variant):  # noqa: F811
    game = ada.create(ruleset, ["me", "bot:greedy"], variant=variant)
    page = sit(ada, game, honest=False)
    moves, over = page.locator("#controls .choices button"), page.locator("#game[data-status=finished]")
    while True:
        server.until(lambda: (now := ada.game(game))["to_act"] in ([0], []) and now, "the bot's move")
        expect(page.locator("#game")).to_have_attribute("data-version", str(ada.game(game)["version"]))
        if over.count():
            break
        expect(page.locator("#board")).to_contain_text("Ada")
        moves.first.click()
        with page.expect_response("**/commands*"):
            page.click("#confirm")
    assert ada.game(game)["ending"] == "played"
    assert server.verify(ada, game)["sound"]
    server.until(lambda: ada.get(f"/v1/rulesets/{ruleset}/statistics")["games"], "the statistics")
