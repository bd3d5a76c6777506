"""One sitting: games set up or resumed, hosted, and saved at every move."""

import logging
import secrets
from dataclasses import replace
from functools import partial

from host.base.errors import BadInput
from host.dialogue.commands.general import GeneralCommands
from host.dialogue.common_questions import ask_for_another
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.dialogue.intent import Intent
from host.dialogue.pads.start import NEW_GAME, SAME_AGAIN, SAVED_GAME
from host.dialogue.question import Prompt, yes_or_no
from host.dialogue.scope import Scope
from host.engine.race import Opening
from host.language.grammar import Meaning
from host.language.wording import render
from host.session.definition import GameDefinition, GameList, GameOptions
from host.session.game_host import BEFORE_A_GAME, GameContext
from host.session.highlights import title
from host.session.lobby import Lobby
from host.session.party import last_time
from host.session.records import Records
from host.session.saved_game import SavedGame, restore, unfinished
from host.store import own_decks
from host.store.saves import SaveFile

_log = logging.getLogger(__name__)

_TO_THE_OFFER = {
    Meaning(SAVED_GAME, command=True): "yes",
    Meaning(NEW_GAME, command=True): "no",
    Meaning(SAME_AGAIN, command=True): SAME_AGAIN,
}
"""What each way to begin answers, when the host offers a saved game."""


