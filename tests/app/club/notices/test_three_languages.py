"""Three people play one game in three languages, and each reads only their own."""

import html
import re
from functools import cache

from babel.messages.pofile import read_po

from app.club.mail_moves.receiving import receive
from languages.catalogues import PLACEHOLDER, forms, strings
from languages.folders import files_of
from tests.helpers.by_post import DAY, Correspondent, moves_in, records, reply, text_of
from tests.helpers.client import Client, play_out, together
from turnbook import replay

CODES = ("it", "fr", "ru")
_SHORTEST_PART = 5
"""Shorter words, such as "a" and "per", belong to several languages."""


def bare(text):
    """Its words alone, with a space at each end, so that only whole words match."""
    return " ".join(["", *re.findall(r"[^\W\d_]+", text.casefold()), ""])


@cache
def messages(code):
    """Those that the server can say."""
    found = []
    for file in files_of(code, ".po"):
        if file.name not in ("page.po", "screens.po"):
            with file.open("rb") as opened:
                found += [message for message in read_po(opened) if message.id]
    return found


def fixed_parts(code):
    """What stands between the placeholders in each of a language's messages."""
    if code == "en":
        texts = [text for each in messages(CODES[0]) for text in strings(each.id)]
    else:
        texts = [
            form for each in messages(code) for text in strings(each.string) for form in forms(text).values()
        ]
    return {bare(part) for text in texts for part in PLACEHOLDER.sub("\0", text).split("\0")}


@cache
def foreign_to(code):
    """The parts of the other languages' messages that no message of this one holds."""
    own = "".join(fixed_parts(code))
    others = set().union(*(fixed_parts(other) for other in ("en", *CODES) if other != code))
    return [part for part in others if len(part.strip()) >= _SHORTEST_PART and part not in own]


def foreign(code, texts):
    """Each such part that the texts hold, with one of them. Links and addresses are in no language."""
    read = {bare(re.sub(r"\S*(://|@)\S*", "", text)): text for text in set(texts)}
    whole = "\n".join(read)
    found = (part for part in foreign_to(code) if part in whole)
    return {part: next(text for words, text in read.items() if part in words) for part in found}


def sentences(data):
    """The texts of several words in a reply, without notation and commands. A code or an id has no space."""
    if isinstance(data, dict):
        data = [each for name, each in data.items() if name not in ("notation", "table_commands")]
    if isinstance(data, list):
        return [text for each in data for text in sentences(each)]
    return [data] if isinstance(data, str) and " " in data else []


def lines_of(letter):
    """Both of a mail's texts and its subject, without the moves in notation."""
    page = re.sub(r"<[^>]*?(?:alt=\"([^\"]*)\"[^>]*)?>", r"\n\1\n", text_of(letter, "html"))
    text = "\n".join([letter["Subject"], text_of(letter), html.unescape(page)])
    for move in sorted(moves_in(letter), key=len, reverse=True):
        text = text.replace(move, "")
    return text.splitlines()


def test_three_people_play_one_game_by_mail_and_each_reads_only_their_own_language(office):
    players, posts, read = office.players("Ada", "Bo", "Cy"), [], [[], [], []]
    for player, code in zip(players, CODES, strict=True):
        player.call("PATCH", "/v1/me", {"language": code})
        posts.append(Correspondent(office, player, replies=True, notices=["your_turn", "game_over"]))
    game = together(players, seed="three", clock={"turn_seconds": 2 * DAY})

    # One player cuts the disc, and then each takes a portion.
    for _ in range(4):
        seat = players[0].game(game)["to_act"][0]
        player, post = players[seat], posts[seat]
        letter = post.next()
        read[seat] += sentences([player.get("/v1/me/inbox"), player.game(game, "/legal?describe=true")])
        read[seat].append(player.send(game, {"type": "disintegrate", "parcel": 99}, expect=422)["detail"])
        assert receive(office.inside, reply(letter, "zzz")) == "refused"
        letter = post.next()
        assert receive(office.inside, reply(letter, moves_in(letter)[0])) == "played"
        post.next()
    # Pictures for the remaining turns would take most of the time.
    for post in posts:
        post.player.call("PATCH", post.path, {"notices": ["game_over"]})
    play_out(game, players)
    office.settle()

    for code, player, post, texts in zip(CODES, players, posts, read, strict=True):
        confirmation, *letters = office.mail.to(post.address)
        assert len(letters) >= 4 and {each["Content-Language"] for each in (confirmation, *letters)} == {code}
        texts += [confirmation["Subject"], *text_of(confirmation).splitlines()]
        texts += [line for letter in letters for line in lines_of(letter)]
        texts += sentences([player.game(game, path) for path in ("", "/story", "/score")])
        texts += player.game(game, "/board.txt").decode().splitlines()
        assert not (found := foreign(code, texts)), f"{code}: {found}"
        assert all(foreign(other, texts) for other in CODES if other != code)
    assert all(foreign(code, sentences(Client(office.url).game(game, "/story"))) for code in CODES)

    assert {each["actor"].get("seat") for each in records(players[0], game) if each["actor"].get("via")} == {
        0,
        1,
        2,
    }
    [log] = {player.game(game, "/export") for player in players}
    assert replay.load(log).verify().sound
