"""Settings that the table changes by asking."""

import pytest

from host.dialogue.table import TableConfig
from host.games import registry
from host.store import learnt, settings
from tests.support.ten_seconds import seated
from tests.support.typed_table import greeted


def test_settings_are_told_and_remembered(home):
    config = TableConfig(
        voices=lambda: ["ljspeech", "john"], microphones=lambda: ["Built-in", "USB"]
    )
    table = greeted(config).say("triple speed", "faster")
    assert "as far as it goes" in table.reply
    table.say("quieter", "be brief", "change your voice", "next microphone", "settings")
    assert "300 percent, and my volume 71 percent. I'll be brief." in table.reply
    stored = settings.file(home).read()
    assert (stored.pace, stored.voice, stored.microphone, stored.brief) == (3, "john", "USB", True)


@pytest.mark.parametrize("game", registry.games().names)
def test_brief_talk_is_shorter_and_asks_the_same(game):
    def talk(config):
        table = greeted(config, game=game, players=("Ana", "Ben"))
        for _ in range(20):
            table.say(*table.options[:1] or [""])
        return sum(len(line["text"]) for line in table.all("say")), table.all("ask")

    full, brief = talk(None), talk(TableConfig(settings=settings.Settings(brief=True)))
    assert (brief[0] < 0.9 * full[0], brief[1]) == (True, full[1])


def test_a_setting_or_a_forgetting_that_cannot_be_stored_is_told(home):
    learnt.remember("fruit", ["oca"])
    for name in ("settings", "terms"):
        (home / f"{name}.json.lock").unlink(missing_ok=True)
        (home / f"{name}.json.lock").mkdir()
    assert "won't remember it" in seated().say("faster").reply
    assert "couldn't forget oca" in seated().say("forget the word oca").reply
