"""Keep the result of each game, and answer questions about them."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from host.base.spelling import key
from host.dialogue.conversation import Conversation
from host.dialogue.dispatcher import Command
from host.engine.log import Log
from host.engine.seats import COLOURS
from host.language.en.first_person import is_about_self
from host.language.en.names import as_one_team, mentioned, without_possessive
from host.language.wording import listed
from host.session.definition import GameList
from host.session.highlights import NOTABLE_STREAK, longest_streaks
from host.session.players.asking import ask_one_of
from host.store.players import people, scores
from host.store.players.bests import Bests, bests_of, everyones
from host.store.players.scores import Result

_MOST_TOLD = 6  # People, in one answer.


def _result(id_: str, name: str, game: Log[Any, Any]) -> Result:
    state, streaks = game.state, longest_streaks(game.states)
    return Result(
        id=id_,
        game=name,
        day=date.today().isoformat(),
        positions=state.positions,
        winners=tuple(state.player(colour).name for colour in state.winners),
        finish=state.finish,
        rounds=state.turns // len(state.players) + 1,
        streaks={pawn.name: streaks[pawn.colour] for pawn in state.players},
        teams={p.name: tuple(each.name for each in p.members) for p in state.players if p.members},
        rivals=tuple(pawn.name for pawn in state.rivals),
    )


class Records:
    def __init__(self, talk: Conversation, games: GameList, *, counts_aloud: bool = True) -> None:
        """Without `counts_aloud`, a game that is replayed to the letter ends in the same words."""
        self._counts_aloud = counts_aloud
        self._talk, self._out = talk, talk.out
        self._titles = {game.name: game.title for game in games}
        self._kept: Result | None = None
        """That of the game in play, while its win stands."""

    def commands(self) -> dict[str, Command]:
        return {
            "last-winner": self._tell_last_winner,
            "wins": self._tell_wins,
            "records": self._tell_records,
            "forget-scores": self._forget,
            "forget-all-scores": self._forget_all,
        }

    def begin_game(self) -> None:
        self._kept = None

    def keep(self, id_: str, name: str, game: Log[Any, Any]) -> None:
        """After every move, since a win can be undone, or go to someone else."""
        kept = self._kept
        now = _result(kept.id if kept else id_, name, game) if game.state.winners else None
        self._kept = now
        if kept and not now:
            scores.retract(kept.id)
        elif now and not (kept and kept.winners == now.winners) and not scores.put(now):
            self._out.say("result-not-stored")

    def news(self) -> Iterator[str]:
        """Lines for the personal bests that the game just won has beaten."""
        if (result := self._kept) is None:
            return
        earlier, line = (
            [each for each in scores.results() if each.id != result.id],
            self._out.script.line,
        )
        for name in sorted(result.people, key=lambda name: name not in result.winners):
            before, now = bests_of(name, earlier), bests_of(name, [result])
            for track, rounds in now.quickest.items():
                if rounds < before.quickest.get(track, 0):
                    yield line("new-quickest", player=name, rounds=self._rounds(rounds))
            streak = now.streaks.get(result.game, 0)
            if before.played and streak > max(
                before.streaks.get(result.game, 0), NOTABLE_STREAK - 1
            ):
                yield line("new-streak", player=name, count=streak)
            if before.played and name in result.winners and self._counts_aloud:
                yield line(
                    "win-number" if before.wins else "first-win", player=name, count=before.wins + 1
                )

    def _rounds(self, count: int) -> str:
        return self._out.script.line("one-round" if count == 1 else "rounds", count=count)

    def _title(self, game: str) -> str:
        return self._titles.get(game, game)

    def _tell_last_winner(self, *_: str) -> None:
        if not (results := scores.results()):
            self._out.say("no-results")
            return
        last, line = results[-1], self._out.script.line
        winners = [
            line("team-of", team=as_one_team(pawn), members=listed(last.teams[pawn]))
            if last.teams.get(pawn)
            else pawn
            for pawn in last.winners
        ]
        others = [pawn for pawn in last.positions if pawn not in last.winners]
        name = "winner-forgotten" if not winners else "last-winner" if others else "last-winners"
        others = [as_one_team(pawn) if pawn in last.teams else pawn for pawn in others]
        self._out.say(
            name, players=listed(winners), game=self._title(last.game), others=listed(others)
        )

    def _named(self, details: tuple[str, ...]) -> str | None:
        """Whom the command is about, who need not be playing today."""
        talk, results = self._talk, scores.results()
        seated = talk.scope.people(mentioned(talk.last_words, talk.scope.members()))
        if colour := next((each for each in COLOURS if each in details), None):
            return seated.get(colour) or talk.scope.seats()[colour]
        known = mentioned(talk.last_words, (name for each in results for name in each.people))
        is_alone = len(seated) == 1 and not talk.scope.members() and is_about_self(talk.last_words)
        return next(
            iter([*known, *map(without_possessive, details), *[*seated.values()] * is_alone]), None
        )

    def _asked_about(self, details: tuple[str, ...]) -> list[Bests]:
        """The one named, or else those at the table who have played, or else everyone."""
        results = scores.results()
        if name := self._named(details):
            return [bests_of(name, results)]
        seated = {key(each.name) for pawn in self._talk.scope.pawns() for each in pawn.people}
        everyone = everyones(results)
        return [each for each in everyone if key(each.name) in seated] or everyone

    def _tell_wins(self, *details: str) -> None:
        line, asked = self._out.script.line, self._asked_about(details)[:_MOST_TOLD]
        parts = [
            line("wins-of", player=b.name, wins=b.wins, count=b.played) for b in asked if b.played
        ]
        self._out.say("sentence" if parts else "no-results", parts=listed(parts))

    def _tell_records(self, *details: str) -> None:
        asked, line, lines = self._asked_about(details), self._out.script.line, []
        for game, title in self._titles.items():
            streaks = [(b.streaks[game], b.name) for b in asked if game in b.streaks]
            # Of wins over tracks of different lengths, the one over the longest is told.
            wins = [
                (-to, n, b.name) for b in asked for (g, to), n in b.quickest.items() if g == game
            ]
            if streaks:
                count, name = max(streaks)
                lines.append(line("record-streak", game=title, player=name, count=count))
            if wins:
                finish, count, name = min(wins)
                rounds = self._rounds(count)
                lines.append(
                    line("record-win", game=title, player=name, rounds=rounds, finish=-finish)
                )
        practised = {
            *(each.name for each in asked),
            *([] if self._named(details) else self._talk.scope.people().values()),
        }
        points, name = max(((people.best(name), name) for name in practised), default=(0, ""))
        if points:
            lines.append(line("record-practice", player=name, points=points))
        for each in lines or [line("no-records")]:
            self._out.speak(each)

    def _forget(self, *details: str) -> None:
        talk, line, given = self._talk, self._out.script.line, self._talk.command.meaning
        seated = [each.name for pawn in talk.scope.pawns() for each in pawn.people]
        known = seated or [each.name for each in everyones(scores.results())]
        name = self._named(details)
        if not (name or known):
            self._out.say("no-results")
        elif (
            name := name or ask_one_of(talk, "player", line("whose-scores"), known)
        ) and talk.confirm(line("really-forget-scores", player=name), given):
            self._out.say("scores-forgotten" if scores.forget(name) else "scores-not-erased")

    def _forget_all(self) -> None:
        if self._talk.confirm(
            self._out.script.line("really-forget-all-scores"), self._talk.command.meaning
        ):
            self._out.say("scores-forgotten" if scores.forget_all() else "scores-not-erased")
