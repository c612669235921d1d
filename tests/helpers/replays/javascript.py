"""The verifier's own JavaScript, run by Node."""

import atexit
import json
import shutil
import subprocess
from base64 import b64encode
from functools import cache

import pytest

from app.web.verifier import bundled

_ANSWER = """
globalThis.crypto ??= require("node:crypto").webcrypto;
require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  const { files, options } = JSON.parse(line);
  const given = files.map((data, name) => ({ name, bytes: new Uint8Array(Buffer.from(data, "base64")) }));
  const found = await modules["proof/check.js"].checkFiles(given, options).catch((error) => error.stack);
  console.log(JSON.stringify(found));
});
"""


@cache
def _node():
    if not (program := shutil.which("node") or shutil.which("nodejs")):
        pytest.skip("The tests of the verifier's JavaScript need Node.js on the PATH.")
    script = bundled("proof/check.js") + _ANSWER
    node = subprocess.Popen([program, "-e", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    atexit.register(node.communicate)
    return node


def in_javascript(*files, **options):
    """What the verifier's page finds in these files: a verification, a verdict on receipts, or a cause."""
    node, sent = _node(), [b64encode(data).decode() for data in files]
    node.stdin.write(json.dumps({"files": sent, "options": options}).encode() + b"\n")
    node.stdin.flush()
    found = json.loads(node.stdout.readline())
    assert isinstance(found, list), found
    return found[0].get("verification") or found[0].get("receipts") or found[0]["unreadable"]
