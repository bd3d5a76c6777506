"""The process behind `system.SystemVoice`: one order a line, until its input ends."""

import json
import sys
import time
from pathlib import Path

import pyttsx3


def main() -> None:
    engine = pyttsx3.init()
    for line in sys.stdin:
        order = json.loads(line)
        finished: list[object] = []
        token = engine.connect("finished-utterance", lambda **news: finished.append(news))  # noqa: B023
        if engine.getProperty("rate") != order["rate"]:
            engine.setProperty("rate", order["rate"])
            # eSpeak takes this on another thread, and runAndWait cancels whatever is still queued.
            time.sleep(0.05)
        engine.save_to_file(order["text"], order["to"])
        engine.runAndWait()
        # With eSpeak, runAndWait returns before the file is written.
        while not (finished and Path(order["to"]).exists()):
            time.sleep(0.002)
        engine.disconnect(token)
        print("\nrendered", flush=True)


if __name__ == "__main__":
    main()
