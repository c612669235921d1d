"""Finds what the writer of a reply typed, among quotations, their headings and signatures."""

import re
import unicodedata
from email.message import EmailMessage, Message
from html.parser import HTMLParser
from typing import cast

_MOST_CHARACTERS = 200_000
_LONGEST_LINE = 2500
_END = re.compile(
    r"--$|[-_—]{3,}|"
    r"begin forwarded message|inizio messaggio inoltrato|début du message|начало переадресованного|"
    r"(sent (from|with|via)|inviat[oa] (da\w*|con)|envoyé (de|depuis|avec|à partir)|provenance|"
    r"отправлено (со?|из|через)|von meinem|get outlook|\w+ outlook (per|pour|для)|"
    r"cordiali saluti|cordialement|с уважением)\b|"
    r"\*?(from|da|de|von|от|от кого|mittente|expéditeur|отправитель) ?:",
    re.IGNORECASE,
)
"""Begins a signature, or a quotation that has no marks. Nothing after it is the writer's own."""
_DATED = re.compile(r"\b20\d\d\b|\b\d\d?:\d\d\b")
_INTRODUCES = re.compile(r"(wrote|scritto|écrit|schrieb|escribió|пишет|писал\S*|>) ?:$")
_DECLARED = re.compile(rb"<meta[^<>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
_READ_AS = {"us-ascii": "utf-8", "iso-8859-1": "cp1252"}
"""Mail programs give these names to more than they hold, such as the French `œ`."""
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\ufffc"))

_BLOCKS = {"div", "p", "li", "tr", "pre", "table", "h1", "h2", "h3"}
_UNSEEN = {"head", "style", "script", "title"}
_QUOTATION = re.compile(r"gmail_quote|moz-cite-prefix|yahoo_quoted|protonmail_quote")
_REST = re.compile(r"signature|divrplyfwdmsg|appendonsend|moz-forward-container|reference-message")


def own_words(message: EmailMessage) -> str:
    """The first paragraph that the writer typed, above the quotation or below it."""
    # HTML comes first: it marks signatures, and its lines are not broken to fit a width.
    body = message.get_body(("html", "plain"))
    if body is None:
        return ""
    text = unicodedata.normalize("NFC", _decoded(body)[:_MOST_CHARACTERS]).replace("\r\n", "\n")
    if body.get_content_subtype() == "html":
        text = _Flattener().flatten(text)
    elif str(body.get_param("format")).lower() == "flowed":
        joint = "" if str(body.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \n(?=[^>\n])(?!-- \n)", joint, text, flags=re.MULTILINE)
    lines = [" ".join(line[:_LONGEST_LINE].translate(_INVISIBLE).split()) for line in text.splitlines()]
    return "\n".join(_unquoted(lines)).strip().partition("\n\n")[0]


def _decoded(body: Message) -> str:
    raw = cast(bytes, body.get_payload(decode=True))
    in_html = _DECLARED.search(raw[:2000])
    charset = body.get_content_charset() or (in_html[1].decode().lower() if in_html else "utf-8")
    try:
        return raw.decode(_READ_AS.get(charset, charset), "replace")
    except (LookupError, ValueError):  # An unknown character set. Nearly all share notation's ASCII.
        return raw.decode(errors="replace")


def _unquoted(lines: list[str]) -> list[str]:
    own: list[str] = []
    introduced = False
    for line in lines:
        if line.startswith(">"):
            introduced = False
            own.append("")
        elif _END.match(line) or (introduced and line):
            break
        elif _INTRODUCES.search(line) or (line.endswith(":") and _DATED.search(line)):
            # "On DATE, NAME wrote:" may be broken over two lines.
            if own and not _DATED.search(line) and _DATED.search(own[-1]):
                own.pop()
            introduced = True
        else:
            own.append(line)
    return own


class _Flattener(HTMLParser):
    """Turns HTML into lines, with `>` in place of a quotation and `--` before a signature."""

    def __init__(self) -> None:
        super().__init__()
        self._lines = [""]
        self._skipped, self._depth = "", 0
        self._preformatted = False

    def flatten(self, html: str) -> str:
        # The parser raises on some of Outlook's marked sections, such as <![if !supportLists]>.
        self.feed(re.sub(r"<!\[[^<>]*>?", "", re.sub(r"<!\[endif\]-->", "-->", html)))
        self.close()
        return "\n".join(self._lines)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        marks = " ".join(value or "" for name, value in attrs if name in ("class", "id")).lower()
        if self._skipped:
            self._depth += tag == self._skipped
        elif tag in _UNSEEN:
            self._skipped, self._depth = tag, 1
        elif tag == "blockquote" or (tag == "div" and _QUOTATION.search(marks)):
            self._skipped, self._depth = tag, 1
            self._lines += [">", ""]
        elif tag == "hr" or _REST.search(marks):
            self._lines += ["--", ""]
        elif tag == "br" or (tag in _BLOCKS and self._lines[-1]):
            self._lines.append("")
        self._preformatted |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        self._preformatted &= tag != "pre"
        if tag == self._skipped:
            self._depth -= 1
            self._skipped = tag if self._depth else ""
        elif not self._skipped and tag in _BLOCKS and self._lines[-1]:
            self._lines.append("")

    def handle_data(self, data: str) -> None:
        if not self._skipped:
            text = data if self._preformatted else re.sub(r"[ \t\n]+", " ", data)
            self._lines[-1] += text if self._lines[-1] else text.lstrip(" ")
