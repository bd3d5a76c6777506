// The list of players, with all that everyone may know of each.
import { $, decoration, itself, make, sync, unseen, written } from "/dom.js";
import { badge, icon } from "/icons.js";
import { COLOUR_NAMES, worded } from "/wording.js";

function state(colour, { verdicts, question, standings, sand }) {
  if (standings.some((each) => each.colour === colour && each.is_winner)) return ["won", worded("player-won"), "crown"];
  if (question && question.answered.includes(colour)) return ["answered", worded("player-answered"), "lock"];
  if (question && question.awaited.includes(colour)) return ["awaited", sand ? worded("player-attempting") : worded("player-awaited"), "dots"];
  if (!(colour in verdicts)) return ["", ""];
  return verdicts[colour] ? ["good", worded("player-succeeded"), "tick"] : ["bad", worded("player-failed"), "cross"];
}

function chip([kind, text, symbol]) {
  return make("span", `chip ${kind}`, ...(symbol ? [icon(symbol)] : []), written("span", "name", text), " ");
}

function tokens({ tokens: held, tokens_in_words, style }) {
  const drawn = held.map((each) => decoration("token", each));
  return make("span", `tokens ${style}`, ...drawn, unseen(tokens_in_words || held.join(worded("between-names"))), " ");
}

// Each note is [class, text, icon]. They follow the role and the tokens.
export function showNotes(holder, status, notes) {
  const own = status ? [["role", status.role], ...notes] : notes;
  const held = status && status.tokens.length ? [{ ...status, role: "" }] : [];
  const all = [...held, ...own.filter(([, text]) => text)];
  sync(holder, all, itself, (note) => (Array.isArray(note) ? chip(note) : tokens(note)));
}

function row({ colour, name }) {
  const who = make("span", "who", written("b", "name", name), " ", make("span", "colour", COLOUR_NAMES[colour]), " ");
  return make("li", colour, badge(colour), who, make("span", "space"), make("span", "notes"));
}

export function showPlayers(shared) {
  const { seats, spaces, tiles, statuses, reveal, turn, standings } = shared;
  $("players").dataset.count = seats.length;
  sync($("players"), seats, itself, row, (item, { colour, name }) => {
    const now = state(colour, shared);
    const stake = (reveal && reveal.stakes[colour]) || "";
    const place = colour in spaces && tiles.length ? [{ space: spaces[colour], finish: tiles.length - 1 }] : [];
    item.dataset.state = now[0];
    item.classList.toggle("has-turn", name === turn && !standings.length);
    sync(item.querySelector(".space"), place, itself, (facts) =>
      make("span", "", decoration("number", `${facts.space}`), unseen(worded("space-of", facts)), " "),
    );
    showNotes(item.querySelector(".notes"), statuses[colour], [["stake", stake], now]);
  });
}
