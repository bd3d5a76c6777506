"""The hourglass, the playlist and the ear's own detectors. None of this needs a download."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from host.errors import Trouble
from host.hearing import recording, vosk
from host.hearing.attempts import Attempts
from host.hearing.ear import Ear
from host.hearing.echo import Echo
from host.hearing.frames import Frame
from host.hearing.own_words import is_own, is_read_out
from host.hearing.rhythm import laps
from host.referee.noises import Silence
from host.sound import RATE, VOICE_RATE, Sound, frames, silence
from host.speech import Expectation, Guess, Utterance, Word
from host.voice import sounds
from host.voice.playlist import Clip, Playlist
from host.voice.speaker import Speaker
from host.voice.system import SystemVoice
from host.voice.tempo import paced


def claps(count, seconds=6.0):
    """Synthetic: bursts of noise that die away in a few hundredths of a second."""
    chance = np.random.default_rng(count)
    sound = chance.normal(0, 0.001, round(seconds * RATE))
    for at in np.linspace(0.3, seconds - 0.5, count):
        burst = chance.normal(0, chance.uniform(0.1, 0.4), 3000) * np.exp(-np.arange(3000) / 300)
        sound[round(at * RATE) :][:3000] += burst
    return np.clip(sound, -1, 1).astype(np.float32)


def hum(seconds):
    time = np.arange(round(seconds * RATE)) / RATE
    phase = 2 * np.pi * 160 * (time + 0.001 * np.sin(2 * np.pi * 5 * time))
    return (0.05 * np.sin(phase) + 0.03 * np.sin(2 * phase)).astype(np.float32)


@pytest.mark.parametrize("rate", [16000, 44100, 48000])
@pytest.mark.parametrize("seconds", [1, 10, 20])
def test_the_horn_starts_on_the_very_sample(seconds, rate):
    glass = sounds.hourglass(seconds, rate)
    assert np.array_equal(glass[seconds * rate :], sounds.made(Sound.HORN, rate))
    peaks = np.abs(glass[: seconds * rate]).reshape(seconds, -1).max(axis=1)
    assert peaks.min() > 0.01
    assert np.flatnonzero(peaks > 0.08).tolist() == list(range(max(1, seconds - 3), seconds))


def test_the_playlist_waits_for_a_line_and_keeps_its_cues_when_cleared():
    playlist, reached = Playlist(1000), []
    playlist.add(line := Clip(None, line="Hello"))
    playlist.add(Clip.cue(lambda: reached.append("asked")))
    assert not playlist.pull(10).any()
    line.samples = np.full(100, 0.5, np.float32)
    assert playlist.pull(10).all()
    assert ([clip.line for clip in playlist.clear()], reached) == (["Hello"], [])
    assert not playlist.pull(20)[10:].any()
    assert reached == ["asked"]


@pytest.mark.parametrize(("sentence", "silent"), [("Hello", True), ("", False)])
def test_a_sentence_can_be_held_and_loses_nothing_but_the_hourglass_cannot(sentence, silent):
    playlist = Playlist(1000)
    playlist.add(Clip(np.full(100, 0.5, np.float32), sentence=sentence))
    playlist.pull(10)
    playlist.hold(0.7)
    assert playlist.pull(30)[10:].any() != silent
    playlist.hold(0)
    assert np.count_nonzero(playlist.pull(200)) == (89 if silent else 60)


@pytest.mark.parametrize("count", [0, 3, 12, 25])
def test_claps_are_counted(count):
    assert recording.attempt(claps(count), None, None).knocks == count


def test_a_note_is_timed_to_its_first_breath_and_is_no_clap():
    attempt = recording.attempt(
        np.concatenate([silence(0.5), hum(4), silence(0.5), hum(2)]), None, None
    )
    assert attempt.note == pytest.approx(4, abs=0.15)
    assert attempt.knocks == 0
    assert recording.attempt(claps(25), None, None).note < 0.5


def test_the_hosts_own_sounds_are_neither_claps_nor_speech():
    played = sounds.hourglass(6, RATE)
    for at in range(RATE, 5 * RATE, RATE // 2):
        tick = sounds.made(Sound.TICK, RATE)
        played[at : at + len(tick)] += tick
    ear = Ear(None)
    ear.begin_attempt(None, 6)
    *_, attempt = ear.hear(np.roll(played, 800), played)
    assert Silence().tally(attempt).won


def test_silence_and_hiss_never_reach_the_recogniser():
    hiss = np.random.default_rng(0).normal(0, 0.02, 3 * RATE).astype(np.float32)
    assert recording.utterances(np.append(silence(1), hiss), None, Expectation()) == []


@pytest.mark.parametrize("pace", [0.5, 1.5, 3])
def test_a_change_of_pace_is_exact_and_keeps_the_pitch(pace):
    tone = np.sin(2 * np.pi * 200 * np.arange(3 * VOICE_RATE) / VOICE_RATE).astype(np.float32)
    changed = paced(tone, pace)
    assert len(changed) / VOICE_RATE == pytest.approx(3 / pace, abs=0.03)
    assert np.abs(np.fft.rfft(changed, 8 * VOICE_RATE)).argmax() / 8 == pytest.approx(200, abs=2)


@pytest.mark.parametrize("times", [1, 2, 5])
def test_repeats_are_counted_by_their_sound_at_a_wandering_pace(times):
    def syllables(pitches, length):
        time = np.arange(round(length * RATE)) / RATE
        return [np.sin(2 * np.pi * pitch * time) * np.hanning(len(time)) for pitch in pitches]

    tries = (syllables((300, 1200, 600, 2400), 0.2 + 0.02 * (n % 3)) for n in range(times))
    sound = np.concatenate([silence(0.1), *(part for each in tries for part in each), silence(0.2)])
    assert laps(sound.astype(np.float32), 4) == (times if times > 1 else 0)


def test_a_half_learnt_echo_path_adds_no_sound_of_its_own():
    chance, echo = np.random.default_rng(0), Echo()
    bursts = [hum(0.8) * 4 + chance.normal(0, 0.01, 12800) for _ in range(4)]
    played = np.concatenate([part for burst in bursts for part in (burst, silence(0.3))])
    heard = np.append(silence(0.14), played)[: len(played)].astype(np.float32)
    cleaned = echo.remove(heard, played.astype(np.float32))
    pauses = np.flatnonzero(~frames(heard, 512).any(axis=1))
    assert all(cleaned[at][1] or not cleaned[at][0].any() for at in pauses[pauses > 60])


@pytest.mark.parametrize("slip", [1, -3, 40, -700])
def test_an_echo_that_slips_is_followed_and_a_player_is_still_heard_over_it(slip):
    chance, echo = np.random.default_rng(0), Echo()
    swell = np.abs(np.sin(np.arange(10 * RATE) * 7 / RATE)) + 0.1
    played = np.convolve(chance.normal(0, 0.03, 10 * RATE), np.ones(6), "same") * swell
    heard = np.append(silence(0.1), played)[: len(played)]
    heard[8 * RATE :] = np.roll(heard, slip)[8 * RATE :]
    heard[9 * RATE :] += 3 * hum(1)
    own = [own for _, own in echo.remove(heard.astype(np.float32), played.astype(np.float32))]
    assert (sum(own[-70:-32]) >= 36, all(own[-58:-32]), sum(own[-30:-4]) < 3) == (True, True, True)


def attempted(*, hurried):
    """Two words, a second apart. Gives the news, and how many frames each reading took."""
    read = []

    def recognise(samples, _):
        read.append(len(samples) // 512)
        return (Guess((Word("word"),) * round(samples.sum() / 512 / 12)),)

    attempt = Attempts(SimpleNamespace(recognise=recognise), Expectation(), 0, 3, ())
    loud = [10 <= at < 22 or 50 <= at < 62 for at in range(94)]
    made = (Frame(at * 0.032, np.full(512, on), -60 + 40 * on, on) for at, on in enumerate(loud))
    return list(filter(None, (attempt.hear(each, hurried=hurried) for each in made))), read


def test_a_new_word_is_read_alone_first_and_the_verdict_does_not_depend_on_that():
    (news, read), (rushed, once) = attempted(hurried=False), attempted(hurried=True)
    told = [(sum(len(u.text.split()) for u in each.utterances), each.hasty) for each in news]
    assert told == [(1, False), (2, True), (2, False), (2, False)]
    assert (read, once, news[-1]) == ([24, 24, 68], [68], rushed[-1])


def test_lines_that_a_screen_reader_says_are_not_answers():
    lines = [("Ben, 3. Cleo, accept or pass?", 2), ("Paused. Say go on, or: stop the game.", 5)]
    heard = [
        ("Ben 3", 1),
        ("accept or pass", 1),
        ("stop the game", 4),
        ("pass", 1),
        ("go on", 4),
        ("stop the game", 7),
    ]
    assert [is_read_out(Utterance.of_text(*each), lines) for each in heard] == [1, 1, 1, 0, 0, 0]


def test_a_system_voice_that_hangs_is_given_up_on():
    with pytest.raises(Trouble, match="system's voice"):
        SystemVoice((sys.executable, "-c", "import time; time.sleep(60)"), patience=0.1)


def test_vosk_prefers_an_expected_word_only_where_it_is_nearly_as_likely():
    def best(lead):
        def alternative(word, confidence):
            return {
                "text": word,
                "confidence": confidence,
                "result": [{"word": word, "start": 7.5}],
            }

        result = {"alternatives": [alternative("past", 200 + lead), alternative("pass", 200)]}
        return vosk.weighed(result, Expectation(phrases={"pass": 0}, stranger=3), 7.0)[0].words

    assert [best(1), best(9)] == [(("pass", 0.5),), (("past", 0.5),)]


@pytest.mark.parametrize(
    ("words", "start", "own"),
    [
        ("Pass.", 11.1, True),
        ("Accept", 10.1, True),
        ("Pass.", 10.1, False),
        ("Pass.", 11.6, False),
        ("No.", 11.1, False),
    ],
)
def test_the_hosts_own_words_are_known_by_when_they_come(words, start, own):
    heard = replace(Utterance.of_text(words), start=start, end=start + 0.35)
    assert is_own(heard, [("Accept or pass?", 10.0, 1.4)]) == own


@pytest.mark.parametrize("written", ["Two.", "2"])
def test_the_host_knows_its_own_number_however_it_is_written_or_ranked(written):
    guesses = (Guess((), 0.6, -4.0), Guess((Word(written),), 0.4, -0.3))
    said = [("Eve, 2.", 10.0, 0.9)]
    assert is_own(Utterance(guesses, 10.6, 11.0), said)
    assert not is_own(Utterance(guesses, 11.5, 11.9), said)


def test_a_long_line_that_players_wait_for_begins_with_a_short_piece():
    playlist, line = Playlist(RATE), "Ben, Cleo, Dmitri and Eve chose the safety pin."
    for _ in range(2):
        Speaker(playlist).say(line, str)
    assert [clip.sentence for clip in playlist.clear()] == ["Ben,", line[5:], line]
