"""Attempts to give to a judge, and its verdict in a word."""

from host.hearing.utterance import Attempt, Hypothesis, Utterance, Word


def spoken(*readings, speech=5.0):
    """Each reading is a text, or a text and its share of belief."""
    pairs = [(each, 1.0) if isinstance(each, str) else each for each in readings]
    hypotheses = tuple(Hypothesis(tuple(map(Word, text.split())), chance) for text, chance in pairs)
    return Attempt((Utterance(hypotheses),), knocks=0, speech=speech, over=True)


def typed(line):
    return Attempt((Utterance.of_text(line),), over=True)


def outcome(judge, attempt):
    tally = judge.tally(attempt)
    return "won" if tally.won else "ask" if tally.unsure else "lost"


def items(text):
    return [item.split("/") for item in text.split()]


def marked(text, unheard=0):
    """A word that begins with "?" is unclear, and one with "!" is someone else's."""
    words = tuple(
        Word(each.lstrip("?!"), 0.0, 0.0, -2.0 * (each[0] == "?"), each[0] == "!")
        for each in text.split()
    )
    hypothesis = Hypothesis(words, 1.0, sum(word.log_probability for word in words))
    return Attempt((Utterance((hypothesis,), unheard=unheard),), knocks=0, speech=5.0, over=True)
