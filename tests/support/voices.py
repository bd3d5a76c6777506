"""A table whose players have made-up voices, and an ear that knows them by their prints."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from host.dialogue.inputs import Closed
from host.dialogue.table import TableConfig
from host.games.four_pictures.host import Host as QuizHost
from host.hearing.expectation import Expectation
from host.hearing.speakers.prints import CEPSTRUM_SIZE, EMBEDDING_SIZE, VoicePrint
from host.hearing.utterance import Attempt, Utterance
from host.session.definition import GameOptions
from host.store import places
from host.store.players import voices
from host.tables.typed import PipedTable
from tests.support import four_pictures, ten_seconds
from tests.support.typed_table import Typed, hosting, session

VOICES = ("Ana", "Ben", "Cleo", "Dmitri", "Gran", "Ana, far off")
PLAYERS = VOICES[:3]
CHATTER = "ten nine eight seven six five four three two one"


def print_of(voice, syllables=10):
    return VoicePrint(
        np.eye(EMBEDDING_SIZE, dtype=np.float32)[[VOICES.index(voice)] * syllables],
        np.eye(CEPSTRUM_SIZE, dtype=np.float32)[[VOICES.index(voice)] * syllables],
    )


def makeup(voice_print):
    """How many of its syllables are in each voice."""
    return dict(Counter(VOICES[at] for at in voice_print.embeddings.argmax(axis=1)))


def heard_as(voice, text, speakers):
    """A print is of the voice that most of it is in. Each word is a syllable."""
    like = [
        name
        for name, each in speakers.known.items()
        if 2 * makeup(each).get(voice, 0) > len(each.embeddings)
    ]
    return replace(
        Utterance.of_text(text),
        typed=False,
        speaker=like[0] if len(like) == 1 else None,
        is_other=speakers.knows_all_asked and speakers.asked.isdisjoint(like),
        voice=print_of(voice, len(text.split())),
    )


class _Quiet(NamedTuple):
    until: float


class _Room(PipedTable):
    by_ear = True

    def __init__(self, reports, lines):
        super().__init__(reports, lines)
        self.clock, self.expected, self.attempt = 0.0, Expectation(), None
        self._inputs, self._quiet_until = lines, 0.0

    def now(self):
        return self.clock

    def expect(self, expected):
        self.expected = expected

    def turn_hourglass(self, seconds, expected):
        self.attempt = expected

    def wait(self, until):
        while True:
            if self.clock < self._quiet_until:
                self.clock = max(self.clock, min(until, self._quiet_until))
                if self.clock >= until:
                    return None
            given = next(self._inputs, Closed())
            if not isinstance(given, _Quiet):
                return Utterance.of_text(given, self.clock) if isinstance(given, str) else given
            self._quiet_until = given.until


class Spoken(Typed):
    """The host's lines take no time, and each utterance takes a second."""

    def __init__(self, play):
        def table(*arguments):
            self.room = _Room(*arguments)
            return self.room

        super().__init__(play, table)

    def hears(self, voice, text, **fields):
        said = heard_as(voice, text, self.room.expected.speakers)
        now = self.room.clock = self.room.clock + 1
        self.last = replace(said, **{"start": now - 0.5, "end": now} | fields)
        return self.say(self.last)

    def goes_on(self, voice, text, **fields):
        """The final result, for the speech that was last heard."""
        unchanged = text == self.last.text
        return self.hears(
            voice, text, start=self.last.start, revises=True, unchanged=unchanged, **fields
        )

    def attempts(self, *parts):
        """Each part is a voice and its words."""
        speakers = (self.room.attempt or Expectation()).speakers
        said = (heard_as(voice, text, speakers) for voice, text in parts)
        said = (replace(each, voice=None) if each.is_other else each for each in said)
        return self.say(Attempt(tuple(said), knocks=0, over=True))

    def waits(self, seconds):
        return self.say(_Quiet(self.room.clock + seconds))

    @property
    def listens_for(self):
        return set(self.room.expected.speakers.asked)

    @property
    def prints(self):
        return {name: makeup(each) for name, each in self.room.expected.speakers.prints.items()}

    @property
    def questions(self):
        return [ask["question"] for ask in self.all("ask")]


def config(room=None):
    return TableConfig(places.room(room), tells_voices=lambda: True)


def keep(prints, room=None):
    """As from another day. `prints` gives the voice that each name's print is in."""
    players = {
        name.lower(): voices.StoredVoice(wish="keep", print=voices.StoredPrint.of(print_of(voice)))
        for name, voice in prints.items()
    }
    voices.file(places.room(room)).change(
        lambda old: voices.StoredVoices(players=old.players | players)
    )


def on_disk(room=None):
    players = voices.file(places.room(room)).read().players
    return {name: makeup(each.print.decoded()) for name, each in players.items() if each.print}


def _keep_known(known):
    keep(known if isinstance(known, dict) else {name: name for name in known})


def race(known=PLAYERS, *, cards=(), rolls=(), task=None, names=(), **board):
    """Ten Seconds, with Ana to accept or pass."""
    _keep_known(known)
    game, dealer = ten_seconds.game_of(*names, **board), ten_seconds.rigged(cards, rolls, task)
    return Spoken(hosting(game, dealer, config=config()))


def quiz(kind="one", known=VOICES[:4], players=4):
    """Four Pictures, with Ana as captain and Ben to wager."""
    _keep_known(known)
    game, dealer = four_pictures.game_of(players), four_pictures.dealer(four_pictures.ROLL[kind])
    return Spoken(hosting(game, dealer, QuizHost, "four-pictures", config()))


def sitting(room=None, **options):
    """A table at the very start, with the real dice and deck."""
    chosen = GameOptions(**{"seed": 119, "game": "ten-seconds"} | options)
    return Spoken(lambda table: session(table, chosen, config(room)).run())


def named(names="Ana, Ben and Cleo", **options):
    return sitting(**options).hears("Ana", names)


def enrolled(**options):
    """All three have been learnt, and the host asks whether to keep their voices."""
    table = named(**options)
    for voice in PLAYERS:
        table.hears(voice, CHATTER)
    return table
