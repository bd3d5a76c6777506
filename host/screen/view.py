"""What the pages show. It is made from events alone, and no event holds a secret."""

import itertools
import time
from collections import deque
from collections.abc import Mapping
from typing import Any

Fields = Mapping[str, Any]
_CAPTIONS = 12
_ON_THE_CARD = dict.fromkeys(("card", "task", "answer", "tally", "verdicts"))


class View:
    def __init__(self) -> None:
        self.seats: dict[str, str] = {}
        self._scene: dict[str, Any] = {}
        self._offers: dict[str, dict[str, Any]] = {}
        self._captions: deque[dict[str, Any]] = deque(maxlen=_CAPTIONS)
        self._numbers = itertools.count(1)
        self._sand: tuple[int, float] | None = None

    def take(self, event: str, fields: Fields) -> None:
        scene = self._scene
        if event == "scene":
            self._change(dict(fields))
        elif event in ("say", "heard") and fields["text"]:
            self._caption("host" if event == "say" else "table", fields["text"])
        elif event == "sound":
            self._sand = None
            self._caption(
                "host", "The sound is back." if fields["working"] else "No sound. Paused."
            )
        elif event == "ask":
            scene["asked"] = fields["player"]
        elif event == "go":
            # What a player must remember is not to be read off the screen.
            self._captions.clear()
            self._sand = (fields["seconds"], time.monotonic() + fields["seconds"])
            scene["asked"] = fields["player"]
        elif event == "verdict":
            scene["verdicts"] = (scene.get("verdicts") or {}) | {
                fields["player"]: fields["success"]
            }
        elif event == "positions":
            self.seats = {colour: name for name, colour in fields["colours"].items()}
            scene |= {"spaces": {c: fields["positions"][n] for c, n in self.seats.items()}}
            scene["winners"] = None
        elif event == "end":
            scene["winners"] = fields["winners"]

    def _caption(self, who: str, text: str) -> None:
        self._captions.append({"n": next(self._numbers), "who": who, "text": text[:500]})

    def _change(self, changes: dict[str, Any]) -> None:
        self.seats = changes.pop("seats", self.seats)
        if changes.pop("sand", True) is None:
            self._sand = None
        if (pads := changes.pop("pads", None)) is not None:
            self._offers = {seat: self._numbered(seat, offer) for seat, offer in pads.items()}
            self._scene["asked"] = None
        if "card" in changes:
            self._scene |= _ON_THE_CARD
        if "marks" in changes:
            self._scene |= {"spaces": {}, "winners": None}
        self._scene |= changes

    def _numbered(self, seat: str, offer: dict[str, Any]) -> dict[str, Any]:
        """A tap names its offer, so that a late or second one cannot answer the next question."""
        before = self._offers.get(seat, {})
        return (
            before
            if before == offer | {"n": before.get("n")}
            else offer | {"n": next(self._numbers)}
        )

    def accepts(self, seat: str, number: int, text: str) -> bool:
        offer = self._offers.get(seat, {})
        if offer.get("n") != number or not (offer.get("words") or text in offer["options"]):
            return False
        if offer["question"] not in ("attempt", "count"):
            del self._offers[seat]
        return True

    def public(self) -> dict[str, Any]:
        sand = self._sand and {"seconds": self._sand[0], "left": self._sand[1] - time.monotonic()}
        seats = [{"colour": colour, "name": name} for colour, name in self.seats.items()]
        return self._scene | {"seats": seats, "sand": sand, "captions": list(self._captions)}

    def offer(self, seat: str) -> dict[str, Any] | None:
        return self._offers.get(seat)
