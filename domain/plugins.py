"""Finds what installed packages offer under an entry point group. Like an import, it happens once."""

from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files


def offered(group: str, home: str, module: str) -> list[EntryPoint]:
    """The group's entry points: Turnbook's own, then the others by name.

    Turnbook's own are in pyproject.toml like anyone's. A checkout that is not installed has no entry
    points, so each folder of the package `home` that holds `module` stands in for its own.
    """
    declared = sorted(entry_points(group=group), key=lambda entry: (entry.name, entry.value))
    ending = "" if module == "__init__" else f".{module}"
    own = {
        f"{home}.{folder.name}{ending}": folder.name
        for folder in files(home).iterdir()
        if folder.joinpath(f"{module}.py").is_file()
    }
    first = [EntryPoint(name, value, group) for value, name in sorted(own.items())]
    return first + [entry for entry in declared if entry.value not in own]


def reason(fault: BaseException) -> str:
    return f"{type(fault).__name__}: {fault}"
