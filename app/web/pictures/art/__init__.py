"""The drawings. Each is a top-level <g> of a file here, in a square of 40 round 0,0."""

import re
from importlib.resources import files


def drawings(*sheets: str) -> dict[str, str]:
    source = "".join(files(__name__).joinpath(f"{sheet}.svg").read_text("utf-8") for sheet in sheets)
    found = re.findall(r'^<g id="([\w-]+)">$(.*?)^</g>$', source, re.MULTILINE | re.DOTALL)
    return {name: re.sub(r"\n\s*", "", shapes) for name, shapes in found}
