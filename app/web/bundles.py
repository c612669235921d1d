"""Joins a module and what it imports into one file, so that a browser needs one request for them.

Each module becomes a function that gives its exports, and `modules.js` runs it once, whichever bundle brought
it. That is exact only for the plain forms of `import` and `export`, so any other is refused by name.
"""

import json
import posixpath
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

MAIN = "main.js"
"""Its bundle comes first, and no other repeats what it holds."""
_RUNTIME = "modules.js"
_LINK = re.compile(
    r'^(import|export) (?:(?:\{([\w$\s,]*)\}|\* as ([\w$]+)) from )?"(\.\.?/[^"]+)";$', re.MULTILINE
)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_UNSUPPORTED = re.compile(
    r"^(?:(?:import|export)\b(?![(.])|(?:(?:const|let) [^=\n]+= \(*)?await ).*|.*\bimport\.meta\b.*",
    re.MULTILINE,
)
_COMMENT = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)


class _Module(NamedTuple):
    imports: list[str]
    exports: list[str]
    definition: str


class Bundler:
    def __init__(self, source_of: Callable[[str], str]) -> None:
        """`source_of` takes a path under `static/`."""
        self._source_of = source_of
        self._modules: dict[str, _Module] = {}

    def bundle(self, name: str) -> str:
        """An ES module with the same exports as the source."""
        if name == MAIN:
            head, known = self._source_of(_RUNTIME), []
        else:
            root = "../" * name.count("/") or "./"
            head, known = (
                f'import {{ $define, $import, $need }} from "{root}{MAIN}";',
                self._with_imports(MAIN),
            )
        parts = [self._module(each).definition for each in self._with_imports(name) if each not in known]
        tail = f"export const {{ {', '.join(self._module(name).exports)} }} = $need({json.dumps(name)});\n"
        return "\n".join([head, *parts, tail])

    def _with_imports(self, name: str) -> list[str]:
        found: list[str] = []

        def visit(each: str, importers: tuple[str, ...]) -> None:
            if each in importers:
                raise ValueError(f"The page's modules import each other: {' > '.join([*importers, each])}")
            if each not in found:
                for imported in self._module(each).imports:
                    visit(imported, (*importers, each))
                found.append(each)

        visit(name, ())
        return found

    def _module(self, name: str) -> _Module:
        if name not in self._modules:
            self._modules[name] = _parse(name, self._source_of(name))
        return self._modules[name]


def _parse(name: str, source: str) -> _Module:
    imports, lines, exports = [], [], dict[str, str]()
    source = _COMMENT.sub("", source.replace("\r\n", "\n"))
    for keyword, names, namespace, path in _LINK.findall(source):
        imports.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), path)))
        need = f"$need({json.dumps(imports[-1])})"
        if keyword == "export":
            exports |= {alias: f"{need}.{own}" for own, alias in _renamed(names)}
            lines.append(f"{need};")
        else:
            taken = ", ".join(own if own == alias else f"{own}: {alias}" for own, alias in _renamed(names))
            lines.append(f"const {namespace or f'{{ {taken} }}'} = {need};")
    exports |= {each: each for each in _EXPORT.findall(source)}
    body = _EXPORT.sub("", _LINK.sub("", source))
    if odd := _UNSUPPORTED.search(body):
        raise ValueError(f"{name} cannot be bundled, as docs/browser.md explains: {odd[0].strip()}")
    body = re.sub(r"(?<![\w$.])import\(", lambda _: f"$import({json.dumps(name)}, ", body)
    given = ", ".join(each if each == value else f"{each}: {value}" for each, value in exports.items())
    lines += [body.strip(), f"return {{ {given} }};"]
    return _Module(
        imports, list(exports), f"$define({json.dumps(name)}, () => {{\n" + "\n".join(lines) + "\n});"
    )


def _renamed(names: str) -> Iterable[tuple[str, str]]:
    """Each name in `a, b as c`, with the name that it gets."""
    return [(words[0], words[-1]) for each in names.split(",") if (words := each.split())]
