"""Replies shaped as mail programs shape them. The quoted mail always holds a move, which must not count."""

from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest

from app.club.mail_moves import screening
from app.club.mail_moves.own_words import own_words

HEADING = "On Mon, Jan 4, 2027 at 10:00 AM Games &lt;games@turnbook.test&gt; wrote:"
SHAPES = {
    "gmail": (
        "plain",
        "WORDS\n\nOn Mon, Jan 4, 2027 at 10:00 AM Games <games@turnbook.test>\nwrote:\n\n> pass\n\n-- \nAda",
    ),
    "gmail in russian": (
        "plain",
        "WORDS\nпн, 4 янв. 2027 г. в 10:00, Games <games@turnbook.test>:\n\n> pass",
    ),
    "gmail html": (
        "html",
        '<div dir="ltr"><div>WORDS</div><div class="gmail_signature">Ada</div></div><br>'
        f'<div class="gmail_quote gmail_quote_container"><div class="gmail_attr">{HEADING}<br></div>'
        '<blockquote class="gmail_quote"><div>pass</div></blockquote></div>',
    ),
    "outlook": ("plain", "WORDS\n________________________________\nFrom: Games\nSent: Monday\n\npass"),
    "outlook of old": ("plain", "WORDS\n\n-----Original Message-----\nFrom: Games\n\npass"),
    "outlook in french": ("plain", "WORDS\n\nDe\xa0: Games\nEnvoyé\xa0: lundi\n\npass"),
    "outlook on the web": (
        "html",
        '<html><head><style>P {margin:0}</style></head><body><div class="elementToProof">\nWORDS</div>'
        '<div id="Signature">Ada</div><div id="appendonsend"></div><hr><div id="divRplyFwdMsg">'
        "<b>From:</b> Games</div><div>pass</div></body></html>",
    ),
    "outlook on a desk": (
        "html",
        "<html><head><!--[if gte mso 9]><xml><o:shapedefaults/></xml><![endif]--></head><body>"
        "<div class=WordSection1><p class=MsoNormal><![if !supportLists]><![endif]>WORDS<o:p></o:p></p>\n"
        "<p class=MsoNormal><o:p>&nbsp;</o:p></p><div style='border-top:solid'><p class=MsoNormal>"
        "<b>From:</b> Games<br><b>Sent:</b> Monday</p></div><p>pass</p></div></body></html>",
    ),
    "apple": ("plain", "WORDS\nSent from my iPhone\n\n> On 4 Jan 2027, at 10:00, Games wrote:\n> \n> pass"),
    "apple html": (
        "html",
        '<html><body dir="auto">WORDS<br id="lineBreakAtBeginningOfSignature"><div>Ada</div><div><br>'
        f'<blockquote type="cite">{HEADING}</blockquote></div>'
        '<blockquote type="cite">\ufeffpass</blockquote>',
    ),
    "thunderbird": ("plain", "On 04/01/2027 10:00, Games wrote:\n> pass\n>\n> -- \n> Bye\nWORDS\n\n-- \nAda"),
    "thunderbird html": (
        "html",
        f'<body>\n  <div class="moz-cite-prefix">{HEADING}<br>\n</div>\n  <blockquote type="cite">'
        "<blockquote>a</blockquote>pass</blockquote>\n  <p>WORDS\n</p>\n"
        '<pre class="moz-signature">-- \nAda</pre>',
    ),
    "a quotation without marks": ("plain", "WORDS\n\nIl 4 gen 2027, Games ha scritto:\n\npass"),
    "gmail in italian": (
        "plain",
        "WORDS\nIl giorno lun 4 gen 2027 alle ore 10:00 Games <\ng@t.test> ha scritto:\n> pass",
    ),
    "gmail in french": (
        "plain",
        "WORDS\nLe lun. 4 janv. 2027 à 10:00, Games <g@t.test> a\nécrit\u202f:\n\n> pass",
    ),
    "apple in italian": ("plain", "WORDS\nInviato dal mio iPhone\n\n> pass"),
    "apple in french": ("plain", "WORDS\nEnvoye\u0301 de mon iPhone\n\n> pass"),
    "apple in russian": ("plain", "WORDS\n4 янв. 2027 г., в 10:00, Games написал(а):\n\n> pass"),
    "outlook on an italian phone": ("plain", "WORDS\nScarica Outlook per Android\nDa: Games\n\npass"),
    "outlook on a french phone": ("plain", "WORDS\nObtenir Outlook pour iOS\nDe : Games\n\npass"),
    "outlook in russian": ("plain", "WORDS\nС уважением, Ада\n\nОт: Games\n\npass"),
    "thunderbird in russian": ("plain", "04.01.2027 10:00, Games пишет:\n> pass\nWORDS\n\n-- \nАда"),
    "mail.ru": ("plain", "WORDS\nОтправлено из Mail.ru для Android\nпонедельник, 10:00 от Games:\n\n>pass"),
}


