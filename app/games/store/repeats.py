"""A game's first record holds its own components twice, in the command and in an event. One copy is stored.

A shortened record is `@START LENGTH AGAIN ` and then the record, without the LENGTH bytes at AGAIN that
repeat those at START. Stored games depend on this form.
"""

import re
from bisect import bisect_left

_COMPONENTS = b'"components":{'
_SHORTENED = re.compile(rb"@([0-9]{1,9}) ([0-9]{1,9}) ([0-9]{1,9}) ")
_WORTH_IT = 256


def shortened(record: bytes) -> bytes:
    start, again = record.find(_COMPONENTS), record.rfind(_COMPONENTS)
    if start == again:
        return record
    first, second = record[start:again], record[again:]
    length = bisect_left(range(1, len(first) + 1), True, key=lambda size: first[:size] != second[:size])
    if length < _WORTH_IT:
        return record
    return b"@%d %d %d %b%b" % (start, length, again, record[:again], second[length:])


def restored(stored: bytes) -> bytes:
    """The very bytes that were shortened."""
    if not (heading := _SHORTENED.match(stored)):
        return stored
    (start, length, again), rest = map(int, heading.groups()), stored[heading.end() :]
    return rest[:again] + rest[start : start + length] + rest[again:]
