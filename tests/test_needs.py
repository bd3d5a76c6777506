"""Every player at the table: needs, settings, lessons, the board in words, and practice."""

import random

import pytest

from host.games.pawns import Adjust, Needs, Pawn
from host.games.seats import COLOURS
from host.games.ten_seconds import moves
from host.games.ten_seconds.cards import Challenge
from host.games.ten_seconds.dealer import deal
from host.games.ten_seconds.game import Game
from host.games.ten_seconds.state import Phase, Setup, Track
from host.sound import Sound
from host.store import decks, people, settings
from host.tables.typed import PipedTable
from host.talk import kinds
from host.talk.kinds import Wishes
from host.talk.script import Script
from host.talk.table import Fittings
from host.talk.ten_seconds.practice import Practice
from tests.rigging import BOX, Typed, greeted, seated
from tests.test_command_line import run
from tests.test_random_games import NAMES

CHALLENGES = [card for card in BOX.cards if isinstance(card, Challenge)]


def test_every_challenge_can_be_played_without_sight_as_it_is_or_in_a_variant():
    blind = Pawn("Ana", "red", without=("sight",))
    assert sum(any(form.suits(blind) for form in card.forms) for card in CHALLENGES) == 78
    for form in (card.forms[-1] for card in CHALLENGES):
        assert Challenge.model_validate(form.model_dump()) == form
        assert not {"draw", "write", "point", "catch"} & set(form.text.split())


def check_duties(state):
    """Worked out from the card's own fields, apart from the engine."""
    card = state.card
    for player in state.team:
        typed = card.judging in ("theme", "order", "each", "some")
        assert not set(card.needs) & set(player.without) - ({"speech"} if typed else set())
    counts_own = card.judging == "count" and state.judge in state.team
    by_ear = card.kind != "physical" or "hearing" in card.needs
    assert by_ear or counts_own or "sight" not in state.judge.without


@pytest.mark.parametrize("players", range(2, 7))
def test_in_200_games_no_one_meets_a_card_or_a_duty_that_they_cannot_do(players):
    swaps = 0
    for seed in range(200):
        chance = random.Random(seed)
        others = ("sight", "hearing", "speech", "standing", "hands")
        needs = {
            c: Needs(without=chance.sample(others, chance.choice([0, 0, 0, 1, 5]))) for c in COLOURS
        }
        needs["red"] = Needs(without=("sight",))
        track = Track(finish=12, showdown=4)
        game = Game(Setup(names=NAMES[:players], track=track, seed=seed, needs=needs))
        while (state := game.state).phase is not Phase.WON:
            move = deal(state, BOX, seed)
            if isinstance(move, moves.Swap):
                assert move.card.value == state.card.value
                swaps += 1
            elif move is None and chance.random() < 0.02:
                move = Adjust(player=chance.choice(state.players).colour, without=("sight",))
            elif move is None:
                if state.phase is Phase.ATTEMPT:
                    check_duties(state)
                assert "sight" not in set(state.card.needs) & set(state.holder.without)
                move = {
                    Phase.OFFER: chance.choice([moves.Accept(), moves.Pass()]),
                    Phase.BONUS: moves.Bonus(played=True),
                    Phase.PREPARE: moves.Ready(),
                    Phase.ATTEMPT: moves.Judge(success=chance.random() < 0.7),
                }.get(state.phase) or moves.Pick(partner=chance.choice(state.partners).colour)
            game.play(move)
    assert swaps


def test_a_card_that_is_passed_to_a_blind_player_comes_in_its_variant():
    table = seated(cards=["five-stars"], rolls=[3]).say("Green can't see", "pass")
    assert "For 3 spaces: tear five long strips" in table.reply
    assert table.asked == ("Ben", "offer")


def test_whoever_stays_seated_gets_another_card_of_the_same_value():
    table = seated(cards=["star-jumps"]).say("Red stays seated")
    assert ("For 3 spaces" in table.reply, "star jumps" in table.reply) == (True, False)


def test_a_blind_player_is_not_asked_to_watch_count_or_partner_by_sight():
    table = seated(cards=["shrugs"]).say("Cleo can't see", "accept")
    assert "Ben, count out loud." in table.reply
    assert table.say("").asked == ("Ben", "referee")
    table = seated(cards=["colour-hunt"]).say("Ben is blind", "accept")
    assert "Ana and Cleo." in table.reply


def test_a_deaf_player_is_not_asked_to_judge_or_guess_by_ear():
    table = seated().say("Cleo can't hear", "accept", "June, May, April, banana", "undo")
    assert table.asked == ("Ben", "referee")
    table = seated("Ana", "Ben", cards=["sketch-and-guess"]).say("Ben can't hear", "Ana can't see")
    assert ("For 4 spaces" in table.reply, "noises" in table.reply) == (True, False)


def test_more_time_does_not_make_anyone_keep_still_for_longer():
    table = seated(cards=["stone-silent"]).say("give Ana twenty seconds", "accept")
    assert table.all("go")[0]["seconds"] == 10


def test_a_misheard_name_does_not_pass_its_needs_on():
    people.remember("Ben", Needs(without=("sight",)))
    table = greeted().say("Ana and Ben", "Ana is seven", "rename Ben to Glen", "rename Ana to Zoe")
    assert "usual cards" in table.say("what does Glen need").reply
    assert (people.needs("Glen").given, people.needs("Zoe").child) == ({}, True)


