"""One log, in the forms that people pass it on in."""

import gzip
import json

from tests.helpers.replays.logs import parsed, short, written

CLEAN = short().export()
RECORDS = parsed(CLEAN)
FORMS = {
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "bom": b"\xef\xbb\xbf" + CLEAN,
    **{name: CLEAN.decode().encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "blank lines": b"\n" + CLEAN.replace(b"\n", b"\n \t\n"),
    "no last newline": CLEAN.rstrip(),
    "escapes and spaces": written(RECORDS),
    "reordered keys": written(dict(reversed(record.items())) for record in RECORDS),
    "pretty": "\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(),
    "array": json.dumps(RECORDS, indent=1).encode(),
    "code fence": b"```jsonl\n" + CLEAN + b"```\n",
    "gzip": gzip.compress(CLEAN),
    "gzip from Windows": gzip.compress(CLEAN.decode().replace("\n", "\r\n").encode("utf-16")),
}
