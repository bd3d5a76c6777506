// Whose turn it is and what they rolled, between one card and the next.
import { $, itself, make, sync, unseen, write } from "/dom.js";
import { badge, die } from "/icons.js";
import { worded } from "/wording.js";

export function showRoll(holder, { seats, turn, die: face }) {
  const parts = [...seats.filter(({ name }) => name === turn).map(({ colour }) => ({ colour })), ...(face ? [{ face, turn }] : [])];
  const create = ({ colour }) => (colour ? badge(colour) : make("span", "roll", die(face), unseen(worded("rolled", { face }))));
  sync(holder, parts, itself, create);
}

export function showTurn(shared) {
  const { turn, question, standings } = shared;
  $("turn").hidden = !turn || !$("card").hidden || standings.length > 0 || Boolean(question && question.covers_card);
  write($("turn-name"), $("turn").hidden ? "" : worded("turn", { name: turn }));
  showRoll($("turn-roll"), shared);
}
