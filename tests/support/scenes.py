"""Every phase that the pages show, as the events that lead to it. The pad is the first seat's."""

from dataclasses import replace

from host.dialogue import events, scene
from host.dialogue.scene import (
    Button,
    CardFace,
    Choice,
    Count,
    Menu,
    MenuItem,
    MenuSection,
    OpenQuestion,
    PadPrompt,
    Place,
    Reveal,
    Status,
    Tile,
)
from host.engine.seats import COLOURS

ORDINARY_NAMES = ("Ana", "Ben", "Cleo", "Grandpa")
LONG_NAMES = (
    "W" * 40,
    "Great-Aunt Wilhelmina Featherstonehaughs",
    "M" * 40,
    "Maximilian Montgomery-Wolfeschlegelstein",
    "WM" * 20,
    "Grandmother Guadalupe de las Mercedes II",
)
KINDS = (
    Tile("one", "1", "Pick One"),
    Tile("solo", "?", "Solo"),
    Tile("two", "2", "Pick Two"),
    Tile("spotlight", "★", "Spotlight"),
    Tile("three", "3", "Pick Three"),
)
SHOWDOWN = Tile("showdown", "!", "Showdown: no roll, and only a challenge moves you")
PICTURES = CardFace(
    "Pick Two",
    choices=(
        Choice("hippopotamus", "🦛"),
        Choice("United Kingdom", "🇬🇧"),
        Choice("owl", "🦉"),
        Choice("hot-air balloon", "🎈"),
    ),
)
ASK = "Which one swapped bottles of drink with Denmark in a friendly quarrel over an island?"
WHY = "The crossing links Copenhagen with Sweden by way of an artificial island."
CHALLENGE = (
    "with a partner, shake right hands, then left hands, until you have made ten handshakes."
)
THEMES = (
    "things that use electricity",
    "things to wear on your feet",
    "things in a playground",
    "make-believe creatures",
    "things that are round",
    "things in a classroom",
)
TERMS = ("washing machine", "toaster", "electric toothbrush", "lamp", "television", "fan", "oven")
YES_NO = (Button("yes", "yes"), Button("no", "no"))
COUNTING = (Button("Count one", "count"), Button("Take one off", "uncount"))


def track(kinds, spaces, key=()):
    between = (replace(kinds[at % len(kinds)], label="") for at in range(spaces - 1))
    return scene.BoardShown((Tile(label="Start"), *between, Tile(label="Finish")), key)


def menu(names, revision=1):
    game = (
        MenuItem("repeat", "Repeat", is_quick=True),
        MenuItem("pause", "Pause", is_quick=True),
        MenuItem("undo", f"Undo {names[-1]}'s wager", is_quick=True),
        MenuItem("rules", "The rules", is_question=True),
        MenuItem("rename", "Change my name", text_label="Your new name"),
        MenuItem("stop", "Stop the game", warning="Stop the game for everyone?"),
        MenuItem("quiet", "Shorter lines", is_on=True),
    )
    needs = (
        MenuSection(name, tuple(MenuItem(f"{name}-{t}", t, is_on=False) for t in THEMES))
        for name in names
    )
    return Menu(revision, (MenuSection("This game", game), *needs))


