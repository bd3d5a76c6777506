// The card in play, or what stands in its place between cards.
import { $, changed, decoration, make } from "/dom.js";
import { worded } from "/wording.js";

const LETTERS = [...worded("picture-letters")];

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function picture([name, emoji], sign, answer) {
  const art = decoration("art", emoji || name.charAt(0).toUpperCase());
  const right = answer?.includes(name);
  const label = make("span", "name", make("b", "", sign), " ", name);
  const item = make("li", right ? "right" : answer ? "wrong" : "", art, label);
  if (right) item.append(make("span", "mark", worded("right-picture")));
  return item;
}

function placeholder({ winners, turn, tiles, seats }) {
  if (winners) {
    const names = winners.join(worded("between-winners"));
    const text = winners.length > 1 ? worded("several-winners", { names }) : worded("one-winner", { name: names });
    return { heading: worded("game-over"), text };
  }
  if (turn && tiles.length) return { heading: worded("next-turn"), text: turn };
  return { heading: worded("welcome"), text: seats.length ? worded("welcome-setting-up") : worded("welcome-no-players") };
}

export function showCard(shared) {
  const inPlay = !shared.winners && shared.card;
  const card = inPlay || placeholder(shared);
  const [task, answer] = shared.winners ? [] : [shared.task, shared.answer];
  if (!changed("card", [card, task, answer])) return;
  const pictures = card.pictures ?? [];
  const unpictured = answer?.filter((each) => !pictures.some(([name]) => name === each)) ?? [];
  const answers = unpictured.join(worded("between-answers"));
  $("card").className = shared.winners ? "won" : "";
  $("heading").textContent = card.heading;
  $("text").textContent = inPlay ? capitalised(card.text) : card.text;
  $("items").replaceChildren(...(task ? [] : card.items ?? []).map((name) => make("li", "", name)));
  $("task").textContent = task ?? "";
  $("pictures").replaceChildren(...pictures.map((each, at) => picture(each, card.numbered ? `${at + 1}` : LETTERS[at], answer)));
  $("answer").textContent = unpictured.length ? worded("right-answers", { answers }) : "";
}
