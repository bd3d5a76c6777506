"""Say whose voice a stretch of speech is, where that is clear."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from host.hearing.speakers.prints import Speakers, Syllable, VoicePrint, nearness
from host.hearing.utterance import Utterance

_LOUD_RANGE = 12.0  # Decibels under the loudest syllable, within which one is its speaker's.
_OWNER = 40.0  # The similarity from which speech can be that of a print's owner,
_SOLE_OWNER = 42.0  # or from which it is, with no other print to compare.
_STRANGER = 37.5  # Under this are three in four strangers' syllables, and 1 in 20 of its owner's.
_LEAD = 1.5  # By which one print must lead another. Voices that are closer are alike.

_STRESSED = 4.0  # Decibels under a player's usual peak that nearly every word of theirs reaches.
_SOFT = 2.5  # Decibels under it, at which another voice is talk behind the player.
_FOREGROUND = 7.5  # The standing within which are 1 in 10 syllables of talk that is 10 dB down,
_BACKGROUND = 12.0  # and beyond which are 1 in 20 of a player's own first and last.
_USUAL_NEARNESS = 0.6  # Of a syllable's spectra to the rest of the same voice.
_NEARNESS_WEIGHT = 30.0  # Decibels.
_FEWEST_COMPARED = 4  # Syllables, from which an attempt shows how like the print its player is.
_USUAL = 60  # The percentile of their likeness that shows it.
_ODD = 4.2  # Under that are nine in ten words from someone else, and one in a hundred of theirs.
_ODD_IN_TALK = 6.0  # Talk behind a player makes some of their own words that unlike them,
_TALK = 2  # and shows in so many soft syllables of another voice.


def loudest(syllables: Sequence[Syllable]) -> list[Syllable]:
    least = max((each.level for each in syllables), default=0.0) - _LOUD_RANGE
    return [each for each in syllables if each.level >= least]


def mean_similarity(voice: VoicePrint, syllables: Sequence[Syllable]) -> float:
    """Weighted by power, since the soft ones hold the most of other sounds."""
    weights = [10 ** (each.level / 10) for each in syllables]
    return float(np.average([voice.similarity(each) for each in syllables], weights=weights))


def attributed(
    said: Utterance, syllables: Sequence[Syllable], speakers: Speakers, *, is_spotted: bool = False
) -> Utterance:
    """A spotted turn has other talk in it, so it is less like any print, and makes none."""
    if not (own := [each for each in loudest(syllables) if each.embedding is not None]):
        return said
    scores = {name: mean_similarity(each, own) for name, each in speakers.known.items()}
    said = replace(said, voice=None if is_spotted else VoicePrint.of(own))
    if not scores:
        return said
    best, *others = sorted(scores, key=lambda name: -scores[name])
    least = max(_OWNER, scores[others[0]] + _LEAD) if others else _SOLE_OWNER
    under = _STRANGER
    if scores[best] >= _OWNER:
        under = scores[best] - _LEAD
    elif is_spotted:
        under = 0.0
    if is_spotted and best in speakers.asked:
        least = scores[others[0]] + _LEAD if others else 0.0
    is_other = speakers.knows_all_asked and all(scores[name] < under for name in speakers.asked)
    return replace(said, speaker=best if scores[best] >= least else None, is_other=is_other)


class Foreground:
    """Tells the player in an attempt from the talk behind them, and from anyone who joins in.

    The player is whoever is loudest, and whoever has the voice that was asked.
    """

    def __init__(self, syllables: Sequence[Syllable], speakers: Speakers) -> None:
        self._speakers = speakers
        self._level = float(np.median([each.level for each in loudest(syllables)] or [0.0]))
        self._stressed = [each for each in syllables if each.level >= self._level - _STRESSED]
        judged = [each for each in syllables if each.embedding is not None]
        self._likeness = (
            {each.at: speakers.likeness_to_asked(each) for each in judged}
            if speakers.knows_all_asked
            else {}
        )
        usual = [self._likeness[each.at] for each in self._stressed if each.at in self._likeness]
        self._standings: dict[float, float] = {}
        self._least = _STRANGER
        """The likeness under which a word is someone else's."""
        self._softly_least = _STRANGER
        """The same for a soft syllable, which is likelier to be."""
        if len(usual) >= _FEWEST_COMPARED:
            typical = float(np.percentile(usual, _USUAL))
            behind = sum(
                _SOFT < self._level - each.level < _LOUD_RANGE
                and self._likeness[each.at] < typical - _ODD
                for each in judged
            )
            self._least = min(typical - (_ODD_IN_TALK if behind >= _TALK else _ODD), _OWNER)
            self._softly_least = typical - _ODD

    def holds(self, syllable: Syllable) -> bool:
        if self._is_behind(syllable):
            return False
        return self._has_asked_voice(syllable) or self._standing(syllable) >= -_FOREGROUND

    def may_hold(self, syllable: Syllable) -> bool:
        return self._standing(syllable) >= -_BACKGROUND and not self._is_behind(syllable)

    def is_stressed(self, syllable: Syllable) -> bool:
        """Whether it is loud enough to be the heart of a word of the player's."""
        is_loud = syllable.level >= self._level - _STRESSED and self.may_hold(syllable)
        return is_loud or self._has_asked_voice(syllable)

    def is_own(self, syllable: Syllable) -> bool:
        return self.holds(syllable) and not self.is_other([syllable])

    def is_other(self, word: Sequence[Syllable]) -> bool:
        """Where all of an attempt is unlike the print, the print may be at fault. So a word must
        be unlike the rest, or else be clearly another player's.
        """
        if not (judged := [each for each in loudest(word) if each.at in self._likeness]):
            return False
        likeness = max(self._likeness[each.at] for each in judged)
        rivals = (v for name, v in self._speakers.known.items() if name not in self._speakers.asked)
        rival = max((mean_similarity(each, judged) for each in rivals), default=0.0)
        return likeness < self._least or rival >= max(_SOLE_OWNER, likeness + _LEAD)

    def _is_behind(self, syllable: Syllable) -> bool:
        is_unlike = self._likeness.get(syllable.at, np.inf) < min(self._softly_least, _OWNER)
        return is_unlike and syllable.level < self._level - _SOFT

    def _has_asked_voice(self, syllable: Syllable) -> bool:
        return self._likeness.get(syllable.at, 0.0) >= _SOLE_OWNER

    def _standing(self, syllable: Syllable) -> float:
        """Decibels over the player's usual level, with credit for sounding like the loud ones."""
        if syllable.at not in self._standings:
            rest = [each.cepstra for each in self._stressed if each is not syllable]
            near = nearness(syllable.cepstra, np.concatenate(rest)) if rest else _USUAL_NEARNESS
            credit = _NEARNESS_WEIGHT * (near - _USUAL_NEARNESS)
            self._standings[syllable.at] = syllable.level - self._level + credit
        return self._standings[syllable.at]
