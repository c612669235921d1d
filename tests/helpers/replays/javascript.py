"""The verifier's own JavaScript, run by Node."""

import atexit
import json
import shutil
import subprocess
from base64 import b64encode
from functools import cache
from pathlib import Path

import pytest

from app import web

_CHECK = Path(web.__file__).parent / "static/proof/check.js"
_ANSWER = """
import { webcrypto } from "node:crypto";
import { createInterface } from "node:readline";
globalThis.crypto ??= webcrypto;
const { checkFiles } = await import(process.argv[1]);
createInterface({ input: process.stdin }).on("line", async (line) => {
  const { files, options } = JSON.parse(line);
  globalThis.catalogue = options.catalogue;
  const given = files.map((data, name) => ({ name, bytes: new Uint8Array(Buffer.from(data, "base64")) }));
  const found = await checkFiles(given, options).catch((error) => error.stack);
  console.log(JSON.stringify(found));
});
"""


def node_program():
    if not (program := shutil.which("node") or shutil.which("nodejs")):
        pytest.skip("The tests of the verifier's JavaScript need Node.js on the PATH.")
    return program


@cache
def _node():
    command = [node_program(), "--input-type=module", "-e", _ANSWER, _CHECK.as_uri()]
    node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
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
