"""The drawings. Each is a top-level <g> of an SVG file, in a square of 40 round 0,0."""

import re
from importlib.resources import files


def drawings(*sheets: str) -> dict[str, str]:
    """Those that several games share, from the files in this folder."""
    return _read("".join(files(__name__).joinpath(f"{sheet}.svg").read_text("utf-8") for sheet in sheets))


def own_drawings(package: str) -> dict[str, str]:
    """Those in a game's own art.svg."""
    return _read(files(package).joinpath("art.svg").read_text("utf-8"))


def _read(source: str) -> dict[str, str]:
    found = re.findall(r'^<g id="([\w-]+)">$(.*?)^</g>$', source, re.MULTILINE | re.DOTALL)
    return {name: re.sub(r"\n\s*", "", shapes) for name, shapes in found}
