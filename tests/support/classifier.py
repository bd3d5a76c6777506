"""A stand-in for the sentence model, for tests of what the dialogue does with its labels."""

from host.dialogue.table import TableConfig


class Labelled:
    def __init__(self, labels):
        self._labels = labels

    def probabilities(self, said):
        """The label of the first cue among the words, or else other talk."""
        text = " ".join(said)
        label = next((label for cue, label in self._labels.items() if cue in text), "other")
        return {"other": 0.001} | {label: 0.999}


def labelling(labels):
    return TableConfig(sentence_model=lambda: Labelled(labels))
