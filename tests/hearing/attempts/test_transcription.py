"""A segment's words, checked against its syllables."""

from host.hearing.attempts.transcription import Transcriber
from host.hearing.expectation import Expectation, RecognitionTask
from host.hearing.speakers.prints import Speakers
from host.hearing.utterance import Hypothesis, Utterance, Word
from tests.support.syllables import speakers, syllable, talk

TERMS = ("dog", "cat", "cow", "pig", "hen", "fox")
SAID = {term: 1.0 + at for at, term in enumerate(TERMS)}
ANA = talk("Ana", 1.1, 6, apart=1.0)


def transcribed(syllables, *passes, known=None, log_probability=0.0):
    """Each pass finds those of its words that lie in what it is given."""
    given, passes = [], iter(passes)

    def recognise(start, end):
        given.append((round(start, 1), round(end, 1)))
        found = (Word(text, at - start) for text, at in next(passes).items() if start <= at < end)
        return Utterance((Hypothesis(tuple(found), 1.0, log_probability),), start, end)

    expected = Expectation(task=RecognitionTask.TERMS, speakers=known or Speakers())
    return Transcriber(recognise, expected, sorted(syllables, key=lambda s: s.at)).fully(
        0, 9
    ), given


def others(said):
    return [word.text for each in said for word in each.hypotheses[0].words if word.is_other]


def test_a_list_that_is_all_there_takes_one_pass():
    (said,), given = transcribed(ANA, SAID)
    assert (said.text.split(), said.unheard, given) == (list(TERMS), 0, [(0, 9)])


def test_words_that_were_dropped_are_listened_for_again():
    said, given = transcribed(ANA, {t: SAID[t] for t in TERMS[2:]}, SAID)
    assert sorted(each.text for each in said) == ["cow pig hen fox", "dog cat"]
    assert (sum(each.unheard for each in said), len(given)) == (0, 2)


def test_words_that_are_still_missing_are_counted():
    said, _ = transcribed(ANA, {t: SAID[t] for t in TERMS[2:]}, {})
    assert [(each.text, each.unheard) for each in said] == [("cow pig hen fox", 2)]


def test_a_first_word_that_the_second_was_timed_in_place_of_is_listened_for_again():
    shifted = {"cat": SAID["dog"]} | {t: SAID[t] for t in TERMS[2:]}
    said, _ = transcribed(ANA, shifted, SAID, SAID)
    assert sorted(each.text for each in said) == ["cat cow pig hen fox", "dog"]
    said, _ = transcribed(ANA, shifted, SAID, {})
    assert [(each.text, each.unheard) for each in said if each.text] == [("cat cow pig hen fox", 1)]


def test_the_search_for_a_first_word_does_not_decode_the_rest_a_third_time():
    _, given = transcribed(ANA, {"cat": SAID["dog"]}, {"cat": SAID["cat"]}, SAID)
    assert given[2:] == [(0.8, 1.7)]


def test_softer_talk_before_and_after_the_player_is_left_out():
    behind = [syllable("stranger", at, -32) for at in (0.2, 0.4, 7.5, 8.3)]
    (said,), given = transcribed([*ANA, *behind], SAID | {"so": 0.1, "yak": 8.0})
    assert (said.text.split(), given) == (list(TERMS), [(0.6, 6.9)])


def test_a_soft_last_word_counts_if_it_is_clear_or_in_the_players_known_voice():
    heard, words = [*ANA, syllable("Ana", 8.3, -33)], SAID | {"yak": 8.0}

    def has_it(**how):
        return "yak" in " ".join(each.text for each in transcribed(heard, words, words, **how)[0])

    assert has_it()
    assert not has_it(log_probability=-3)
    assert has_it(log_probability=-3, known=speakers("Ana"))


def test_a_word_from_someone_else_is_marked_and_left_out_of_the_print():
    heard = [*ANA[:3], syllable("stranger", 4.1), *ANA[4:]]
    said, _ = transcribed(heard, SAID, known=speakers("Ana"))
    assert (others(said), len(said[0].voice.embeddings)) == (["pig"], 5)
    assert others(transcribed(heard, SAID)[0]) == []


def test_a_partners_words_are_not_marked():
    heard = [*ANA[:3], syllable("Ben", 4.1), syllable("Cleo", 5.1), ANA[5]]
    assert others(transcribed(heard, SAID, known=speakers("Ana", "Ben"))[0]) == ["hen"]


def test_a_print_that_fits_none_of_an_attempt_costs_nothing_unless_it_is_another_players():
    def marked(voice):
        return others(transcribed(talk(voice, 1.1, 6, apart=1.0), SAID, known=speakers("Ana"))[0])

    assert (marked("stranger"), marked("Ben")) == ([], list(TERMS))


def test_a_sliver_at_the_edge_is_not_recognised():
    heard = [*talk("Ana", 3.08, 6, apart=1.0), syllable("Ana", 8.98, -34)]
    assert transcribed(heard, {term: at + 2 for term, at in SAID.items()}, {})[1] == [(0, 8.9)]