class _Script:
    def __init__(self, names):
        self.names = names
        self.seats = dict(zip(COLOURS, names, strict=False))
        self.colours = tuple(self.seats)
        self.is_long = len(names[0]) > 20
        self._question_id = 0

    def ask(self, text, buttons=None, public=None, **prompt):
        """With no buttons, the pad is not asked."""
        self._question_id += 1
        own = PadPrompt(self._question_id, text, tuple(buttons or ()), **prompt)
        question = OpenQuestion(text, **(public or {}))
        return events.Said(text), scene.Prompted({} if buttons is None else {"red": own}, question)

    def positions(self, *spaces):
        colours = {name: colour for colour, name in self.seats.items()}
        return events.Positions(dict(zip(self.names, spaces, strict=False)), colours, max(spaces))

    def player_buttons(self, kind="plain"):
        return tuple(Button(name, kind, colour) for colour, name in self.seats.items())

    def set_up(self):
        yield "seated", (scene.MenusShown({"red": menu(self.names)}),)
        yield (
            "add-players",
            self.ask(
                "Anyone else? Add a name, or start.",
                (Button("start"),),
                text_label="Another player",
            ),
        )
        buttons = (*self.player_buttons(), Button("anyone"), Button("you choose"))
        options = {"options": tuple(button.label for button in buttons)}
        yield "youngest", self.ask("Who is the youngest?", buttons, options)

    def quiz(self):
        names, colours = self.names, self.colours
        crew, coins = colours[:-1], Status("crew", tuple("12345"), "coins 1 to 5", "coins")
        statuses = dict.fromkeys(crew, coins) | {colours[-1]: replace(coins, role="captain")}
        yield (
            "turn",
            (
                scene.Prompted(),
                scene.TitleShown("Four Pictures"),
                track(KINDS, 30, KINDS),
                self.positions(*[0] * 6),
                scene.StatusShown(statuses),
                scene.TurnBegan(names[-1]),
                scene.DieRolled(5),
                events.Said(f"{names[-1]} is the captain, and rolls a five."),
            ),
        )
        wagers = (Button(f"{coin}", is_enabled=coin != 2) for coin in range(1, 6))
        waiting = {"awaited": crew, "answered": crew[1:2]}
        yield (
            "wager",
            (
                self.positions(7, 10, 10, 5, 10, 22),
                scene.CardShown(PICTURES),
                *self.ask("How much do you wager?", wagers, waiting, style="coins"),
            ),
        )
        question = OpenQuestion("Wagers, please.", awaited=crew, answered=crew[:1])
        yield (
            "wagered",
            (
                scene.StatusShown(statuses, {"red": "Your wager: 3"}),
                scene.Prompted({}, question, chosen={"red": "3"}),
            ),
        )
        task = ASK if self.is_long else "Which two can fly?"
        picks = {colour: (2, 3 if at else 0) for at, colour in enumerate(crew)}
        pictures = (
            Button(each.name, "choice", is_chosen=at in picks["red"])
            for at, each in enumerate(PICTURES.choices)
        )
        buttons, leaning = (*pictures, Button("Lock it in", "confirm")), {"leanings": picks}
        yield (
            "group",
            (
                scene.TaskShown(task),
                *self.ask(task, buttons, leaning | {"awaited": crew}, stays_open=True),
            ),
        )
        reveal = Reveal({colour: f"wagered {at + 1}" for at, colour in enumerate(crew)}, picks)
        yield "picks", (scene.Prompted(), scene.RevealShown(reveal))
        summary = f"{task} The owl and the hot-air balloon. {WHY} {names[0]} was right."[:250]
        reveal = replace(reveal, answer=(2, 3), mark="Right", reason=WHY, summary=summary)
        verdicts = [events.Verdict(name, at != 1) for at, name in enumerate(names[:-1])]
        yield "reveal", (scene.RevealShown(reveal), events.Said(WHY), *verdicts)
        yield "last-time", (scene.TurnBegan(names[0]), events.Said(((WHY + " ") * 7)[:500]))
        players = tuple(Choice(name, colour=colour) for colour, name in self.seats.items())
        task = f"Who would {names[0]} trust to look after the passports?"
        yield (
            "spotlight",
            (
                scene.CardShown(CardFace("Spotlight", choices=players, numbered=True)),
                scene.TaskShown(task),
                *self.ask(task, self.player_buttons("choice"), waiting, stays_open=True),
            ),
        )
        reveal = replace(
            reveal,
            picks=dict.fromkeys(colours, (1,)),
            answer=(1,),
            mark="Captain's pick",
            reason="",
        )
        yield "spotlight-reveal", (scene.Prompted(), scene.RevealShown(reveal), *verdicts)
        yield (
            "pause",
            self.ask(
                f"{names[1]} has paused the game.",
                (Button("carry on"),),
                {"covers_card": True, "options": ("carry on",)},
            ),
        )

    def challenges(self):
        names, colours = self.names, self.colours
        bonus = Status("partner", ("+2", "+2"), "two bonus cards", "bonus")
        kinds = (*map(Tile, COLOURS), SHOWDOWN)
        offer = {"options": ("accept", "pass", "play a bonus"), "awaited": ("red",)}
        yield (
            "offer",
            (
                scene.TitleShown("Ten Seconds"),
                track(kinds, 200 if self.is_long else 24, (SHOWDOWN,)),
                self.positions(3, 3, 3, 9, 20, 200),
                scene.StatusShown({"red": bonus, colours[1]: Status("referee")}),
                scene.TurnBegan(names[0]),
                scene.DieRolled(3),
                scene.CardShown(CardFace("3 spaces", "name eight things from a theme.", THEMES)),
                *self.ask(f"{names[0]}, accept or pass?", map(Button, offer["options"]), offer),
            ),
        )
        terms = (TERMS * 3)[:20] if self.is_long else TERMS[:5]
        yield (
            "terms",
            (
                scene.TaskShown(THEMES[0]),
                *self.ask("Go!", (), text_label="Type one, then Enter or a comma", stays_open=True),
                events.SandStarted(names[0], 20, None),
                scene.CountShown(Count(len(terms), max(8, len(terms)), terms)),
            ),
        )
        yield (
            "partner",
            (
                scene.SandStopped(),
                scene.CardShown(CardFace("2 spaces", CHALLENGE)),
                *self.ask(
                    f"{names[0]}, who is your partner?",
                    self.player_buttons()[1:],
                    {"options": names[1:], "awaited": ("red",)},
                ),
            ),
        )
        yield "go", (*self.ask("Go!", ()), events.SandStarted(names[0], 10, None))
        yield (
            "counting",
            (
                scene.CountShown(Count(4, 10)),
                *self.ask("Count for them", COUNTING, stays_open=True),
            ),
        )
        referee = {"options": ("yes", "no"), "awaited": ("red",)}
        yield (
            "referee",
            (
                scene.SandStopped(),
                *self.ask(f"{names[0]}, did {names[1]} and {names[2]} do it?", YES_NO, referee),
            ),
        )
        yield "verdict", (scene.Prompted(), events.Verdict(names[1], True))

    def closing(self):
        places = tuple(
            Place(at + 1, name, colour, 24 - 3 * at, at == 0)
            for at, (colour, name) in enumerate(self.seats.items())
        )
        again = {"options": ("yes", "no")}
        yield "standings", (scene.StandingsShown(places), *self.ask("Another game?", YES_NO, again))
        own = (Choice("Grandma's shed"), Choice("the attic", "?!"), *PICTURES.choices[:2])
        text = f"{CHALLENGE} " * (3 if self.is_long else 1)
        yield (
            "own-card",
            (
                scene.Prompted(),
                track(KINDS, 1),
                self.positions(0, 0, 0, 1, 1, 1),
                scene.CardShown(CardFace("Solo", choices=own)),
                scene.TaskShown(text),
            ),
        )
        yield (
            "practice",
            (
                scene.BoardShown(),
                scene.SeatsShown({"red": self.names[0]}),
                scene.CardShown(CardFace("1 / 5", text)),
                *self.ask("Ready?", (Button("ready"),), {"options": ("ready",)}),
            ),
        )


def seating(names):
    return scene.SeatsShown(_Script(names).seats)


def scenes(names):
    """By name, in order. Each follows from those before, and the first from `seating`."""
    script = _Script(names)
    return dict((*script.set_up(), *script.quiz(), *script.challenges(), *script.closing()))
