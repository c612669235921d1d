import re

import msgspec

from app.platform.settings import Settings
from rig.servers import ROOT

SETTINGS = {field.encode_name for field in msgspec.structs.fields(Settings)}


def test_compose_passes_on_every_setting():
    assert set(re.findall(r"(TURNBOOK_\w+): \$\{\1:-", (ROOT / "compose.yaml").read_text())) == SETTINGS
