// The line above a pad's buttons: its prompt, or else what it chose and what the table is doing.
import { $, changed, set, write } from "/dom.js";
import { showWaiting } from "/waiting.js";
import { capitalised, says, worded } from "/wording.js";

const RECENT = 3; // Captions in which a screen reader has just heard a prompt.
let [announced, captionsThen] = ["", 0];

function heading({ question, verdicts, task }, { seat, prompt, chosen }) {
  if (prompt) return ["asking", capitalised(prompt.heading)];
  if (question && question.covers_card) return ["watching", question.text];
  if (seat.colour in verdicts && !question) return verdicts[seat.colour] ? ["good", worded("you-succeeded")] : ["bad", worded("you-failed")];
  if (chosen) return ["chosen", worded("you-chose", { label: chosen })];
  // What others are asked would read as an order to this player.
  const isForOthers = question && question.awaited.length > 0 && !question.awaited.includes(seat.colour);
  return question && !isForOthers && !says(task, question.text) ? ["watching", question.text] : ["idle", worded("no-prompt")];
}

// The host usually says the prompt too. Whichever comes first is read out, and the other is not.
// Returns what the captions need not repeat.
export function showPrompt(shared, own) {
  const [mood, text] = heading(shared, own);
  const { captions, question } = shared;
  const last = captions.length ? captions[captions.length - 1].number : 0;
  if (last > captionsThen + RECENT) announced = "";
  if (changed("prompt", [mood, text])) {
    const isCountdown = own.prompt && own.prompt.stays_open && !own.prompt.buttons.length && !shared.sand;
    const isSaid = captions.slice(-RECENT).some((each) => says(each.text, text.replace(/\?$/, "")));
    const isNews = ["asking", "chosen"].includes(mood) && !isCountdown && !isSaid;
    [announced, captionsThen] = [isNews ? text : "", last];
    set($("prompt"), "aria-live", isNews ? "polite" : "off");
    write($("prompt"), text);
    $("question").className = mood;
  }
  const allHaveAnswered = question && question.answered.length > 0 && !question.awaited.length;
  showWaiting(shared, ({ colour }) => colour === own.seat.colour, allHaveAnswered && !says(text, question.text) ? question.text : "");
  const known = announced;
  if (captions.some((each) => each.number > captionsThen && says(each.text, known))) announced = "";
  return known;
}
