// The buttons and the text field with which a pad answers its prompt.
import { choiceParts, showPicks } from "/choices.js";
import { $, button, changed, make, set, sync, write } from "/dom.js";
import { badge, icon } from "/icons.js";
import { slipGuard } from "/slip_guard.js";
import { capitalised } from "/wording.js";

const SEND_BEFORE_HORN = 0.25; // Seconds, so that a term that was begun in time counts.
const ICONS = { yes: "tick", no: "cross", confirm: "lock", count: "plus" };
const FEW = 3; // Buttons that can each have a row.

function layout(buttons) {
  const has = (kind) => buttons.some((each) => each.kind === kind);
  if (has("count")) return "counting";
  if (has("choice")) return buttons.some(({ colour }) => colour) ? "choices of-players" : "choices";
  return buttons.length > FEW ? "many" : "few";
}

// Returns a function that shows a prompt, or none, and tells whether it is a new one.
export function answers(send) {
  let [prompt, hornTimer] = [null, null];
  const guard = slipGuard(showEnabled);

  function showEnabled() {
    $("options").classList.toggle("guarded", guard.isUp());
    (prompt ? prompt.buttons : []).forEach(({ is_enabled }, at) => {
      set($("options").children[at], "aria-disabled", is_enabled && !guard.isUp() ? null : true);
      $("options").children[at].classList.toggle("spent", !is_enabled);
    });
  }

  function create({ label, kind, colour }, option, card) {
    const { question_id } = prompt;
    const made = button(colour ? `${kind} player ${colour}` : kind);
    if (kind === "choice") {
      const choice = { colour, ...(card && card.choices[option]), name: label };
      const pickers = Object.assign(make("span", "pickers"), { id: `pickers-${option}`, hidden: true });
      made.append(...choiceParts(choice, option, card && card.numbered), icon("tick"), pickers);
      made.setAttribute("aria-describedby", pickers.id);
    } else {
      made.append(...(colour ? [badge(colour)] : kind in ICONS ? [icon(ICONS[kind])] : []), make("span", "name"));
    }
    made.onclick = () => {
      const isOpen = prompt && prompt.question_id === question_id && prompt.buttons[option].is_enabled;
      if (isOpen && guard.allowsClick()) send({ do: "tap", question_id, option });
    };
    return made;
  }

  function showButtons(shared) {
    const buttons = prompt ? prompt.buttons : [];
    const key = ({ kind, colour }, at) => [prompt.question_id, at, kind, colour, kind === "choice" && shared.card && shared.card.choices[at]];
    $("options").className = prompt ? `${layout(buttons)} ${prompt.style}` : "";
    sync($("options"), buttons, key, (each, at) => create(each, at, shared.card), (element, each, at) => {
      write(element.querySelector(".name"), each.colour ? each.label : capitalised(each.label));
      set(element, "aria-pressed", each.is_chosen);
      if (each.kind === "choice") write(element.querySelector(".pickers"), showPicks(element, at, shared));
    });
    showEnabled();
  }

  function sendText() {
    const text = $("term").value;
    if (!prompt || !text.trim() || send({ do: "text", question_id: prompt.question_id, text })) $("term").value = "";
  }

  function showField({ sand }) {
    const label = prompt ? prompt.text_label : "";
    $("term-form").hidden = !label;
    write($("term-label"), label);
    clearTimeout(hornTimer);
    if (label && sand && sand.left > SEND_BEFORE_HORN) hornTimer = setTimeout(sendText, 1000 * (sand.left - SEND_BEFORE_HORN));
  }

  $("term").oninput = () => prompt && prompt.stays_open && $("term").value.endsWith(",") && sendText();
  $("term-form").onsubmit = (event) => {
    event.preventDefault();
    if (prompt && prompt.stays_open) $("term").focus();
    sendText();
  };

  return (latest, shared) => {
    prompt = latest;
    const isNew = changed("question", prompt && prompt.question_id);
    if (isNew) {
      guard.raise(Boolean(prompt) && layout(prompt.buttons) === "counting");
      $("term").value = "";
    }
    showButtons(shared);
    showField(shared);
    $("controls").hidden = !prompt || !(prompt.buttons.length || prompt.text_label);
    return isNew;
  };
}
