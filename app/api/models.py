"""The JSON Schemas in the API's description: the replies' types, and each game's own.

They keep to what client generators can read, which is less than JSON Schema allows.
"""

import json
import re
from collections import Counter
from typing import Any

import msgspec

from domain import registry
from domain.messages import CHANCE
from domain.ruleset import AnyRuleset
from domain.table.messages import EVENTS, PLAYER_COMMANDS, RULINGS, Leave, Unseat

Schema = dict[str, Any]
_REF = "#/components/schemas/"
_OF_ONE_RULESET = ("ruleset", "view", "events", "legal")


def ref(name: str) -> Schema:
    return {"$ref": _REF + name}


def _title(rules: AnyRuleset) -> str:
    return re.sub("[_-]", "", rules.name.title())


def _unions() -> dict[str, list[Any]]:
    """The commands and events of each game, and of the table that all games share."""
    unions: dict[str, list[Any]] = {
        "TableCommand": [*PLAYER_COMMANDS, *RULINGS, Leave, Unseat],
        "TableEvent": [*EVENTS, *CHANCE],
    }
    for rules in registry.newest():
        unions[f"{_title(rules)}Command"] = list(rules.commands)
        unions[f"{_title(rules)}Event"] = list(rules.events)
    return unions


class Models:
    """`components` holds a schema for each of these reply types, and for all that they and the games use."""

    def __init__(self, replies: list[Any]) -> None:
        unions, views = _unions(), [rules.view_type for rules in registry.versions()]
        types = list(dict.fromkeys([*replies, *views, *(t for of in unions.values() for t in of)]))
        refs, found = msgspec.json.schema_components(types, ref_template=_REF + "{name}")
        self._names = _short_names(list(found))
        self._refs = dict(zip(types, self._renamed(refs), strict=True))
        schemas = {self._names[name]: self._renamed(schema) for name, schema in found.items()}
        schemas |= {name: {"oneOf": list(map(self.ref, of))} for name, of in unions.items()}
        for kind in ("Command", "Event"):
            schemas[f"Any{kind}"] = {"anyOf": [ref(name) for name in unions if name.endswith(kind)]}
        schemas["NoView"] = {
            "type": "object",
            "additionalProperties": False,
            "description": "Before the deal.",
        }
        schemas["AnyView"] = {"anyOf": [*map(self.ref, dict.fromkeys(views)), ref("NoView")]}
        for name, schema in list(schemas.items()):
            if {"ruleset", "view"} <= schema.get("properties", {}).keys():
                schemas |= self._by_ruleset(name, schema)
        # Generators name a class after its title, so no two may share one.
        self.components = {name: plain(schemas[name]) | {"title": name} for name in sorted(schemas)}

    def ref(self, of: Any) -> Schema:
        return dict(self._refs[of])

    def _renamed(self, schema: Any) -> Any:
        text = re.sub(rf"(?<={_REF})[\w.]+", lambda name: self._names[name[0]], json.dumps(schema))
        return json.loads(text)

    def _by_ruleset(self, name: str, schema: Schema) -> dict[str, Schema]:
        """A reply with a view, as one type for each game, so that its `ruleset` tells which view it has."""
        fields, required = schema["properties"], schema["required"]
        shared = schema | {
            "properties": {field: of for field, of in fields.items() if field not in _OF_ONE_RULESET},
            "required": [field for field in required if field not in _OF_ONE_RULESET],
        }
        made, mapping = {f"{name}Base": shared}, {}
        for rules in registry.newest():
            title = _title(rules)
            views = dict.fromkeys(r.view_type for r in registry.versions() if r.name == rules.name)
            events = {"anyOf": [ref(f"{title}Event"), ref("TableEvent")]}
            own = {
                "ruleset": {"type": "string", "const": rules.name},
                "view": {"anyOf": [*map(self.ref, views), ref("NoView")]},
                "events": {"type": "array", "items": events},
                "legal": {"type": "array", "items": ref(f"{title}Command")},
            }
            part = {
                "type": "object",
                "properties": {field: of for field, of in own.items() if field in fields},
                "required": [field for field in own if field in required],
            }
            made[title + name] = {"allOf": [ref(f"{name}Base"), part]}
            mapping[rules.name] = _REF + title + name
        made[name] = {
            "description": schema.get("description", ""),
            "oneOf": [{"$ref": each} for each in mapping.values()],
            "discriminator": {"propertyName": "ruleset", "mapping": mapping},
        }
        return made


def _short_names(names: list[str]) -> dict[str, str]:
    """Where two types share a name, msgspec spells out their modules. The package tells them apart."""
    parts = {name: re.split(r"__|\.", name) for name in names}
    short = {name: _camel(each[1]) + each[-1] if len(each) > 2 else name for name, each in parts.items()}
    uses = Counter(short.values())
    return {
        name: short[name] if uses[short[name]] == 1 else "".join(map(_camel, parts[name])) for name in names
    }


def _camel(word: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in word.split("_"))


def plain(schema: Schema) -> Schema:
    """The same schema, in the forms that generators get right."""
    schema = dict(schema)
    # They take a field with a default for one that is always there.
    if (default := schema.pop("default", None)) not in (None, "", [], (), {}):
        told = f"{schema.get('description', '')} Left out, it is {json.dumps(default)}."
        schema["description"] = told.strip()
    if schema.get("items") is False:  # `maxItems` says as much.
        del schema["items"]
    if "array" in schema.get("type", ()) and "prefixItems" not in schema:
        schema.setdefault("items", {})
    if "enum" in schema and all(isinstance(value, str) for value in schema["enum"]):
        schema["type"] = "string"
        if len(schema["enum"]) == 1:
            [schema["const"]] = schema.pop("enum")
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = plain(schema[key])
    for key in ("anyOf", "oneOf", "allOf", "prefixItems"):
        if key in schema:
            schema[key] = list(map(plain, schema[key]))
    if "properties" in schema:
        schema["properties"] = {name: plain(field) for name, field in schema["properties"].items()}
    return schema
