"""The any-time commands that mean the same in every game."""

from collections.abc import Callable
from functools import partial

from host.sound import Sound
from host.talk.conversation import Command, Conversation
from host.talk.question import Question
from host.talk.table import Stop

_STEPS = {"faster": 1.15, "slower": 1 / 1.15, "louder": 1.4, "quieter": 1 / 1.4}
_PACES, _VOLUMES = (0.5, 3.0), (0.15, 2.0)


def yes_or_no(name: str, line: str, player: str | None = None, *more: str) -> Question:
    return Question(name, line, ("yes-no", *more), ("yes", "no"), player)


class Commands:
    def __init__(self, talk: Conversation, is_saved: Callable[[], bool]) -> None:
        self._talk = talk
        self._pace = self._volume = 1.0
        self._is_saved = is_saved

    def all(self) -> dict[str, Command]:
        return {
            "repeat": self._talk.repeat,
            "help": self._help,
            "sounds": self._sounds,
            "pause": self._pause,
            "go-on": lambda: None,
            "stop": self._stop,
            **{name: partial(self._adjust, name) for name in _STEPS},
        }

    def _is_open(self, name: str) -> bool:
        return self._talk.question is not None and self._talk.question.name == name

    def _help(self) -> None:
        if self._talk.question:
            self._talk.speak(self._talk.choices(self._talk.question))
        self._talk.say("help", wake=self._talk.wake)

    def _sounds(self) -> None:
        for sound in Sound:
            self._talk.play(sound)
            self._talk.say(f"sound-{sound}")

    def _pause(self) -> None:
        line = self._talk.script.line("paused")
        self._talk.ask(Question("paused", line, ("paused",), ("go on",), remind=False))
        self._talk.say("going-on")

    def _stop(self) -> None:
        question = yes_or_no("stop", self._talk.script.line("stop"))
        if self._is_open("stop") or self._talk.ask(question).name == "yes":
            self._talk.say("stopped-and-saved" if self._is_saved() else "stopped")
            self._talk.finish_talking()
            raise Stop

    def _adjust(self, name: str) -> None:
        before = (self._pace, self._volume)
        if name in ("faster", "slower"):
            self._pace = min(max(self._pace * _STEPS[name], _PACES[0]), _PACES[1])
        else:
            self._volume = min(max(self._volume * _STEPS[name], _VOLUMES[0]), _VOLUMES[1])
        self._talk.table.set_manner(self._pace, self._volume)
        self._talk.say("at-limit" if (self._pace, self._volume) == before else name)
