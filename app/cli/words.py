"""`turnbook words`: a plug-in's catalogues."""

from pathlib import Path

import click
from babel import UnknownLocaleError

from app.cli.terminal import CannotAnswer, say
from domain.words import counted
from languages import codes
from languages.catalogues import fault
from languages.update import template, updated, written


@click.command()
@click.argument("package", type=click.Path(exists=True, file_okay=False, path_type=Path))
def words(package: Path) -> None:
    """Bring a plug-in's catalogues up to date with the phrases in its code.

    PACKAGE is the folder of its Python package. Each language gets PACKAGE/languages/CODE/NAME.po.
    Exits with 1 if a message lacks a translation that can be used.
    """
    root = package.resolve()
    if not (root / "__init__.py").is_file():
        raise CannotAnswer(f"{package} is no Python package: it has no __init__.py.")
    wanted, home = template(sorted(root.rglob("*.*")), root.parent), package / "languages"
    if not len(wanted):
        raise CannotAnswer(f"{package} has no phrases.")
    lacking = 0
    for code in sorted({*codes(), *(file.parent.name for file in home.glob("*/*.po"))} - {"en"}):
        path = home / code / f"{root.name}.po"
        try:
            catalogue = updated(path, wanted)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(written(catalogue))
            (home / "__init__.py").touch()
        except (OSError, ValueError, UnknownLocaleError) as error:
            raise CannotAnswer(f"{path} cannot be brought up to date: {error}") from None
        faults = [f"  {each.id!r}: {why}" for each in catalogue if each.id and (why := fault(each, code))]
        say(f"{path}: {counted(len(catalogue), 'message')}, {len(faults)} to do", *faults)
        lacking += len(faults)
    raise SystemExit(1 if lacking else 0)
