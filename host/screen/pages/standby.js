// A pad while its room waits: its player's name, and the ways to begin.
import { showArrivals } from "/arrivals.js";
import { $, button, changed, itself, make, set, sync, write } from "/dom.js";
import { showNotice } from "/notice.js";
import { keepOwnName, ownName } from "/own_name.js";
import { slipGuard } from "/slip_guard.js";
import { worded } from "/wording.js";

const LONGEST_NAMES = 60; // Characters, in the list of who is here,
const LONGEST_DETAIL = 70; // and under a button's label.

const abridged = (text) => ([...text].length > LONGEST_DETAIL ? `${[...text].slice(0, LONGEST_DETAIL).join("")}…` : text);

function words({ standby, question, captions }) {
  const said = captions.filter(({ source }) => source === "host").pop();
  if (!standby.wake) return [worded("standby-starting"), ""];
  if (standby.is_woken) return [worded("standby-woken"), question ? question.text : said ? said.text : ""];
  return [worded("standby-heading"), said ? said.text : worded("standby-call-or-tap", standby)];
}

// Returns a function that shows it. `isNew` tells that the page showed something else before.
export function standbyPart(send, fitAll) {
  const [field, guard] = [$("arrival-name"), slipGuard(showGuard)];
  let isTyped = false;

  function showGuard() {
    $("starts").classList.toggle("guarded", guard.isUp());
  }

  // The QR code takes the place of all but its own button.
  function invite(isOpen) {
    $("invitation").hidden = !isOpen;
    $("standby").classList.toggle("inviting", isOpen);
    set($("invite"), "aria-expanded", isOpen);
    write($("invite"), isOpen ? worded("menu-close") : worded("invite"));
  }

  function create({ id, label, detail }) {
    const made = button("", make("span", "name", label), " ", make("span", "detail", abridged(detail)));
    made.onclick = () => {
      // A name that is only remembered does not join a game that has its players.
      const name = !$("arrival-form").hidden && (isTyped || !detail) ? field.value : "";
      if (!guard.allowsClick()) return;
      showNotice("");
      send({ do: "start", id, name });
    };
    return made;
  }

  field.oninput = () => {
    isTyped = true;
    keepOwnName(field.value);
  };
  $("arrival-form").onsubmit = (event) => {
    event.preventDefault();
    showNotice("");
    send({ do: "sit", name: field.value });
  };
  $("arrived-leave").onclick = () => send({ do: "stand" });
  $("invite").onclick = () => {
    invite($("invitation").hidden);
    fitAll();
  };

  return (shared, name, isNew) => {
    const [heading, call] = words(shared);
    const { arrivals, is_woken } = shared.standby;
    // Once the host is awake, they serve only to answer its offer of a saved game.
    const starts = is_woken && !shared.question ? [] : shared.standby.starts;
    const hasMoved = changed("arrived", name);
    if (isNew) invite(false);
    if (name) keepOwnName(name);
    if (isNew || hasMoved) [field.value, isTyped] = [ownName(), false];
    if (changed("starts", starts) || isNew) guard.raise(false);
    showGuard();
    write($("standby-heading"), heading);
    write($("standby-call"), call);
    [$("arrival-form").hidden, $("arrived").hidden] = [Boolean(name), !name];
    write($("arrived-text"), name && worded("arrived", { name }));
    showArrivals(arrivals.some((each) => each !== name) ? arrivals : [], LONGEST_NAMES);
    sync($("starts"), starts, itself, create);
    if (isNew) $("standby-heading").focus();
    else if (hasMoved) $(name ? "arrived-text" : "arrival-name").focus();
  };
}
