"""The any-time commands that mean the same in every game, and in the lobby."""

from collections.abc import Callable
from functools import partial

from host.audio.sounds import Sound
from host.dialogue.commands.voice import VoiceCommands
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Change, Command
from host.dialogue.question import Controls, Prompt, Question, Timing, options_of, yes_or_no
from host.language.interpreter import AnswerSet


class GeneralCommands:
    def __init__(self, talk: Conversation, is_saved: Callable[[], bool]) -> None:
        self._talk, self._out, self._is_saved = talk, talk.out, is_saved
        self.voice = VoiceCommands(talk)

    def all(self) -> dict[str, Command]:
        set_replies = self._out.script.set_replies.items()
        return {
            **{command: partial(self._tell, line) for command, line in set_replies},
            "repeat": self._repeat,
            "help": self._help,
            "sounds": self._sounds,
            "pause": self._pause,
            "go-on": lambda: None,
            "stop": self._stop,
            "hush": lambda: None,
            "lesson": self.lesson,
            "keys": self._keys,
            "code": self._tell_code,
            **self.voice.commands(),
        }

    def introduce_table(self) -> None:
        """Say how well the host hears, and whether there are keys and pads."""
        self._talk.acuity.check()
        if self._talk.config.single_keys:
            self._out.say("keys-on")
        if self._talk.config.invitation:
            self._tell_code()

    def lesson(self) -> None:
        for step in self._out.script.lesson:
            self._out.speak(step.say)
            if step.then:
                self._out.play(step.then)

    def _tell(self, line: str, *_: str) -> None:
        self._out.say(line)

    def _repeat(self) -> None:
        question = self._talk.question
        self._out.repeat(question.prompt.recap if question else ())

    def _help(self) -> None:
        if question := self._talk.question:
            self._out.speak(self._talk.channels.choices(question))
        self._out.say("help", wake=self._talk.wake)

    def _keys(self) -> None:
        if not self._talk.config.single_keys:
            self._out.say("no-keys")
            return
        if question := self._talk.question:
            self._out.speak(self._talk.channels.keys.choices(question))
        self._out.say("all-keys")

    def _tell_code(self) -> None:
        if invitation := self._talk.config.invitation:
            name = "code-here" if invitation.address.startswith("127.") else "code"
            self._out.say(name, address=invitation.address, code=", ".join(invitation.code))
        else:
            self._out.say("no-screen")

    def _sounds(self) -> None:
        for sound in Sound:
            self._out.play(sound)
            self._out.say(f"sound-{sound}")

    def _pause(self) -> None:
        """Players may come and go without ending it."""
        talk = self._talk
        question = Question(
            "paused",
            Prompt(self._out.script.line("paused")),
            AnswerSet(("paused",)),
            options_of(talk.book, "paused", "resume"),
            controls=Controls(heading=self._out.script.line("pad-paused"), covers_card=True),
            timing=Timing(reminds=False),
        )
        while talk.ask(question) is None:
            if talk.withdrawal.change not in (Change.SEATS, Change.SEATS_AND_CARD):
                return
        self._out.say("going-on")

    def _stop(self) -> None:
        """Said again while its own question is open, it is a yes."""
        talk = self._talk
        if not (talk.question and talk.question.name == "stop"):
            answer = talk.ask(yes_or_no(talk.book, "stop", Prompt(self._out.script.line("stop"))))
            if answer is None or answer.name != "yes":
                return
        call = f"{talk.wake}, " if talk.config.stands_by else ""
        talk.end("stopped-and-saved" if self._is_saved() else "stopped", call=call)
