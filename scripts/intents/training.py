"""Fit a logistic regression to each example's sentence vector and its words."""

import random
from collections import Counter

import numpy as np
import scipy.sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from host.cli import sentence_model
from host.cli.fetching import fetch
from host.language.en.sentences.features import STAND_INS, for_encoder, terms
from host.language.sentences.classifier import WEIGHTS
from host.language.sentences.encoder import SentenceEncoder
from scripts.intents.examples import Example, digest, examples

_WORDS_SCALE = 0.6  # The length of the words' features, beside a sentence vector's 1.
_REGULARISATION = 40.0  # scikit-learn's C.
_FEWEST_USES = 3  # Of a word or pair, for it to get weights of its own.
_PADDED = 0.35  # The share of examples that is shown again with a filler or a name.
_BEFORE = ("um", "oh", "er", "well", "hmm", "so", "right", "ooh", "ha", "hey", "okay", "sorry")
_AFTER = ("please", "then", "thanks", "now", "love", "i think", "mum", "dad")


def _padded(shown: list[Example]) -> list[Example]:
    """So that no filler, and no name that is only spoken to, comes to stand for a label."""
    chance, name = random.Random(2), STAND_INS["player"]
    found = []
    for label, said in chance.sample(shown, round(_PADDED * len(shown))):
        may_name = name not in said and len(said) > 3
        if chance.random() < 0.6:
            found.append(Example(label, (chance.choice(_BEFORE + (name,) * 3 * may_name), *said)))
        else:
            after = chance.choice(_AFTER + (name,) * 2 * may_name)
            found.append(Example(label, (*said, *after.split())))
    return found


def main() -> None:
    encoder, written = SentenceEncoder(fetch(sentence_model.NAME)), examples()
    shown = written + _padded(written)
    vectors = np.array([encoder.encode(for_encoder(each.words)) for each in shown])
    counter = TfidfVectorizer(analyzer=terms, min_df=_FEWEST_USES, binary=True)
    by_words = counter.fit([each.words for each in written]).transform(e.words for e in shown)
    features = scipy.sparse.hstack([vectors, _WORDS_SCALE * by_words]).tocsr()
    labels = [each.label for each in shown]
    fitted = LogisticRegression(C=_REGULARISATION, max_iter=400).fit(features, labels)
    weights, size = fitted.coef_.T.astype(np.float16), vectors.shape[1]
    np.savez_compressed(
        WEIGHTS,
        labels=fitted.classes_,
        terms=counter.get_feature_names_out().astype(str),
        rarity=counter.idf_.astype(np.float32),
        scale=_WORDS_SCALE,
        by_vector=weights[:size],
        by_term=weights[size:].round(1),  # As accurate, and a third of the size.
        bias=fitted.intercept_.astype(np.float32),
        digest=digest(written),
    )
    print(f"{len(written)} examples of {len(Counter(labels))} labels, in {WEIGHTS.name}")


if __name__ == "__main__":
    main()
