"""The process behind `system.SystemVoice`: one request a line, until its input ends."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import pyttsx3


def main() -> None:
    engine = pyttsx3.init()
    finished: list[object] = []
    errors: list[Exception] = []
    engine.connect("finished-utterance", lambda **event: finished.append(event))
    # pyttsx3 catches its drivers' errors, and goes on as if there were none.
    engine.connect("error", lambda exception, **_: errors.append(exception))
    for line in sys.stdin:
        request = json.loads(line)
        finished.clear()
        if engine.getProperty("rate") != request["rate"]:
            engine.setProperty("rate", request["rate"])
            # eSpeak takes this on another thread, and runAndWait cancels whatever is still queued.
            time.sleep(0.05)
        engine.save_to_file(request["text"], request["to"])
        if sys.platform == "win32":
            _run_queue(engine)
        else:
            engine.runAndWait()
            # With eSpeak, runAndWait returns before the file is written.
            while not (errors or (finished and Path(request["to"]).exists())):
                time.sleep(0.002)
        if errors:
            raise errors[0]
        print("\nrendered", flush=True)


def _run_queue(engine: Any) -> None:
    """SAPI's driver writes the whole file in one call, and sends no finished-utterance for it."""
    engine.startLoop(False)
    engine.iterate()
    engine.endLoop()


if __name__ == "__main__":
    try:
        main()
    except Exception as error:
        print(f"\nfailed: {error!a}", flush=True)