@pytest.mark.parametrize("flags", [["Red=blind"], ["Anna=blind", "--players", "Ana,Ben"]])
def test_a_need_for_no_one_is_refused(flags):
    status, _, errors = run("--text", "--needs", *flags)
    assert (status, "not among --players" in errors) == (2, True)


def test_a_child_needs_fewer_terms():
    table = seated(cards=["themes-1"]).say("Red is seven", "accept")
    assert "You need only 5." in table.reply
    theme = table.all("go")[0]["theme"]
    terms = list(dict.fromkeys(decks.themes()[theme].lexicon.terms.values()))
    assert table.say(", ".join(terms[:5])).verdicts == [("Ana", True)]


def test_needs_are_remembered_by_name_and_can_be_taken_back():
    greeted(players=("Ana", "Ben")).say(
        "Red can't see", "give Ana twenty seconds", "Ana is seven", "undo"
    )
    later = greeted(players=("Zeb", "ana"))
    assert "I remember what suits ana." in later.reply
    told = later.say("what does green need").reply
    assert "ana gets cards that need no sight. ana gets 20 seconds." in told
    assert "easier" not in told
    later.say("Ana needs nothing special")
    assert people.needs("Ana") == Needs(seconds=0, child=False, without=())


def test_needs_by_flag():
    run("--text", "--players", "Ana,Ben", "--needs", "Ana=blind,20s", "--needs", "green=age7")
    assert (people.needs("Ana").given, people.needs("Ben").given) == (
        {"without": ("sight",), "seconds": 20},
        {"child": True},
    )


def test_the_turn_sound_rings_for_a_blind_player_or_on_request(monkeypatch):
    sounds = []
    monkeypatch.setattr(PipedTable, "play", lambda _, sound: sounds.append(sound))
    table = seated(rolls=[3]).say("Ben can't see")
    assert Sound.TURN not in sounds
    table.say("pass")
    assert sounds.count(Sound.TURN) == 1
    table.say("ring on each turn", "pass")
    assert sounds.count(Sound.TURN) == 2


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("how far to the finish", "Ana is on 5, with 19 to go."),
        ("who is next ahead", "Next ahead of Ana: Cleo, by 2."),
        ("who's ahead of Ben", "No one is ahead of Ben."),
        ("can I land on my colour", "If Ana rolls 2, that lands on red"),
        ("could Cleo land on her colour", "If Cleo rolls 2, that lands on yellow"),
        ("can Ben land on his own colour", "Ben is in the Showdown"),
        ("describe the board", "The track ends on space 24."),
    ],
)
def test_the_board_is_described(command, reply):
    assert reply in seated(at=(3, 21, 7)).say(command).reply


def test_settings_are_told_and_remembered(home):
    fittings = Fittings(
        voices=lambda: ["ljspeech", "john"], microphones=lambda: ["Built-in", "USB"]
    )
    table = greeted(fittings).say("triple speed", "faster")
    assert "as far as it goes" in table.reply
    table.say("quieter", "be brief", "change your voice", "next microphone", "settings")
    assert "300 percent, and my volume 71 percent. I'll be brief." in table.reply
    stored = settings.shelf(home).read()
    assert (stored.pace, stored.voice, stored.microphone, stored.brief) == (3, "john", "USB", True)


@pytest.mark.parametrize("game", kinds.names())
def test_brief_talk_is_shorter_and_asks_the_same(game):
    def talk(fittings):
        table = greeted(fittings, game=game, players=("Ana", "Ben"))
        for _ in range(20):
            table.say(*table.options[:1] or [""])
        return sum(len(line["text"]) for line in table.all("say")), table.all("ask")

    full, brief = talk(None), talk(Fittings(settings=settings.Settings(brief=True)))
    assert (brief[0] < 0.9 * full[0], brief[1]) == (True, full[1])


@pytest.mark.parametrize("game", kinds.names())
def test_a_lesson_is_about_a_minute_of_words(game):
    script = Script(game)
    table = greeted(game=None).say("teach me", script.title(game))
    assert all(step.say in table.reply for step in script.lesson)
    assert 120 < sum(len(step.say.split()) for step in script.lesson) < 170
    assert table.asked[1] == "names"


def practised(right):
    wishes = Wishes(players=("Ana",), seed=5)
    table = Typed(lambda table: Practice(table, wishes, Fittings()).run())
    for card in range(10):
        table.say("ready", "")
        if table.asked[1] == "referee":
            table.say("no")
        if card < right:
            table.say("that counts")
    return table


def test_in_practice_needs_can_be_set_and_the_last_card_overruled():
    table = practised(0).say("that counts")
    assert people.best("Ana") == table.all("score")[-1]["points"] > 0
    table.say("yes", "give Ana twenty seconds", "skip this card", "ready")
    assert table.all("go")[-1]["seconds"] == 20


def test_practice_keeps_a_personal_best():
    first, worse, better = (practised(right) for right in (3, 1, 6))
    (score,) = first.all("score")
    assert (len(first.verdicts), "best yet" in first.reply) == (10, True)
    assert first.say("no").ended
    assert f"Your best is {score['points']}, Ana." in worse.reply
    assert people.best("Ana") == better.all("score")[0]["points"] > score["points"] > 0
