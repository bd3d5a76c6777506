"""`tablehost models`: list, fetch and verify."""

import os
import shlex
from argparse import Namespace

from host.base.errors import BadInput
from host.cli import loading, optional_models
from host.cli.fetching import fetch
from host.language.wording import worded
from host.store import models as store
from host.store import places
from host.tables import aloud


def _expanded(names: list[str]) -> list[str]:
    known = list(store.catalogue())
    groups = {"all": known, "voices": [name for name in known if name.startswith("piper")]}
    if unknown := [name for name in names if name not in (*known, *groups)]:
        raise BadInput("models-unknown", name=unknown[0], choices=[*known, *groups])
    return list(dict.fromkeys(each for name in names for each in groups.get(name, [name])))


def _needed() -> list[str]:
    recognisers = loading.required_models(loading.model_for("whisper", None))
    return [*recognisers, "piper-ljspeech", *optional_models.NAMES]


def models(options: Namespace) -> int:
    names = _expanded(options.names)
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
                store.copy_from(name, usual[name])
                print(worded("models-ready-in", name=name, folder=fetch(name)))
        aloud.speak(worded("models-ready"))
        if options.folder:
            print(worded("models-copy-folder"))
        return 0
    for name in names or usual:
        model = store.catalogue()[name]
        state = worded("models-on-disk" if name in there else "models-not-on-disk")
        facts = {"megabytes": model.megabytes, "licence": model.licence}
        print(worded("models-row", name=name, state=state, **facts))
    print(worded("models-kept-in", folder=places.models()))
    return 0


def _verify(names: list[str], folder: str | None) -> int:
    faults, where = 0, f" --folder {shlex.quote(folder)}" if folder else ""
    for name in names:
        if store.is_intact(name):
            print(worded("models-intact", name=name))
        else:
            faults += 1
            id_ = "models-damaged" if store.folder_of(name).is_dir() else "models-missing"
            print(worded(id_, name=name, flags=where))
    return min(faults, 1)
