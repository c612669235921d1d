"""The check that ends every browser test: each finished game passes both verifiers, with no warning."""

import json
import subprocess

from click.testing import CliRunner

from app.cli import main
from domain import registry
from rig.servers import ROOT
from tests.helpers.client import Client
from tests.helpers.replays.javascript import in_javascript

_SAVE = """async (game) => {
  const { downloadEvidence } = await import("/static/keys/receipts.js");
  const [create, click] = [URL.createObjectURL, HTMLAnchorElement.prototype.click];
  let file;
  [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [(blob) => create((file = blob)), () => {}];
  await downloadEvidence("evidence.json", game);
  [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [create, click];
  return file.text();
}"""
"""The file that the Proof tab's button gives. It is caught on its way to disk, alike in every browser."""


def assert_finished_games_verify(server, browsers):
    """`browsers` pairs a function that runs a script in one with the games and tokens that it asked with."""
    finished = {}
    for game, token in {each for _, opened in browsers for each in opened}:
        viewer = Client(server.url, token)
        if game in finished or (reply := viewer.request("GET", f"/v1/games/{game}")).status != 200:
            continue
        if reply.json()["status"] == "finished":
            finished[game] = viewer, reply.json()["ruleset"]
    for game, (viewer, ruleset) in finished.items():
        kept = [run(_SAVE, game).encode() for run, opened in browsers if game in dict(opened)]
        log = viewer.get(f"/v1/games/{game}/export")
        for evidence in kept:
            for found in (_in_python(server, ruleset, log, evidence), in_javascript(log, evidence)):
                assert isinstance(found, dict) and found["sound"] and not found["warnings"], (game, found)


def _in_python(server, ruleset, log, evidence):
    """By the command that the Proof tab prints."""
    paths = server.folder / "export.jsonl", server.folder / "evidence.json"
    for path, content in zip(paths, (log, evidence), strict=True):
        path.write_bytes(content)
    arguments = ["verify", str(paths[0]), "--receipt", str(paths[1]), "--json"]
    if ruleset in registry.names():
        return json.loads(CliRunner().invoke(main, arguments, catch_exceptions=False).stdout)
    # Only the server has this game installed.
    command = [*server.command, *arguments]
    return json.loads(
        subprocess.run(command, env=server.environment, cwd=ROOT, stdout=subprocess.PIPE).stdout
    )
