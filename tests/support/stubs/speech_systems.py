"""Runs the system voice's worker, with pyttsx3's real driver over a stub of SAPI or of AppKit.

Arguments: the folder that holds pyttsx3, the platform, and how the stub behaves.
A line "sounds" for 100 samples a letter at the usual rate, and for fewer at a faster one.
"""

import runpy
import sys
from collections import deque
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numpy as np
import soundfile

events = deque()
"""What the system's event loop has yet to deliver."""


def module(name, **contents):
    sys.modules[name] = made = ModuleType(name)
    vars(made).update(contents)
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, made)
    return made


def deliver():
    while events:
        events.popleft()()


def write(path, text, speed, kind):
    with Path(path).open("wb") as file:
        soundfile.write(file, np.full(round(100 * len(text) / speed), 0.25), 22050, format=kind)


def windows(behaviour):
    class Voice:
        Voice = SimpleNamespace(Id="David")
        AudioOutputStream = None

        def GetVoices(self):  # noqa: N802
            return [self.Voice]

        def Speak(self, text, flags=0):  # noqa: N802
            if behaviour == "broken":
                raise OSError("no voice is installed")
            write(self.AudioOutputStream.path, text, 1.11**self.Rate, "WAV")
            if behaviour != "no events":
                events.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))
            if behaviour == "events at once":
                deliver()

    class Stream:
        def Open(self, path, mode):  # noqa: N802
            self.path = path

        def close(self):
            pass

    kinds = {"sapi.spvoice": Voice, "sapi.spfilestream": Stream}
    module("comtypes")
    module(
        "comtypes.client",
        CreateObject=lambda name: kinds[name.lower()](),
        GetEvents=lambda voice, sink: setattr(voice, "sink", sink),
    )
    module("comtypes.gen", SpeechLib=SimpleNamespace(SSFMCreateForWrite=3))
    module("pythoncom", PumpWaitingMessages=deliver)


def macos(_):
    stoppers = []

    class NSObject:
        @classmethod
        def alloc(cls):
            return cls()

        def init(self):
            return self

    class Stopper(NSObject):
        addRunLoopStopper_toRunLoop_ = staticmethod(lambda new, _: stoppers.append(new))  # noqa: N815
        removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _: stoppers.pop())  # noqa: N815

        def shouldRun(self):  # noqa: N802
            return not self.shouldStop

    def synthesiser(_):
        def speak(text, path):
            def finish():
                write(path, text, made.words_a_minute / 170, "AIFF")
                made.delegate.speechSynthesizer_didFinishSpeaking_(made, True)

            events.append(finish)

        made = SimpleNamespace(
            setDelegate_=lambda delegate: setattr(made, "delegate", delegate),
            setRate_=lambda rate: setattr(made, "words_a_minute", rate),
            rate=lambda: made.words_a_minute,
            startSpeakingString_toURL_=speak,
            stopSpeaking=lambda: None,
        )
        return made

    def schedule(seconds, target, selector, *_):
        events.append(lambda: getattr(target, selector.replace(":", "_"))(None))

    loop = SimpleNamespace(
        limitDateForMode_=lambda _: None, runMode_beforeDate_=lambda *_: deliver() or True
    )
    allocated = SimpleNamespace(initWithVoice_=synthesiser)
    module("objc", python_method=lambda method: method, super=super)
    module("AppKit", NSSpeechSynthesizer=SimpleNamespace(alloc=lambda: allocated))
    foundation = module(
        "Foundation",
        NSObject=NSObject,
        NSTimer=SimpleNamespace(
            scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule
        ),
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
        NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        NSURL=SimpleNamespace(fileURLWithPath_=Path),
        NSDefaultRunLoopMode="default",
    )
    # PyObjC's package imports its own submodules, and so holds its own name.
    foundation.Foundation = foundation
    module("PyObjCTools")
    module(
        "PyObjCTools.AppHelper",
        PyObjCAppHelperRunLoopStopper=Stopper,
        stopEventLoop=lambda: stoppers[-1].stop(),
    )


if __name__ == "__main__":
    folder, platform, behaviour = sys.argv[1:]
    sys.path.insert(0, folder)
    {"win32": windows, "darwin": macos}[platform](behaviour)
    sys.platform = platform
    runpy.run_module("host.voice.system_worker", run_name="__main__")