class Session:
    def __init__(self, talk: Conversation, games: GameList, options: GameOptions) -> None:
        self._talk, self._out, self._games, self._options = talk, talk.out, games, options
        self._folder = talk.config.folder
        self._general = GeneralCommands(talk, lambda: self.is_saved)
        self._lobby = Lobby(talk, self._general, games, options)
        self._resuming: SavedGame | None = None
        """The saved game that the table has asked for, in place of the lobby or a new game."""
        self._practising: str | None = None
        """The name of a player who has chosen that, in place of a game."""
        self._wish: Intent | None = None
        """A command for the lobby, given when the last game was over."""
        self._records = Records(talk, games, counts_aloud=options.seed is None)
        self._played = 0
        self._warned = self._offered = False
        self.is_saved = False

    def run(self, resumed: SavedGame | None = None) -> None:
        self._resuming = resumed
        if resumed is None:
            self._lobby.greet()
            self._give_a_tip()
        else:
            self._lobby.introduce_table()
        while not self._talk.has_ended:
            if saved := self._resuming:
                self._resuming = None
                self._host(saved, resumed=True)
            elif self._practising:
                self._practise(self._practising)
            elif new := self._set_up():
                self._host(new, resumed=False)

    def run_or_offer(self, *, agreed: bool) -> None:
        """The last unfinished game is offered first."""
        talk, answer = self._talk, "yes" if agreed else None
        talk.enter(Scope({**self._general.all(), **self._records.commands()}))
        while answer is None and (slots := unfinished(self._folder, self._games)):
            prompt = Prompt(self._out.script.line("continue", **slots))
            question = yes_or_no(talk.book, "continue", prompt, None, "continue")
            given = talk.ask(replace(question, answering_commands=_TO_THE_OFFER))
            if talk.has_ended:
                return
            answer = given.name if given else None
        if answer == SAME_AGAIN:
            self._options = replace(self._options, as_last_time=True)
            self._lobby = Lobby(talk, self._general, self._games, self._options)
        self._offered = True
        self.run(self._saved_game() if answer == "yes" else None)

    def run_new(self) -> None:
        """For a table that has seen the unfinished game on offer, and passed it over."""
        self._offered = True
        self.run()

    @property
    def _goes_on(self) -> bool:
        return not (self._talk.has_ended or self._resuming or self._practising)

    def _give_a_tip(self) -> None:
        options = self._options
        is_set = options.names_everyone or options.as_last_time
        if is_set and options.seed is not None:
            return
        if not self._offered and (slots := unfinished(self._folder, self._games)):
            self._out.say("unfinished", **slots)
        elif not is_set and last_time.recall(self._folder, self._games):
            self._out.say("last-time-tip")
        elif not (self._offered or is_set or (self._folder / "saves").exists()):
            self._out.say("new-here")

    def _saved_game(self, instead_of: SaveFile | None = None) -> SavedGame | None:
        try:
            if file := SaveFile.find_latest(self._folder, instead_of):
                return restore(file, self._games)
            self._out.say("no-save")
        except BadInput as fault:
            self._out.speak(render(fault))
        return None

    def _go_on_with_saved(self, begun: SavedGame | None = None) -> None:
        """A game in which no one has moved yet gives way to the saved one before it."""
        if begun and begun.game.choices:
            return
        if saved := self._saved_game(begun and begun.file):
            if begun:
                begun.file.discard()
            self._resuming = saved
            self._talk.withdraw()

    def _set_up(self) -> SavedGame | None:
        """None if the table stopped, or asked for a saved game."""
        practise = self._choose_practice if self._games.with_practice else None
        self._lobby.open(self._commands(self._go_on_with_saved), practise)
        wish, self._wish = self._wish, None
        if wish:
            self._talk.obey(wish.meaning, wish)
        while self._goes_on and self._lobby.step():
            pass
        definition = self._lobby.game
        return self._new_game(definition) if self._goes_on and definition else None

    def _commands(self, go_on_with_saved: Command) -> dict[str, Command]:
        return {
            **self._records.commands(),
            "saved-game": go_on_with_saved,
            "compare-games": partial(self._games.describe, self._out),
        }

    def _choose_practice(self, name: str) -> None:
        self._practising = name
        self._talk.withdraw()

    def _practise(self, name: str) -> None:
        """It ends the sitting."""
        assert self._games.with_practice is not None
        if self._lobby.game not in (None, self._games.with_practice):
            self._out.say("practice-is-of", game=self._games.with_practice.title)
        house = dict(self._lobby.roster.lineup.house)
        options = replace(self._lobby.options, players=(name,), **house)
        self._games.with_practice.run_practice(self._talk, options)

    def _new_game(self, definition: GameDefinition) -> SavedGame:
        options, answers, lineup = (
            self._lobby.options,
            self._lobby.answers,
            self._lobby.roster.lineup,
        )
        first = answers.get(definition.who_begins)
        beginner = next((pawn for pawn in lineup.humans if pawn.colour == first), lineup.humans[0])
        opening = Opening.of(
            lineup,
            secrets.randbits(32) if options.seed is None else options.seed + self._played,
            lineup.players.index(beginner),
            is_seeded=options.seed is not None,
        )
        game = definition.rules(definition.set_up(opening, answers, options))
        self._records.begin_game()
        self._save(saved := SavedGame(definition, game, SaveFile(self._folder)))
        last_time.note_start(self._folder, definition.name, lineup, answers, options)
        if first and not (self._played or beginner.child or self._lobby.is_as_last_time):
            self._out.say("hint", player=beginner.person)
        self._out.say("begin", finish=game.state.finish, player=title(beginner))
        return saved

    def _host(self, saved: SavedGame, *, resumed: bool) -> None:
        self._out.script.use(saved.definition.prompts)
        self.is_saved, self._played = self.is_saved or resumed, self._played + 1
        if not saved.is_whole:
            _log.warning("the save was damaged")
            self._out.say("save-was-damaged")
        self._tell_of_missing_cards(saved)
        self._records.begin_game()
        self._keep_result(saved)
        try:
            another = self._play(saved, resumed=resumed)
        finally:
            # Only now, because a win can still be undone.
            if saved.game.state.winners:
                self.is_saved = False
                saved.file.clear()
            saved.file.release()
            if saved.game.choices:
                last_time.note_end(self._folder, saved.definition.name, saved.game.state)
            self._talk.voices.save()
        if not another and self._goes_on:
            self._talk.end("goodbye")

    def _play(self, saved: SavedGame, *, resumed: bool) -> bool:
        """To the winner. Returns whether the table wants another game."""
        context = GameContext(
            self._talk,
            self._general,
            partial(self._save, saved),
            self._commands(partial(self._go_on_with_saved, saved))
            | {
                name: partial(self._for_the_lobby, saved, line)
                for name, line in BEFORE_A_GAME.items()
            },
            saved.definition.decks,
            self._records.news,
        )
        host = saved.definition.host(context, saved.game)
        host.begin(resumed=resumed)
        while self._goes_on:
            if not saved.game.state.winners:
                host.step()
                continue
            self._talk.windows.cancel()
            host.show_status()
            line, games = self._out.script.line("again"), self._games.phrases("game")
            answer = ask_for_another(self._talk, line, games=games) or (self._wish and "yes")
            if answer == "no":
                return False
            if isinstance(answer, str):
                game = (
                    saved.definition.name
                    if answer == "same"
                    else answer * (answer in self._games.names)
                )
                self._lobby.another_game(
                    host.roster.lineup, game, asks_all=answer == "other-settings"
                )
                return True
        return False

    def _for_the_lobby(self, saved: SavedGame, line: str, *_: str) -> None:
        """Once the game is won, it asks for another that is played so."""
        if saved.game.state.winners:
            self._wish = replace(self._talk.command, is_inferred=False)
            self._talk.withdraw()
        else:
            self._out.say(line)

    def _tell_of_missing_cards(self, saved: SavedGame) -> None:
        definition, wanted = saved.definition, saved.game.state.house.decks
        found = own_decks.still_there(wanted, definition.cards.sections)
        for name in (name for name in wanted if name not in found):
            self._out.say("deck-lost", deck=name)
        if wanted and not any(map(definition.cards.has_cards, found.values())):
            self._out.say("our-cards", game=definition.title)

    def _save(self, saved: SavedGame) -> None:
        try:
            saved.file.write(saved.definition.name, saved.game.setup, saved.game.log)
            self.is_saved = not saved.game.state.winners
        except OSError as error:
            if not self._warned:
                _log.warning("cannot save the game: %s", error)
                self._out.say("cannot-save")
            self.is_saved, self._warned = False, True
        self._keep_result(saved)

    def _keep_result(self, saved: SavedGame) -> None:
        self._records.keep(saved.file.name, saved.definition.name, saved.game)
