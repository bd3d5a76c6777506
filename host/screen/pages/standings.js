// The closing standings: a podium on the table screen, and a list on a pad.
import { $, changed, decoration, fill, make, unseen, write, written } from "/dom.js";
import { badge, icon } from "/icons.js";
import { listed, worded } from "/wording.js";

const LONGEST_NAMES = 60; // Characters of winners' names that a headline can hold.
const CONFETTI = 36; // Pieces.
const COLOURS = ["red", "green", "yellow", "blue", "purple", "orange"];

function headline(winners) {
  if (!winners.length) return worded("game-over");
  if (winners.length === 1) return worded("one-winner", { name: winners[0] });
  const names = listed(winners);
  return names.length > LONGEST_NAMES ? worded("many-winners", { count: winners.length }) : worded("several-winners", { names });
}

function place({ rank, name, colour, space, is_winner }) {
  const figure = make("span", "figure", badge(colour), ...(is_winner ? [icon("crown"), unseen(worded("player-won"))] : []));
  const step = make("span", "step", make("b", "", `${rank}`), " ", make("small", "", worded("space", { space })));
  const item = make("li", `${colour}${is_winner ? " winner" : ""}`, figure, written("span", "name", name), " ", step);
  item.style.setProperty("--rank", rank);
  return item;
}

function confetti(_, at) {
  const piece = decoration(COLOURS[at % COLOURS.length]);
  piece.style.left = `${(100 * (at + 0.5)) / CONFETTI}%`;
  piece.style.animationDelay = `${Math.random() * 2.5}s`;
  return piece;
}

export function showStandings({ standings, question }) {
  $("standings").hidden = !standings.length || Boolean(question && question.covers_card);
  if (!changed("standings", standings)) return;
  write($("winners"), headline(standings.filter((each) => each.is_winner).map(({ name }) => name)));
  fill($("places"), ...standings.map(place));
  fill($("confetti"), ...Array.from({ length: standings.length && CONFETTI }, confetti));
}
