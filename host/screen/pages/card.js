// The card in play, with its task and its reveal.
import { showAttempt } from "/attempt.js";
import { showChoices } from "/choices.js";
import { $, changed, itself, make, sync, write, written } from "/dom.js";
import { icon } from "/icons.js";
import { capitalised, worded } from "/wording.js";

const BLANK = { heading: "", text: "", items: [], choices: [] };

function stamp(success) {
  const words = success ? worded("stamp-succeeded") : worded("stamp-failed");
  return make("span", success ? "stamp good" : "stamp bad", icon(success ? "tick" : "cross"), words);
}

function deal() {
  $("card").classList.remove("dealt");
  void $("card").offsetWidth; // Lays the page out, so that the animation starts afresh.
  $("card").classList.add("dealt");
}

// A pad leaves out what its prompt already shows.
export function showCard(shared, { withChoices = true, withTask = true } = {}) {
  const { task, reveal, question, sand, count } = shared;
  const card = shared.card || BLANK;
  const verdicts = card.choices.length ? [] : [...new Set(Object.values(shared.verdicts))];
  $("card").hidden = !(shared.card || sand || count) || Boolean(question && question.covers_card);
  $("card").classList.toggle("with-task", Boolean(task));
  $("card").classList.toggle("with-choices", withChoices && card.choices.length > 0);
  if (changed("card", shared.card)) deal();
  write($("heading"), card.heading);
  write($("text"), capitalised(card.text));
  sync($("items"), task ? [] : card.items, itself, (item) => make("li", "chip", written("span", "name", item)));
  write($("task"), withTask && task ? capitalised(task) : "");
  showChoices($("pictures"), withChoices ? card.choices : [], shared);
  write($("reason"), reveal ? reveal.reason : "");
  sync($("verdict"), verdicts.length === 1 ? verdicts : [], itself, stamp);
  showAttempt(shared);
}
