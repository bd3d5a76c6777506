"""A spoken table that hears a script, on a virtual clock."""

from scripts.bench.scripted import ScriptedTable


def played(play, script, table=None):
    """`script` maps the number of a question to what is heard after it: (seconds later, words).

    In place of words, a seat and a label are a tap.
    """
    table = table or ScriptedTable()

    def on_ask(ask):
        for after, words, *revises in script.get(len(said(table, "ask")), ()):
            if isinstance(words, tuple):
                table.taps(*words, table.now() + after)
            else:
                table.hears(words, table.now() + after, revises=bool(revises))

    table.on_ask = on_ask
    for at, words in script.get(0, ()):
        table.hears(words, at)
    play(table)
    return table


def said(table, kind="say", field="text"):
    return [event.get(field) for event in table.events if event["type"] == kind]
