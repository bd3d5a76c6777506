"""Take players' names out of what was said or typed."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from host.base.bundle import BUNDLED
from host.base.errors import Message
from host.base.spelling import key, words
from host.engine.seats import COLOURS, Colour, Seats, name_refusal
from host.language.en.likeness import closeness, sound_alike
from host.language.en.numbers import UNITS
from host.language.en.vocabulary import asides, is_everyday, is_rude, word_set
from host.language.wording import colour_name

ME = ""
"""Stands among names for a speaker who has not given their own."""

KIN = "brother|sister|son|daughter|friend|wife|husband|grandson|granddaughter|niece|nephew"
_AGAINST = "against|versus|vs"
SELF = re.compile(
    r"(?i)(?:(?:^|(?<=,)|(?<=\band)|(?<=\bjust)) *(?:me|i)|\bmyself)(?= *(?:[,.!]|and\b|$))"
)
_AROUND_NAMES = re.compile(
    r"""(?<![-'])\b(?:
        (?:my|his|her|the|their|our)\ names?(?:\ is|\ are|'s)
      | that(?:'s|\ is)\ (?:it|all(?:\ of\ us)?|us|every(?:one|body)) | no\ ?(?:one|body)\ else
      | (?:(?:i|he|she|who)(?:'m|'s|\ am|\ is)|aged?)\ (?:\d+|AGES)(?:\ years\ old)?
      | (?:my|our)(?:\ (?:little|big|baby|best))?\ (?:KIN)(?=\ (?!and\b)\w|,\ (?-i:[A-Z]))
      | (?<=,\ )(?-i:love|dear|pet|mate|darling|sweetie)(?=\W*$)
      | (?-i:little|wee|young)(?=\ (?-i:[A-Z]))
      | my(?=\ (?:KIN|m[uo]m|dad|gran|nan|aunt|uncle|cousin))
      | (?:(?:wants?|would\ like|(?:is|are)\ going)\ to|wanna|will)\ (?:be\ )?play(?:ing)?
      | thanks | thank\ you | today | tonight | as\ well | too | here
      | (?:i|we|it|this|that|there|he|she|they)(?:'m|'re|'s|'ve\ got|\ (?:am|are|is|have))
      | (?:is|are)\ playing | the\ players\ are | (?:you\ can\ )?call\ (?:me|him|her) | called
      | AGAINST | and | then | plus | also | just | me | u[mh]+ | erm? | oh | ok | okay | well
      | hola | bonjour | ciao | aloha | namaste | shalom | kia\ ora | g'day | howzit
      | hello | hi | hiya | howdy | (?!(?-i:So\ [A-Z]))so | right | alright | hmm+ | yeah
      | of\ course | obviously | finally
      | (?:let's|let\ me)\ see | we\ have | we\ got | (?:don't|can't)\ forget | not\ forgetting
      | hey\ host | please
    )\b(?![-'])""".replace("AGES", "|".join(UNITS[3:]))
    .replace("KIN", KIN)
    .replace("AGAINST", _AGAINST),
    re.IGNORECASE | re.VERBOSE,
)
_IS_COMING_OR_GOING = re.compile(
    "(?i)['\N{RIGHT SINGLE QUOTATION MARK}]s(?= (leaving|joining|playing))"
)
TITLES = frozenset(words("aunt auntie aunty uncle cousin little big baby mr mrs miss dr"))
_KIN_WORDS = (
    words("mum mummy mom mommy mam mammy mama mother"),
    words("dad daddy papa father"),
    words("grandma granny gran nana nanny grandmother"),
    words("grandpa grandad granddad gramps grampa grandfather"),
)
_ELDERS = word_set("grandpa grandma granny grandad granddad nana nanny")
"""Alone they are names, and before a name they are titles."""
_NO_NAMES = word_set("will may mark bill grant hope pat sue rob art bob guy win max")
"""Names that are mostly something else."""
_GIVEN = ("boys-names", "girls-names", "family-members")


@cache
def _terms(theme: str) -> frozenset[str]:
    listed = tomllib.loads((BUNDLED / f"cards/themes/{theme}.toml").read_text("utf-8-sig"))["terms"]
    return frozenset(map(key, re.split(r"[,\n]", listed)))


@cache
def known_names() -> frozenset[str]:
    return frozenset(map(key, map(colour_name, COLOURS))).union(*map(_terms, _GIVEN))


def family_words() -> frozenset[str]:
    return _terms(_GIVEN[-1])


def with_is_in_full(text: str) -> str:
    """ "Ben's leaving" is not about something of Ben's."""
    return _IS_COMING_OR_GOING.sub(" is", text)


def possessive(name: str) -> str:
    return f"{name}'s"


def is_possessive(written: str) -> bool:
    return written.lower().endswith(("'s", "\N{RIGHT SINGLE QUOTATION MARK}s"))


def without_possessive(written: str) -> str:
    return written[:-2] if is_possessive(written) else written


def is_also_a_common_word(word: str) -> bool:
    return word in _NO_NAMES or word in asides() or len(word) == 1


def parts(called: Mapping[tuple[str, ...], Colour]) -> dict[tuple[str, ...], Colour]:
    """ "Joe", "Grandpa" and "Grandad", for Grandpa Joe, unless another player has the same word."""
    owners: dict[str, set[Colour]] = defaultdict(set)
    for name, colour in called.items():
        for word in set(name) - TITLES:
            for way in next((kin for kin in _KIN_WORDS if word in kin), (word,)):
                owners[way].add(colour)
    return {
        (form,): colour
        for word, (colour, *others) in owners.items()
        if not others and could_be_name(word)
        for form in (word, f"{word}s", re.sub("y$", "ies", word))
    }


def could_be_name(text: str) -> bool:
    """Anything but plain English: a name can come from any language."""
    return bool(key(text)) and all(
        word in TITLES
        or word in known_names()
        or not (is_everyday(word) or word in asides() or word.isdigit() or is_rude(word))
        for word in words(text)
    )


def tidied(text: str) -> str:
    """Without stray punctuation, in one piece if it was spelt out, and with a capital."""
    name = text.strip(" .,;:!?\"'")
    if re.fullmatch(r"(?:\w[-., ]+)+\w", name):
        name = re.sub(r"\W", "", name).lower()
    return " ".join(part.capitalize() if part.islower() else part for part in name.split())


def _pieces(text: str) -> list[str]:
    text = with_is_in_full(text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    plain = _AROUND_NAMES.sub(",", text)
    return [piece for piece in re.split(r"[,;&!?，、]|(?<=\w{4})\.", plain) if key(piece)]  # noqa: RUF001


def one_name(text: str, *, typed: bool) -> str | None:
    name = tidied(" ".join(_pieces(text)))
    fits = typed or (len(name.split()) <= 3 and could_be_name(name))
    return name if name and fits else None


def several_names(text: str, *, typed: bool) -> list[str]:
    found, own = _names(text, typed=typed), SELF.search(text)
    if own and (found or not _pieces(text)):
        found.insert(len(_pieces(text[: own.start()])), ME)
    return found


def _names(text: str, *, typed: bool) -> list[str]:
    pieces = _pieces(SELF.sub(",", text))
    # Typed commas are meant. A recogniser leaves them out as it pleases.
    if len(pieces) == 1 or not typed:
        split = len(pieces) == 1 or (not typed and "," not in text)
        pieces = [name for piece in pieces for name in (_apart(piece) if split else [piece])]
    names = [tidied(piece) for piece in pieces]
    unlikely = sum(not could_be_name(name) or len(name.split()) > 3 for name in names)
    if typed and (len(names) == 1 or re.search(r",|\band\b", text)):
        return [] if key(text).isdigit() or key(text) in asides() else names
    return names if 3 * unlikely <= len(names) else []


def _apart(piece: str) -> list[str]:
    names: list[str] = []
    for word in piece.split():
        last = key(names[-1]) if names else ""
        is_titled = last in TITLES or (last in _ELDERS and key(word) not in family_words())
        if names and (is_titled or len(key(word)) == 1):
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


def mistaken_for(name: str, others: Sequence[str]) -> str | None:
    return next((other for other in others if sound_alike(name, other)), None)


def mentioned(text: str, names: Iterable[str]) -> list[str]:
    """Those that stand in the text, in its order. Of "Ann" and "Ann Marie", the longer is meant."""
    said, found = f" {' '.join(words(text))} ", {}
    for name in sorted(names, key=len, reverse=True):
        if match := re.search(rf" {' '.join(words(name))}s? ", said):
            found[name] = match.start()
            said = said[: match.start()] + " " * len(match[0]) + said[match.end() :]
    return sorted(found, key=found.__getitem__)


def team_ways(name: str) -> list[str]:
    """The ways to call a team: "Owls", "the Owls" and "Team Owls"."""
    bare = re.sub(r"(?i)^(team|the) (?=\w\w)", "", name)
    return list(dict.fromkeys((name, bare, f"the {bare}", f"Team {bare}")))


def sides(text: str) -> list[str]:
    """The parts of "Ana and Ben against Cleo"."""
    return re.split(rf"(?i)\b(?:{_AGAINST})\b", text)


def as_one_team(name: str) -> str:
    """So that a verb in the singular fits it: "Team Owls wins"."""
    return name if {"team", "the"} & set(words(name)) else f"Team {name}"


def nearest(said: str, seats: Seats) -> Colour | None:
    """The player whose name this is, as a recogniser might spell it."""
    partly = [colour for colour, name in seats.items() if said in set(words(name)) - TITLES]
    if len(partly) == 1 and could_be_name(said):
        return partly[0]
    ranked = sorted(
        ((closeness(said, name), colour) for colour, name in seats.items()), reverse=True
    )
    if not ranked:
        return None
    (best, colour), second = ranked[0], ranked[1][0] if len(ranked) > 1 else 0.0
    enough = 0.7 if could_be_name(said) else 1.0
    return colour if best >= enough and best - second >= 0.1 else None


def typed_name_refusal(name: str, seats: Seats, own: Colour | None = None) -> Message | None:
    """Why a name from a pad will not do, for a newcomer or for the seat `own`.

    It may sound like another's, since the two can go by their colours.
    """
    if any(key(name) == key(colour_name(colour)) for colour in COLOURS):
        return Message("name-is-a-colour", name=name)
    return name_refusal(name, [each for colour, each in seats.items() if colour != own])
