"""The host remembers: the last table, the cards, wins and bests."""

import shutil
from functools import partial

import pytest

from host.dialogue.inputs import Closed
from host.games import registry
from host.games.ten_seconds import deck
from host.games.ten_seconds.deck import SEEN
from host.games.ten_seconds.rules.dealer import deal
from host.hearing.utterance import Utterance
from host.session.standby import call_interpreter
from host.store.players import people, scores
from tests.support.modes import GAMES, MODES, begun, play_out, told
from tests.support.paths import SAMPLES
from tests.support.saves import kept
from tests.support.ten_seconds import BOX, draw, game_of
from tests.support.typed_table import Typed, greeted, hosting, resumed

TWO = ("Ana", "Ben")


def won_by_ana(track, worth):
    """With the box, so that the table says how it goes."""
    table = greeted(players=TWO, has_box=True, track=track, seed=None)
    while table.asked[1] != "again":
        table.say(
            f"worth {worth}, start the hourglass", "", "yes" if table.asked[0] == "Ana" else "no"
        )
    return table


@pytest.mark.parametrize("mode", MODES)
def test_same_as_last_time_starts_a_game_in_one_sentence(home, mode):
    before = begun(mode, "four-pictures", track=9).say(Closed())
    first = kept(home).game
    table = greeted(game=None, seed=None).say("same as last time")
    assert table.positions.keys() == before.positions.keys()
    table.say(Closed())
    second = kept(home).game
    dealing = {"seed", "seen", "deals_as_released"}
    assert second.setup.model_dump(exclude=dealing) == first.setup.model_dump(exclude=dealing)


def test_it_keeps_the_answers_of_the_set_up_and_is_offered():
    assert "no earlier game" in greeted().say("same as last time").reply
    play_out(greeted().say("Ana and Ben", "Ben", "twenty", "short")).say("no")
    table = greeted(game=None, seed=2)
    assert "You can say: same as last time." in table.reply
    assert "First to space 12 wins. Ben begins." in table.say("same again").reply
    assert play_out(table, lambda: table.all("go")).all("go")[0]["seconds"] == 20


def test_it_is_an_answer_after_a_game_and_wakes_a_waiting_host():
    assert "Ana begins" in won_by_ana(4, 4).say("same again").reply
    heard = Utterance.of_text("hey host, same as last time")
    assert call_interpreter(registry.games(), None).read(heard).meaning.name == "same-again"


def test_no_challenge_or_puzzle_comes_again_until_the_rest_have_been_seen():
    read = []
    while len(read) < 175:
        table = play_out(greeted(players=("Ana", "Ben", "Cleo"), seed=None, track=40)).say("no")
        read += [event["id"] for event in table.all("card")]
    assert len(set(read[:168])) == 168
    assert set(read[168:175]) <= set(read[:60])


def test_a_pools_puzzles_all_come_before_any_comes_again():
    tells = [puzzle.tell for puzzle in BOX.pools["rhymes"].hard]
    card = next(card for card in BOX.cards if getattr(card, "pool", "") == "rhymes")

    def game_with_that_card(seed):
        changes = {"seed": seed, "seen": SEEN.ids(), "deals_as_released": False}
        game = game_of()
        draw(game, card.id)
        dealer = partial(deal, box=deck.box(game.setup.model_copy(update=changes)), seed=seed)
        return told(Typed(hosting(game, dealer)).say("accept"))

    lines = [line for seed in range(len(tells)) for line in game_with_that_card(seed)]
    assert sorted(line for line in lines if line in tells) == sorted(tells)


def test_a_seed_deals_the_same_whatever_has_been_seen():
    first, second = (play_out(begun("alone", track=12)).say("no").all("card") for _ in range(2))
    assert [each["id"] for each in first] == [each["id"] for each in second]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_ends_with_standings_and_a_highlight_or_two(game):
    table = play_out(greeted(game=game, players=("Ana", "Ben", "Cleo"), track=12))
    lines = told(table)
    _, standings, *highlights, _ = lines[
        next(at for at, s in enumerate(lines) if "Congratulations" in s) :
    ]
    losers = table.positions.keys() - table.all("end")[0]["winners"]
    assert all(f"{name} on {table.positions[name] or 'Start'}" in standings for name in losers)
    assert 1 <= len(highlights) <= 2


def test_wins_and_bests_are_kept_and_a_new_record_is_noted():
    assert "no finished game" in greeted().say("who won last time?").reply
    assert "record" not in won_by_ana(4, 2).reply
    assert "A new record for Ana: a win in 1 round!" in won_by_ana(4, 4).reply
    assert "That's win number 3 for Ana." in won_by_ana(4, 4).reply
    table = greeted()
    assert (
        "Ana won the last game of Ten Seconds, ahead of Ben."
        in table.say("who won last time?").reply
    )
    assert "Ana has won 3 of 3 and Ben has won 0 of 3." in table.say("who has won the most").reply
    assert "over 4 spaces, is Ana's, in 1 round" in table.say("what are the records").reply


def test_a_win_that_is_undone_is_not_kept_and_a_resumed_one_is_kept_once(home):
    table = won_by_ana(4, 4)
    assert [each.winners for each in scores.results()] == [("Ana",)]
    table.say("that doesn't count")
    assert scores.results() == ()
    table.say("that counts")
    shutil.copytree(home / "saves", home / "copy", ignore=shutil.ignore_patterns("*.lock"))
    table.say("no")
    shutil.copytree(home / "copy", home / "saves", dirs_exist_ok=True)
    resumed(home).say("no")
    assert [each.winners for each in scores.results()] == [("Ana",)]


def test_a_teams_win_counts_for_each_member():
    table = play_out(begun("teams", track=5))
    (winner,) = table.all("end")[0]["winners"]
    for member in MODES["teams"]["teams"][winner]:
        assert f"{member} has won 1 of 1" in table.say(f"how many games has {member} won").reply


def test_scores_are_forgotten_by_voice_once_that_is_confirmed():
    table = won_by_ana(4, 4)
    people.set_best("Ana", 9)
    table.say("forget Ana's scores", "no")
    assert scores.results()[0].people == ["Ana", "Ben"]
    table.say("forget Ana's scores", "yes")
    assert (scores.results()[0].people, people.best("Ana")) == (["Ben"], 0)
    assert "asked to be forgotten" in table.say("who won last time").reply
    table.say("forget all the scores", "yes", "no")
    assert scores.results() == ()


def test_the_scores_and_the_last_game_of_version_1_open(home):
    home.mkdir()
    for name in ("scores", "last-game"):
        shutil.copy(SAMPLES / f"{name}-1.json", home / f"{name}.json")
    table = greeted(game=None, seed=None)
    assert "won the last game of Four Pictures" in table.say("who won last time").reply
    assert table.say("same as last time").positions.keys() == {"Owls", "Foxes", "Pixel"}


@pytest.mark.parametrize("name", ["scores", "last-game"])
def test_a_damaged_file_is_left_as_it_is_and_the_game_goes_on(home, name):
    home.mkdir()
    (path := home / f"{name}.json").write_text("{")
    assert won_by_ana(4, 4).say("no").ended
    assert path.read_text() == "{"
