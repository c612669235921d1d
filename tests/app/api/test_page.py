import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import pytest

from app import web
from app.web.rules import rules_page
from tests.helpers.games import BUILT_IN
from tests.helpers.tiny.game import Tiny

STATIC = Path(web.__file__).parent / "static"


@pytest.mark.parametrize("path", ["/", "/g/0123456789abcdef"])
def test_the_page_comes_with_a_policy_that_allows_only_its_own_files(nobody, path):
    reply = nobody.request("GET", path)
    assert (reply.status, reply.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    policy = dict(part.split(maxsplit=1) for part in reply.headers["Content-Security-Policy"].split(";"))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    inline = re.findall(rb"<script[^>]*>([^<]+)</script>", reply.data)
    assert all(json.loads(script).keys() == {"imports"} for script in inline)
    hashes = [f"'sha256-{b64encode(sha256(script).digest()).decode()}'" for script in inline]
    assert policy.pop("script-src").split() == ["'self'", *hashes]
    assert set(policy.values()) == {"'none'", "'self'"}


def test_a_file_is_sent_again_only_if_it_changed(nobody):
    reply = nobody.request("GET", "/static/api/api.js")
    assert reply.headers["Content-Type"] == "text/javascript; charset=utf-8"
    nobody.get("/static/api/api.js", headers={"If-None-Match": reply.headers["ETag"]}, expect=304)


@pytest.mark.parametrize(
    "name", ["nothing.js", "api", "%2e%2e/rules.py", "..%2fpictures/art/moor.svg", "%00"]
)
def test_only_the_pages_own_files_are_served(nobody, name):
    nobody.get(f"/static/{name}", expect=404)


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_game_has_its_rules_and_a_sample_picture(nobody, name):
    page = nobody.get(f"/v1/rulesets/{name}/rules")
    assert page["summary"] in page["markdown"] and page["summary"].endswith(".")
    assert "<h2>Rules</h2>" in page["html"] and "<table>" in page["html"] and "style=" not in page["html"]
    assert b"data-piece" in nobody.get(f"/samples/{name}.svg")


def test_an_unknown_game_has_neither(nobody):
    nobody.get("/v1/rulesets/chess/rules", expect=404)
    nobody.get("/samples/chess.svg", expect=404)


def test_a_game_without_a_page_says_so():
    assert rules_page(Tiny()).summary == "This game has no page of rules yet."


def test_only_a_games_own_scripts_name_it_and_no_script_writes_markup():
    folders = (STATIC, STATIC.parents[1] / "looks")
    scripts = {path: path.read_text() for folder in folders for path in folder.rglob("*.js")}
    assert len(scripts) > 30
    for path, source in scripts.items():
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", source), path
        assert path.parent.name in BUILT_IN or not re.search("|".join(BUILT_IN), source, re.I), path
