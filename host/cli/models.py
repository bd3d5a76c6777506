"""`tablehost models`: list, fetch and verify."""

import os
import shlex
from argparse import Namespace

from host import aloud
from host.cli import parts
from host.cli.fetching import fetch
from host.errors import BadInput
from host.store import models as store
from host.store import places


def _named(names: list[str]) -> list[str]:
    known = list(store.catalogue())
    groups = {"all": known, "voices": [name for name in known if name.startswith("piper")]}
    if unknown := [name for name in names if name not in (*known, *groups)]:
        raise BadInput(
            f"There is no model {unknown[0]!r}. Choose from: {', '.join([*known, *groups])}"
        )
    return list(dict.fromkeys(each for name in names for each in groups.get(name, [name])))


def _needed() -> list[str]:
    return [*parts.with_scout(parts.model_for("whisper", None)), "piper-ljspeech"]


def models(options: Namespace) -> int:
    names = _named(options.names)
    usual = {name: store.folder_of(name) for name in store.catalogue()}
    needed = _needed()
    if options.folder:
        os.environ["TABLEHOST_MODELS"] = options.folder
    there = [name for name in usual if store.folder_of(name).is_dir()]
    if options.job == "verify":
        return _verify(names or list(dict.fromkeys([*there, *_needed()])), options.folder)
    if options.job == "fetch":
        for name in names or needed:
            with store.set_aside_if_damaged(name):
                store.adopt(name, usual[name])
                print(f"{name}: ready in {fetch(name)}")
        aloud.speak("The models are ready.")
        if options.folder:
            print("Copy that folder to the other machine, and set TABLEHOST_MODELS to it there.")
        return 0
    for name in names or usual:
        model, state = store.catalogue()[name], "on disk" if name in there else "not fetched"
        print(f"{name:15} {state:12} {model.megabytes:4} MB to download, {model.licence}")
    print(f"They are kept in {places.models()}")
    return 0


def _verify(names: list[str], folder: str | None) -> int:
    faults, where = 0, f" --folder {shlex.quote(folder)}" if folder else ""
    for name in names:
        if store.is_intact(name):
            print(f"{name}: intact")
        else:
            state, faults = "damaged" if store.folder_of(name).is_dir() else "missing", faults + 1
            print(f"{name}: {state}. To mend it, run: tablehost models fetch {name}{where}")
    return min(faults, 1)
