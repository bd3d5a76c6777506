"""What the host says about how well it hears."""

from host.dialogue.table import Acuity, TableConfig
from tests.support.typed_table import greeted

SOON = "I'll hear better in a few minutes"


def test_it_says_once_that_it_will_hear_better_and_once_that_it_will_not():
    acuity = [Acuity.IMPROVING]
    table = greeted(TableConfig(acuity=lambda _: acuity[0]), players=("Ana", "Ben"), track=200)
    assert SOON in table.reply
    for answers in range(40):
        acuity[0] = Acuity.IMPROVING if answers < 20 else Acuity.REDUCED
        table.say(*table.options[:1] or [""])
    told = " ".join(line["text"] for line in table.all("say"))
    assert (told.count(SOON), told.count("couldn't download my better hearing")) == (1, 1)
