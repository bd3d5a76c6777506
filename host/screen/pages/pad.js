// A player's pad. It shows a PadView of host/screen/view.py, and sends the requests of protocol.py.
import { showAttempt } from "/attempt.js";
import { showCaptions } from "/captions.js";
import { showCard } from "/card.js";
import { connect } from "/connection.js";
import { $, changed, make } from "/dom.js";
import { badge, showPlayers } from "/players.js";
import { worded } from "/wording.js";

const MOST_CAPTIONS = 3;
const VIBRATION = 80; // Milliseconds, for a new prompt.
const SEND_BEFORE_HORN = 0.25; // Seconds, so that a term that was begun in time counts.
let prompt, chosen, hornTimer;

const send = connect("pad", show);

function button(action, ...label) {
  const made = make("button", "", ...label);
  made.type = "button";
  made.onclick = action;
  return made;
}

function sit(name) {
  $("notice").textContent = "";
  send({ do: "sit", name });
}

function tap({ question_id, options }, option) {
  chosen = options[option];
  send({ do: "tap", question_id, option });
}

function sendTerm() {
  const text = $("term").value;
  if (prompt && text.trim()) send({ do: "text", question_id: prompt.question_id, text });
  $("term").value = "";
}

function showSeats(seats, taken) {
  if (!changed("seats", [seats, taken])) return;
  const label = (colour, name) => [badge(colour), " ", taken.includes(colour) ? worded("seat-taken", { name }) : name];
  $("names").replaceChildren(...seats.map(({ colour, name }) => button(() => sit(name), ...label(colour, name))));
}

function showPrompt(latest, card) {
  prompt = latest;
  if (changed("card-answered", card)) chosen = "";
  if (!changed("prompt", [prompt, chosen])) return;
  const waiting = chosen ? worded("answer-sent") : worded("no-prompt");
  $("prompt").textContent = prompt ? prompt.heading : waiting;
  $("controls").className = prompt ? "open" : "";
  $("options").replaceChildren(...(prompt?.options ?? []).map((label, at) => button(() => tap(latest, at), label)));
  $("options").className = `buttons ${prompt?.style ?? ""}`;
  $("term-form").hidden = !prompt?.takes_text;
  $("term").value = "";
  if (prompt || document.activeElement === document.body) $(prompt?.takes_text ? "term" : "prompt").focus();
  if (prompt && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(VIBRATION);
}

function show({ shared, taken, own }) {
  const seat = own?.seat;
  $("seats").hidden = Boolean(seat);
  $("game").hidden = !seat;
  if (changed("seat", seat)) {
    $("title").replaceChildren(...(seat ? [badge(seat.colour), " ", seat.name] : [worded("app-name")]));
    $(seat ? "prompt" : "seats-heading").focus();
  }
  if (!seat) return showSeats(shared.seats, taken);
  showCard(shared);
  showAttempt(shared);
  showPrompt(own.prompt, shared.card);
  showCaptions(shared, MOST_CAPTIONS);
  showPlayers(shared, seat.colour);
  clearTimeout(hornTimer);
  const left = shared.sand?.left;
  if (left > SEND_BEFORE_HORN) hornTimer = setTimeout(sendTerm, 1000 * (left - SEND_BEFORE_HORN));
}

for (const [form, action] of [["term-form", sendTerm], ["newcomer-form", () => sit($("name").value)]]) {
  $(form).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}
$("term").oninput = () => $("term").value.endsWith(",") && sendTerm();
for (const command of ["repeat", "pause"]) $(command).onclick = () => send({ do: "command", command });
$("stand").onclick = () => send({ do: "stand" });
