"""What every language can do. By itself it is English."""

from typing import Any, TypeVar

import msgspec

from domain.phrases import Phrase, english

T = TypeVar("T")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.encode = msgspec.json.Encoder(enc_hook=self.hook).encode
        """A value as JSON, with its phrases in this language."""

    def say(self, text: str, form: str = "") -> str:
        """A phrase in this language, and any other text as it is. `form` asks for a case or an article."""
        return str(text)

    def spellings(self, name: str) -> list[str]:
        """What a player may type for a phrase: its translation, and then that one's other forms."""
        return []

    def hook(self, value: object) -> str:
        """For msgspec's `enc_hook`."""
        return self.say(value) if isinstance(value, Phrase) else english(value)

    def said(self, value: T) -> T:
        """A copy of structs, lists, tuples and dicts, with each phrase in them turned into plain text."""
        return self._said(value)  # type: ignore[no-any-return]

    def _said(self, value: Any) -> Any:
        if isinstance(value, Phrase):
            return self.say(value)
        if isinstance(value, msgspec.Struct):
            return msgspec.structs.replace(value, **self._said(msgspec.structs.asdict(value)))
        if type(value) is dict:
            return {self._said(key): self._said(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(self._said, value))
        return value
