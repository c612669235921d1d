"""Says a phrase in a language that has catalogues."""

import re
from datetime import date, datetime, timedelta

from babel import Locale
from babel.dates import format_date, format_time, format_timedelta, get_datetime_format
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from domain.phrases import Capital, Chain, Phrase, Quantity, Series, Template
from languages.catalogues import PLACEHOLDER, forms, translations
from languages.language import Language

_NUMBER_FORMAT = re.compile(r"(\+?),?(?:\.(\d))?([df%]?)")
_GROUPED_FROM = 10_000


class Translated(Language):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._locale = Locale.parse(code)
        self._catalogue = translations(code)

    def say(self, text: str, form: str = "") -> str:
        return self._value(text, form)

    def spellings(self, name: str) -> list[str]:
        if not isinstance(name, Phrase):
            return []
        known = forms(self.translation(name.source)) if isinstance(name.source, Template) else [""]
        return [self.say(name, form) for form in known]

    def translation(self, template: Template) -> str:
        """With all its forms, and its placeholders still empty."""
        message, values, context, many = template
        if many:
            return self._catalogue.ngettext(message, many, abs(values["n"]))
        if context:
            return self._catalogue.pgettext(context, message)
        return self._catalogue.gettext(message)

    def _value(self, value: object, form: str = "") -> str:
        if type(value) is int or type(value) is float:
            return self._number(value, form)
        if not isinstance(value, Phrase):
            return str(value)
        if form[:1].isupper():
            return _capital(self._value(value, form.lower()))
        match source := value.source:
            case Template():
                return self._filled(source, form)
            case Series(items, joiner):
                said = [self._value(item, form) for item in items]
                return format_list(said, "or" if joiner == "or" else "standard", self._locale)
            case Chain(parts, separator):
                return separator.join(self._value(part, form) for part in parts)
            case Capital(text):
                return _capital(self._value(text, form))
            case Quantity(amount):
                return self._quantity(amount)

    def _filled(self, template: Template, form: str) -> str:
        translation, values = self.translation(template), template.values
        # A name that no catalogue has may be anyone's text, in which `|` and `{` mean nothing.
        if translation == template.message and not values:
            return str(translation)
        known = forms(translation)
        text = known.get(form, known[""])
        if not values:
            return text
        return PLACEHOLDER.sub(lambda found: self._value(values[found[1]], found[2] or ""), text)

    def _number(self, number: float, spec: str = "") -> str:
        """`spec` is Python's, such as `+d`, `.1f` or `.0%`."""
        asked = _NUMBER_FORMAT.fullmatch(spec)
        plus, digits, kind = asked.groups() if asked else ("", None, "")
        sign = "+" if plus and number >= 0 else ""
        decimals = "." + "0" * int(digits) if digits and int(digits) else "" if digits else ".###"
        if kind == "%":
            usual = self._locale.percent_formats[None].pattern
            return sign + format_percent(number, usual.replace("0", f"0{decimals}", 1), self._locale)
        whole = "#,##0" if abs(number) >= _GROUPED_FROM else "0"
        return sign + format_decimal(number, whole + decimals, self._locale)

    def _quantity(self, value: object) -> str:
        locale = self._locale
        if isinstance(value, datetime):
            day, hour = format_date(value, "medium", locale), format_time(value, "short", locale=locale)
            return str(get_datetime_format("medium", locale)).replace("'", "").format(hour, day)
        if isinstance(value, date):
            return format_date(value, "medium", locale)
        if isinstance(value, timedelta):
            return format_timedelta(value, threshold=1, locale=locale)
        return self._value(value)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
