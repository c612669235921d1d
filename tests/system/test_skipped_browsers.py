"""A test run on a machine with no browser says what it left out."""

import subprocess
import sys

from rig.servers import ROOT


def test_the_output_ends_with_how_to_run_the_skipped_browser_tests(tmp_path):
    (tmp_path / "conftest.py").write_text("from tests.conftest import pytest_terminal_summary\n")
    (tmp_path / "test_page.py").write_text(
        "from tests.helpers.browser.fixtures import chromium\ndef test_page(chromium): pass\n"
    )
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path,
        env={"PATH": "", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert run.stdout.splitlines()[-4:-1] == [
        "1 skipped, as there is no Chromium on the PATH.",
        "To run them on Debian: sudo apt-get install chromium",
        "Then: make test ARGS=tests/browser",
    ]
