import { connect } from "/line.js";
import { $, badge, changed, make, showAttempt, showCaptions, showCard, showPlayers } from "/parts.js";

const PROMPTS = {
  wager: "Your secret wager",
  group: "The table's answer",
  attempt: "Go!",
  count: "Count for them",
  ready: "Ready?",
};
let offer, chosen, horn;

const send = connect("pad", show);
const answer = (text) => send({ do: "answer", offer: offer?.n ?? 0, text });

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

function sendTerm() {
  if ($("term").value.trim()) answer($("term").value);
  $("term").value = "";
}

function showSeats({ seats, taken }) {
  if (!changed("seats", [seats, taken])) return;
  const label = (colour, name) => [badge(colour), " ", name, taken.includes(colour) ? " (has a phone)" : ""];
  $("names").replaceChildren(...seats.map(({ colour, name }) => button(() => sit(name), ...label(colour, name))));
}

function showOffer(view) {
  offer = view.offer;
  if (changed("draw", view.card)) chosen = "";
  if (!changed("offer", [offer, chosen])) return;
  const waiting = chosen ? "Your answer is in" : "Nothing to do yet";
  $("prompt").textContent = offer ? PROMPTS[offer.question] || offer.line || "Your secret answer" : waiting;
  $("controls").className = offer ? "open" : "";
  const choose = (option) => () => answer((chosen = option));
  $("options").replaceChildren(...(offer?.options ?? []).map((option) => button(choose(option), option)));
  $("options").classList.toggle("coins", offer?.question === "wager");
  $("words").hidden = !offer?.words;
  $("term").value = "";
  if (offer || document.activeElement === document.body) $(offer?.words ? "term" : "prompt").focus();
  if (offer && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

function show(view) {
  const me = view.seats.find(({ colour }) => colour === view.me);
  $("seats").hidden = Boolean(me);
  $("game").hidden = !me;
  if (changed("me", me)) {
    $("title").replaceChildren(...(me ? [badge(me.colour), " ", me.name] : ["Tablehost"]));
    $(me ? "prompt" : "who").focus();
  }
  if (!me) return showSeats(view);
  showCard(view);
  showAttempt(view);
  showOffer(view);
  showCaptions(view, 3);
  showPlayers(view);
  clearTimeout(horn);
  // A term begun before the horn counts.
  if (view.sand?.left > 0.25) horn = setTimeout(sendTerm, 1000 * (view.sand.left - 0.25));
}

for (const [form, action] of [["words", sendTerm], ["newcomer", () => sit($("name").value)]]) {
  $(form).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}
$("term").oninput = () => $("term").value.endsWith(",") && sendTerm();
for (const command of ["repeat", "pause"]) $(command).onclick = () => answer(command);
$("stand").onclick = () => send({ do: "stand" });
