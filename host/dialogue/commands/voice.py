"""The commands that change how the host talks. What they set is remembered."""

from functools import partial

from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.store import settings
from host.store.settings import PACES, VOLUMES

_FASTER = 1.15
"""The factor of one step in speed."""
_LOUDER = 1.4
"""The factor of one step in volume."""


class VoiceCommands:
    def __init__(self, talk: Conversation) -> None:
        self._talk, self._file = talk, settings.file(talk.config.folder)
        self.settings = talk.config.settings
        self._apply()

    def commands(self) -> dict[str, Command]:
        return {
            "faster": lambda: self._scale("faster", "pace", self.settings.pace * _FASTER),
            "slower": lambda: self._scale("slower", "pace", self.settings.pace / _FASTER),
            "louder": lambda: self._scale("louder", "volume", self.settings.volume * _LOUDER),
            "quieter": lambda: self._scale("quieter", "volume", self.settings.volume / _LOUDER),
            **{
                f"{name}-speed": partial(self._set, "speed-set", pace=pace)
                for name, pace in {"half": 0.5, "normal": 1.0, "double": 2.0, "triple": 3.0}.items()
            },
            "brief": partial(self._set, "brief", brief=True),
            "full-talk": partial(self._set, "full-talk", brief=False),
            "other-talk": self._other_talk,
            "turn-sound-on": partial(self._set, "turn-sound-on", turn_sound=True),
            "turn-sound-off": partial(self._set, "turn-sound-off", turn_sound=False),
            "voice": self._next_voice,
            "microphone": self._next_microphone,
            "settings": self._tell,
        }

    def _apply(self) -> None:
        self._talk.out.script.set_brief(self.settings.brief)
        self._talk.table.apply_settings(self.settings)

    def _set(self, line: str, **changes: float | str) -> None:
        self.settings = self.settings.model_copy(update=changes)
        is_stored = self._file.change(lambda stored: stored.model_copy(update=changes))
        self._apply()
        self._talk.out.say(line, **changes)
        if not is_stored:
            self._talk.out.say("not-stored")

    def _scale(self, line: str, field: str, wanted: float) -> None:
        least, most = PACES if field == "pace" else VOLUMES
        value = round(min(max(wanted, least), most), 3)
        self._set("at-limit" if value == getattr(self.settings, field) else line, **{field: value})

    def _other_talk(self) -> None:
        self._set("full-talk" if self.settings.brief else "brief", brief=not self.settings.brief)

    def _next_voice(self) -> None:
        voices, now = self._talk.config.voices(), self.settings.voice
        if set(voices) <= {now}:
            self._talk.out.say("one-voice")
        else:
            after = voices.index(now) + 1 if now in voices else 0
            self._set("voice", voice=voices[after % len(voices)])

    def _next_microphone(self) -> None:
        microphones = self._talk.config.microphones()
        if len(microphones) < 2:
            self._talk.out.say("one-microphone")
        else:
            self._set("microphone", microphone=microphones[1])

    def _tell(self) -> None:
        talk, now = self._talk, self.settings
        talk.out.say("settings", pace=round(100 * now.pace), volume=round(100 * now.volume))
        talk.out.say("brief" if now.brief else "full-talk")
        talk.out.say("turn-sound-on" if now.turn_sound else "turn-sound-off")
        if talk.config.voices():
            talk.out.say("voice", voice=now.voice)
        for microphone in talk.config.microphones()[:1]:
            talk.out.say("microphone", microphone=microphone)
        talk.out.say("settings-hint")
