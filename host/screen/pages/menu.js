// A pad's commands: the menu, its step for a text or a warning, and the quick bar.
import { closeDialog, isDialogOpen, isPanelOpen, keepTabInside, openPanel } from "/dialog.js";
import { $, button, changed, decoration, make, set, sync, write } from "/dom.js";
import { PRESS_EVENTS } from "/slip_guard.js";
import { closeTranscript, openTranscript, showTranscript } from "/transcript.js";
import { worded } from "/wording.js";

const SHORT_LABEL = 12; // Characters. The quick bar may cut a longer one short.

// Returns functions that show the menu of a view, and close it.
export function menu(send) {
  let [items, revision, captions] = [[], 0, []];
  let [stepId, stepOrigin, isAsked] = [null, null, false];
  const find = (id) => items.find((item) => item.id === id);

  function close() {
    closeDialog(isAsked ? $("question") : null);
    closeTranscript();
    write($("menu-news"), "");
    showAsked(false);
  }

  function showAsked(asked) {
    isAsked = asked;
    $("menu-close").classList.toggle("asked", asked);
    set($("menu-close"), "aria-live", asked ? "polite" : null);
    write($("menu-close"), asked ? worded("menu-asked") : worded("menu-close"));
  }

  function openList() {
    closeTranscript();
    openPanel("menu-list", worded("menu"));
  }

  function read(awaitsReply) {
    write($("menu-news"), "");
    openPanel("transcript", worded("transcript"));
    openTranscript(captions, awaitsReply);
  }

  function leaveStep() {
    if (stepOrigin.parentNode === $("quick")) return close();
    openList();
    return stepOrigin.focus();
  }

  function give(item, revisionSeen, text = "") {
    if (!send({ do: "command", item: item.id, revision: revisionSeen, text })) return;
    if (item.is_question) read(true);
    else if (item.is_on === null) close();
    else if (isPanelOpen("menu-step")) leaveStep();
  }

  function showStep({ label, warning, text_label }) {
    write($("menu-warning"), warning);
    write($("menu-text-label"), text_label);
    $("menu-field").hidden = !text_label;
    $("menu-text").required = Boolean(text_label);
    write($("menu-heading"), label);
  }

  function openStep(item, origin) {
    [stepId, stepOrigin] = [item.id, origin];
    $("menu-text").value = "";
    showStep(item);
    openPanel("menu-step", item.label);
    $(item.text_label ? "menu-text" : "menu-cancel").focus();
  }

  function createItem({ id }) {
    const made = button("", make("span", "name"), decoration("switch"));
    let pressedAt = null;
    const press = ({ type, key, repeat }) => {
      if (type !== "keydown" || (key === " " && !repeat)) pressedAt = revision;
    };
    for (const type of PRESS_EVENTS) made.addEventListener(type, press);
    for (const type of ["pointercancel", "blur"]) made.addEventListener(type, () => (pressedAt = null));
    made.onclick = () => {
      const item = find(id);
      if (item.text_label || item.warning) openStep(item, made);
      else give(item, pressedAt === null ? revision : pressedAt);
      pressedAt = null;
    };
    return made;
  }

  function updateItem(element, { label, is_on }) {
    write(element.firstChild, label);
    element.classList.toggle("wordy", label.length > SHORT_LABEL);
    set(element, "aria-pressed", is_on);
  }

  function showSections(sections) {
    const create = ({ title }, at) => Object.assign(make("details", "", write(make("summary", ""), title), make("div", "items")), { open: at === 0 });
    sync($("menu-sections"), sections, ({ title }) => title, create, (details, section) =>
      sync(details.lastChild, section.items, ({ id }) => id, createItem, (element, item) => {
        updateItem(element, item);
        set(element, "data-item", item.id);
      }),
    );
  }

  function showCaptionsInside() {
    const last = captions[captions.length - 1];
    const isNews = changed("menu-news", last);
    if (isPanelOpen("transcript")) showTranscript(captions);
    else if (isNews && isDialogOpen()) write($("menu-news"), last ? last.text : "");
  }

  function show(own, shared, isNewPrompt) {
    const focused = document.activeElement;
    const section = focused && focused.closest("details");
    const { sections } = own.menu;
    [items, revision, captions] = [[].concat(...sections.map((each) => each.items)), own.menu.revision, shared.captions];
    if (changed("menu", sections)) {
      showSections(sections);
      sync($("quick"), items.filter((item) => item.is_quick), ({ id }) => id, createItem, updateItem);
    }
    showCaptionsInside();
    if (!isDialogOpen()) return;
    showAsked(Boolean(own.prompt) && (isAsked || isNewPrompt));
    if (isPanelOpen("menu-step")) (find(stepId) ? showStep : leaveStep)(find(stepId));
    if (!isDialogOpen() || $("menu").contains(document.activeElement)) return;
    [focused, section && section.firstChild, $("menu-heading")].find((each) => $("menu").contains(each)).focus();
  }

  $("menu-button").onclick = openList;
  $("menu-close").onclick = close;
  $("menu-cancel").onclick = leaveStep;
  $("transcript-button").onclick = $("captions").onclick = () => read(false);
  $("stand").onclick = () => send({ do: "stand" });
  $("menu-step").onsubmit = (event) => {
    event.preventDefault();
    give(find(stepId), revision, $("menu-text").value.trim());
  };
  document.addEventListener("keydown", (event) => {
    if (isDialogOpen() && event.key === "Tab") keepTabInside(event);
    if (isDialogOpen() && event.key === "Escape") (isPanelOpen("menu-step") ? leaveStep : close)();
  });
  showAsked(false);
  return { show, close };
}
