"""Words that belong to the API, and that no player should be shown."""

import re

_API_WORD = re.compile(
    r"`[^`]+`|\b[a-z]+(?:_[a-z\d]+)+\b|\b[Ss]eats? 0\b|/v1/|\bBearer\b|Idempotency-Key"
    r"|\bundefined\b|\bNaN\b|\[object "
)


def api_words(text):
    return _API_WORD.findall(text)
