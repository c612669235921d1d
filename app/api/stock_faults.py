"""marshmallow's own messages as phrases. It gives them only as finished English, so they are recognised."""

import re

from domain.phrases import Phrase, phrase

_STOCK = (
    phrase("Missing data for required field."),
    phrase("Field may not be null."),
    phrase("Invalid type."),
    phrase("Invalid input type."),
    phrase("Not a valid boolean."),
    phrase("Not a valid list."),
    phrase("Not a valid mapping type."),
    phrase("Not a valid number."),
    phrase("Not a valid string."),
    phrase("Special numeric values (nan or infinity) are not permitted."),
    phrase("Must be greater than or equal to {least}."),
    phrase("Must be greater than or equal to {least} and less than or equal to {most}."),
    phrase("Shorter than minimum length {least}."),
    phrase("Longer than maximum length {most}."),
    phrase("Length must be between {least} and {most}."),
    phrase("Must be one of: {choices}."),
    phrase("Must be {digits} hexadecimal digits."),
)


def _pattern(message: str) -> re.Pattern[str]:
    def blank(found: re.Match[str]) -> str:
        return "(?P<choices>.+)" if found[1] == "choices" else f"(?P<{found[1]}>-?[0-9]+)"

    return re.compile(re.sub(r"\\{(\w+)\\}", blank, re.escape(message)))


_PATTERNS = [(_pattern(message), message) for message in _STOCK]


def as_phrase(fault: object) -> str:
    if isinstance(fault, Phrase):
        return fault
    for pattern, message in _PATTERNS:
        if found := pattern.fullmatch(str(fault)):
            return message.format(**found.groupdict())
    return str(fault)
