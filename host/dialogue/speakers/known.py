"""The voice prints of one sitting, by person. Only those that are to be kept reach the disk."""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from host.base.spelling import key
from host.dialogue.table import TableConfig
from host.engine.seats import Colour, Seats
from host.hearing.speakers.prints import Speakers, VoicePrint
from host.store.players import voices
from host.store.players.voices import StoredPrint, StoredVoice, StoredVoices, Wish

_MOST_UNDONE = 24
"""Samples that can be taken back. Each holds on to a print of up to 140 kB."""


class Evidence(Enum):
    """How a player's speech compares with their print."""

    PRESUMED = auto()
    """Nothing says that it is not theirs."""
    MATCHES = auto()
    DIFFERS = auto()
    """It was theirs, and the print said otherwise."""


@dataclass(frozen=True)
class Company:
    """Who is at the table, for as long as a lobby or a game lasts."""

    seats: Callable[[], Seats] = dict
    speaks: Callable[[Colour], bool] = lambda _: True
    progress: Callable[[], int] = lambda: 0
    """How many choices stand. What was learnt from one goes when that is undone."""


@dataclass(frozen=True)
class _Person:
    voice: VoicePrint | None = None
    wish: Wish | None = None
    is_here: bool = False
    """Whether this sitting has heard from them. If not, their name may have been misheard."""
    is_borne_out: bool = False
    """Whether the print matched, when it was last put to the test in this sitting."""


class _Sample(NamedTuple):
    name: str
    before: _Person
    progress: int
    question_id: int


class KnownVoices:
    def __init__(self, config: TableConfig) -> None:
        self.are_told = config.tells_voices
        self._file = voices.file(config.folder)
        self._company = Company()
        self._samples: deque[_Sample] = deque(maxlen=_MOST_UNDONE)
        self._displaced: dict[str, _Person] = {}
        """What was known under a name before a player was renamed to it."""

    @cached_property
    def _people(self) -> dict[str, _Person]:
        return {
            name: _Person(each.print.decoded() if each.print else None, each.wish)
            for name, each in self._file.read().players.items()
        }

    def _person(self, name: str) -> _Person:
        return self._people.get(key(name), _Person())

    def enter(self, company: Company) -> None:
        self._company = company
        self._samples.clear()

    @property
    def learnable(self) -> list[str]:
        """The players who speak, and have not asked to be forgotten."""
        seats = self._company.seats() if self.are_told() else {}
        speaking = (name for seat, name in seats.items() if self._company.speaks(seat))
        return [name for name in speaking if self.wish_of(name) != "do-not-learn"]

    def speakers(self, asked: Collection[str] = ()) -> Speakers:
        prints = {name: voice for name in self.learnable if (voice := self._person(name).voice)}
        return Speakers(prints, frozenset(asked))

    def knows(self, *names: str) -> bool:
        return self.speakers(names).knows_all_asked

    def seat_of(self, name: str | None) -> Colour | None:
        return next((seat for seat, each in self._company.seats().items() if each == name), None)

    def name_at(self, seat: Colour | None) -> str | None:
        return self._company.seats().get(seat) if seat else None

    def wish_of(self, name: str) -> Wish | None:
        return self._person(name).wish

    def has_print(self, name: str) -> bool:
        return self._person(name).voice is not None

    def learn(
        self, name: str, voice: VoicePrint | None, evidence: Evidence, question_id: int
    ) -> None:
        """A print that differs is begun anew, unless it matched the time before."""
        if name not in self.learnable:
            return
        before = self._person(name)
        self._samples.append(_Sample(key(name), before, self._company.progress(), question_id))
        is_stale = evidence is Evidence.DIFFERS and not before.is_borne_out
        old = None if is_stale else before.voice
        is_borne_out = (
            before.is_borne_out if evidence is Evidence.PRESUMED else evidence is Evidence.MATCHES
        )
        new = old.plus(voice) if old and voice else old or voice
        self._people[key(name)] = _Person(new, before.wish, True, is_borne_out)

    def undo(self, progress: int) -> None:
        """Unlearn all that came once so many choices stood."""
        self._take_back(lambda sample: sample.progress >= progress)

    def retract(self, question_id: int) -> None:
        """Unlearn the answer to that question, and all since."""
        self._take_back(lambda sample: sample.question_id >= question_id)

    def _take_back(self, is_void: Callable[[_Sample], bool]) -> None:
        while any(map(is_void, self._samples)):
            name, before, *_ = self._samples.pop()
            self._people[name] = replace(before, wish=self._person(name).wish)

    def rename(self, old: str, new: str, *, setting_up: bool) -> None:
        """What is stored under a misheard name belongs to someone else, and stays."""
        is_theirs = self._person(old).is_here or not (setting_up or self.has_print(new))
        if is_theirs and key(old) != key(new):
            self._displaced[key(new)] = self._person(new)
            if self.wish_of(new) == "do-not-learn":
                self._erase(key(old), "do-not-learn")
            self._move(key(old), key(new))

    def undo_rename(self, old: str, new: str) -> None:
        if key(new) in self._displaced:
            self._move(key(new), key(old))

    def _move(self, old: str, new: str) -> None:
        person = self._people[new] = self._person(old)
        self._people[old] = self._displaced.pop(old, _Person())
        moved = (each._replace(name=new) if each.name == old else each for each in self._samples)
        self._samples = deque(moved, _MOST_UNDONE)
        if person.wish:
            self._store((old, new))

    def set_wish(self, names: Collection[str], wish: Wish | None) -> bool:
        """Returns whether it was stored."""
        for name in names:
            self._people[key(name)] = replace(self._person(name), wish=wish, is_here=True)
        return self._store(map(key, names))

    def forget(self, name: str) -> bool:
        """It is not learnt again until `start_anew`. Returns whether that was stored."""
        self._erase(key(name), "do-not-learn")
        return self._store([key(name)])

    def forget_all(self) -> bool:
        """Those who are not here lose their prints too. Returns whether that was stored."""
        seated = set(map(key, self._company.seats().values()))
        names = {*self._people, *self._file.read().players, *seated}
        for name in names:
            wish = self.wish_of(name)
            self._erase(
                name, "do-not-learn" if name in seated else None if wish == "keep" else wish
            )
        return self._store(names)

    def start_anew(self, name: str) -> None:
        wish = self.wish_of(name)
        self._erase(key(name), None if wish == "do-not-learn" else wish)
        if wish:
            self._store([key(name)])

    def _erase(self, name: str, wish: Wish | None) -> None:
        self._people[name] = _Person(wish=wish, is_here=True)
        self._displaced.pop(name, None)
        self._samples = deque((each for each in self._samples if each.name != name), _MOST_UNDONE)

    def save(self) -> None:
        """Bring the kept prints up to date, but for any that another host has removed."""
        people = self._people if self.are_told() else {}
        if kept := [name for name, each in people.items() if each.wish == "keep" and each.is_here]:
            self._store(kept, only_kept=True)

    def _store(self, names: Iterable[str], *, only_kept: bool = False) -> bool:
        def changed(stored: StoredVoices) -> StoredVoices:
            players = dict(stored.players)
            for name in names:
                if only_kept and not (name in players and players[name].wish == "keep"):
                    continue
                players.pop(name, None)
                if (person := self._person(name)).wish:
                    voice = person.voice if person.wish == "keep" else None
                    kept = StoredPrint.of(voice) if voice else None
                    players[name] = StoredVoice(wish=person.wish, print=kept)
            return StoredVoices(players=players)

        return self._file.change(changed)
