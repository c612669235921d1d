"""The queries that several routes share."""

from typing import Any

from marshmallow import fields

from app.api.fields import LAST_VERSION, Cursor, Number, PointOfView, Query


def text(about: str, **options: Any) -> fields.String:
    return fields.String(metadata={"description": about}, **options)


def switch(about: str, default: bool | None = False) -> fields.Boolean:
    """A boolean in a query."""
    field = fields.Boolean(load_default=default, metadata={"description": about})
    field.allow_none = False
    return field


def command(about: str, **options: Any) -> fields.Raw:
    """Its shape depends on the game, so the service checks it once it knows the ruleset."""
    metadata = {"description": about, "allOf": [{"$ref": "#/components/schemas/AnyCommand"}]}
    return fields.Raw(metadata=metadata, **options)


class Viewing(Query):
    seat = PointOfView(
        "Whose eyes to see through. Another's than your own takes a finished game or a referee."
    )


class AtVersion(Viewing):
    at = Number(0, LAST_VERSION, "The version, if not the latest.")


class Paged(Query):
    limit = Number(1, 100, "The most entries in a page.", 50)
    cursor = Cursor("The `next` of the page before.")
