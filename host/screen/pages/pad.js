// A player's pad. It shows a PadView of host/screen/view.py, and sends the requests of protocol.py.
import { answers } from "/answers.js";
import { markAsRead, showCaptions } from "/captions.js";
import { showCard } from "/card.js";
import { connect } from "/connection.js";
import { isDialogOpen } from "/dialog.js";
import { $, changed, fill, showPart, write } from "/dom.js";
import { fit } from "/fit.js";
import { badge } from "/icons.js";
import { showInvitation } from "/invitation.js";
import { menu } from "/menu.js";
import { showNotice, showPassingNotice } from "/notice.js";
import { keepOwnName, ownName } from "/own_name.js";
import { showNotes, showPlayers } from "/players.js";
import { showPrompt } from "/prompt.js";
import { seatList } from "/seats.js";
import { standbyPart } from "/standby.js";
import { showStandings } from "/standings.js";
import { showTurn } from "/turn.js";
import { keepAwake } from "/wake_lock.js";
import { COLOUR_NAMES, says, worded } from "/wording.js";

const MOST_CAPTIONS = 3;
const VIBRATION = 80; // Milliseconds, for a new prompt.
const LONG_NAME = 14; // Characters, above which the pad's own name is set small.
const FEW_BUTTONS = 4; // More than these need most of a sideways phone's width.

const send = connect("pad", show, leave);
const [showAnswers, showSeats, commands] = [answers(send), seatList(send), menu(send)];
const showStandby = standbyPart(send, fitAll);

function leave() {
  commands.close();
  changed("seat", "none");
}

function showOwn({ seat, secret }, { statuses }) {
  if (changed("own", seat)) {
    if (!seat.members.length) keepOwnName(seat.name);
    $("own").className = seat.colour;
    fill($("own-badge"), badge(seat.colour));
    write($("title"), seat.name).classList.toggle("long", seat.name.length > LONG_NAME);
    write($("own-colour"), worded("own-colour", { colour: COLOUR_NAMES[seat.colour] }));
  }
  showNotes($("own-notes"), statuses[seat.colour], [["secret", secret, "lock"]]);
}

// One from before the sand began to run is out of date.
function showOwnNotice({ notice }, { sand }) {
  const [isNew, hasBegun] = [changed("notice", notice), changed("sand", Boolean(sand)) && sand];
  if (isNew && notice) showPassingNotice(notice.text);
  else if (isNew || hasBegun) showNotice("");
}

// Focus rests on the prompt's group, whose name never changes, so that resting there is silent.
function placeFocus(prompt, isNew) {
  const focused = document.activeElement;
  const isLost = !focused || focused === document.body || !focused.offsetWidth;
  const wantsText = prompt && prompt.text_label && (prompt.stays_open || !prompt.buttons.length);
  if (isDialogOpen() || !(isLost || (isNew && prompt && focused !== $("term")))) return;
  $(isNew && wantsText ? "term" : "question").focus();
}

function fitAll() {
  fit($("standby"));
  fit($("seats"));
  fit($("stage"), { early: ["crowded"], late: ["packed"], styled: $("game") });
  fit($("captions"), { early: ["last-two", "last-only"] });
  if (changed("last-caption", $("captions").textContent)) $("captions").scrollTop = 0;
}

function showGame(shared, own) {
  const { prompt } = own;
  const buttons = prompt ? prompt.buttons : [];
  const hasChoices = buttons.some(({ kind }) => kind === "choice");
  showOwn(own, shared);
  showOwnNotice(own, shared);
  showPlayers(shared);
  showCard(shared, { withChoices: !hasChoices, withTask: !(prompt && says(prompt.heading, shared.task)) });
  showTurn(shared);
  showStandings(shared);
  const isNew = showAnswers(prompt, shared);
  showCaptions($("captions"), shared.captions.slice(-MOST_CAPTIONS), showPrompt(shared, own));
  commands.show(own, shared, isNew);
  const states = {
    answering: !$("controls").hidden,
    choosing: hasChoices,
    wide: hasChoices || (buttons.length > FEW_BUTTONS && !prompt.style),
    bare: ["card", "turn", "standings"].every((id) => $(id).hidden),
    revealing: Boolean(shared.reveal),
    closing: shared.standings.length > 0,
  };
  for (const [name, isOn] of Object.entries(states)) $("game").classList.toggle(name, isOn);
  placeFocus(prompt, isNew);
  const mayVibrate = navigator.vibrate && (!navigator.userActivation || navigator.userActivation.hasBeenActive);
  if (isNew && prompt && mayVibrate) navigator.vibrate(VIBRATION);
}

function standBy(shared, name, invitation) {
  const isNew = $("standby").hidden;
  if (isNew) {
    leave();
    // The next sitting numbers its prompts and notices from the start.
    showAnswers(null, shared);
    showOwnNotice({ notice: null }, shared);
    changed("own", null);
  }
  showPart("standby");
  showInvitation(invitation);
  showStandby(shared, name, isNew);
  fitAll();
}

function show({ shared, taken, own, arrived_as, invitation }) {
  if (shared.standby) return standBy(shared, arrived_as, invitation);
  const wasWaiting = !$("standby").hidden;
  const hasMoved = changed("seat", Boolean(own));
  showPart(own ? "game" : "seats");
  if (own) showGame(shared, own);
  else showSeats(shared.seats, taken);
  if (hasMoved && own) markAsRead($("captions"), 1);
  if (hasMoved && !own) {
    commands.close();
    $("name").value = wasWaiting ? ownName() : "";
    $("seats-heading").focus();
  }
  fitAll();
}

addEventListener("resize", fitAll);
keepAwake();