def mail(kind, text, **options):
    message = EmailMessage()
    message.set_content(text, subtype=kind, **options)
    return message_from_bytes(message.as_bytes(policy=policy.SMTP), policy=policy.default)


@pytest.mark.parametrize("words", ["", "owl c4", "owl c4; fox d5\ndone"])
@pytest.mark.parametrize("shape", SHAPES)
def test_only_the_writers_own_words_count(shape, words):
    kind, text = SHAPES[shape]
    typed = words.replace("\n", "<br>") if kind == "html" else words
    assert own_words(mail(kind, text.replace("WORDS", typed), cte="quoted-printable")) == words


def test_a_line_that_the_mail_program_broke_is_joined():
    flowed = mail("plain", "owl \nc4 \n-- \nAda", params={"format": "flowed"})
    both = mail("plain", "owl\nc4")
    both.add_alternative("<div>owl\nc4</div>", subtype="html")
    assert own_words(flowed) == own_words(both) == "owl c4"


@pytest.mark.parametrize("kind", ["plain; charset=none", "plain; charset=idna", "html"])
def test_a_damaged_body_still_gives_its_words(kind):
    raw = f"Content-Type: text/{kind}\n\nowl c4\n\n<![x<![ ".encode()
    assert own_words(message_from_bytes(raw, policy=policy.default)) == "owl c4"


@pytest.mark.parametrize("cte", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("koi8-r", "take выдра\nОтправлено с iPhone"),
        ("windows-1251", "take ёж\n04.01.2027 10:00, Games пишет:\n> pass"),
        ("iso-8859-1", "take hérisson\nLe 04/01/2027 à 10:00, Games a écrit\xa0:\n> pass"),
    ],
)
def test_an_older_character_set_is_read(charset, text, cte):
    assert own_words(mail("plain", text, charset=charset, cte=cte)) == text.partition("\n")[0]


@pytest.mark.parametrize(
    ("kind", "body", "words"),
    [
        ("plain; charset=ISO-8859-1", "bœuf d’eau".encode("cp1252"), "bœuf d’eau"),
        ("plain; charset=us-ascii", "выдра".encode(), "выдра"),
        ("plain", "выдра".encode(), "выдра"),
        ("html", '<meta charset="windows-1251"><p>выдра'.encode("cp1251"), "выдра"),
    ],
)
def test_a_character_set_that_is_named_loosely_or_not_at_all_is_read(kind, body, words):
    raw = f"Content-Type: text/{kind}\n\n".encode() + body
    assert own_words(message_from_bytes(raw, policy=policy.default)) == words


def test_a_greeting_below_the_move_and_an_attached_mail_do_not_count():
    message = mail("plain", "owl c4\n\nGood luck,\nAda", charset="koi8-r")
    message.add_attachment(mail("html", "pass"))
    assert own_words(message) == "owl c4"


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ("Auto-Submitted: no", None),
        ("Subject: Re: Your turn", None),
        ("Authentication-Results: mx.test; dmarc=pass", None),
        ("Auto-Submitted: auto-replied", "automatic"),
        ("Precedence: bulk", "automatic"),
        ("Return-Path: <>", "automatic"),
        ("X-Autoreply: yes", "automatic"),
        ("From: Mail System <MAILER-DAEMON@post.test>", "automatic"),
        ("Content-Type: multipart/report; report-type=delivery-status", "automatic"),
        ("Subject: =?utf-8?q?R=C3=A9ponse_automatique?= : Your turn", "automatic"),
        ("Subject: Fuori sede: Tocca a te in Dartmoor", "automatic"),
        ("Subject: Message d'absence", "automatic"),
        ("Subject: =?koi8-r?b?4dfUz8/U18XU?=", "automatic"),
        ("Subject: Нет на месте: Ваш ход в Renature", "automatic"),
        ("Subject: R: Tocca a te in Dartmoor", None),
        ("Subject: RE : À vous de jouer dans Dartmoor", None),
        ("Subject: Отв: Ваш ход в Renature", None),
        ("Subject: TR : À vous de jouer dans Dartmoor", "forwarded"),
        ("Subject: Fwd: Your turn", "forwarded"),
        ("Resent-From: bo@post.test", "forwarded"),
        ("Authentication-Results: mx.test;\n dmarc=fail", "forged"),
    ],
)
def test_what_no_person_wrote_as_a_reply_is_ignored(header, reason):
    message = message_from_bytes(f"{header}\n\npass".encode(), policy=policy.default)
    assert screening.why_ignored(message) == reason
