"""The any-time commands that mean the same in every game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from host.sound import Sound
from host.talk.conversation import Command, Conversation, Reseated
from host.talk.manner import Manner
from host.talk.question import Question
from host.talk.table import Stop

_LINGER = 15.0
"""Seconds after the end in which the table can overrule it, or ask for another game."""


def yes_or_no(name: str, line: str, player: str | None = None, *more: str) -> Question:
    return Question(name, line, ("yes-no", *more), ("yes", "no"), player)


def another(line: str) -> Question:
    return Question("again", line, ("yes-no", "again"), ("no", "yes"), patience=_LINGER)


def wait_until_ready(talk: Conversation, line: str, player: str | None, **more: Any) -> None:
    question = Question("ready", line, ("ready",), ("ready",), player, **more)
    while talk.ask(question).name != "ready":
        question = replace(question, line=talk.script.line("no-hurry"), remind=False)


class Commands:
    def __init__(self, talk: Conversation, is_saved: Callable[[], bool]) -> None:
        self._talk = talk
        self.manner = Manner(talk)
        self._is_saved = is_saved

    def all(self) -> dict[str, Command]:
        return {
            "repeat": self._talk.repeat,
            "help": self._help,
            "sounds": self._sounds,
            "pause": self._pause,
            "go-on": lambda: None,
            "stop": self._stop,
            "hush": lambda: None,
            "lesson": self.lesson,
            "keys": self._keys,
            "code": self.tell_code,
            **self.manner.commands(),
        }

    def _is_open(self, name: str) -> bool:
        return self._talk.question is not None and self._talk.question.name == name

    def _help(self) -> None:
        if self._talk.question:
            self._talk.speak(self._talk.choices(self._talk.question))
        self._talk.say("help", wake=self._talk.wake)

    def _keys(self) -> None:
        if not self._talk.fittings.keyed:
            self._talk.say("no-keys")
            return
        if self._talk.question:
            self._talk.speak(self._talk.keys.choices(self._talk.question))
        self._talk.say("all-keys")

    def tell_fittings(self) -> None:
        self._talk.acuity.check()
        if self._talk.fittings.keyed:
            self._talk.say("keys-on")
        if self._talk.fittings.invitation:
            self.tell_code()

    def tell_code(self) -> None:
        if invitation := self._talk.fittings.invitation:
            address, code = invitation
            name = "code-here" if address.startswith("127.") else "code"
            self._talk.say(name, address=address, code=", ".join(code))
        else:
            self._talk.say("no-screen")

    def lesson(self) -> None:
        for step in self._talk.script.lesson:
            self._talk.speak(step.say)
            if step.then:
                self._talk.play(step.then)

    def _sounds(self) -> None:
        for sound in Sound:
            self._talk.play(sound)
            self._talk.say(f"sound-{sound}")

    def _pause(self) -> None:
        line, change = self._talk.script.line("paused"), None
        while True:
            try:
                self._talk.ask(Question("paused", line, ("paused",), ("go on",), remind=False))
                break
            except Reseated as reseated:
                change = reseated
        self._talk.say("going-on")
        if change:
            raise change

    def _stop(self) -> None:
        question = yes_or_no("stop", self._talk.script.line("stop"))
        if self._is_open("stop") or self._talk.ask(question).name == "yes":
            call = f"{self._talk.wake}, " if self._talk.fittings.stands_by else ""
            self._talk.say("stopped-and-saved" if self._is_saved() else "stopped", call=call)
            self._talk.finish_talking()
            raise Stop
