// The pad's modal dialog, which shows one panel at a time. Old browsers have no element for it.
import { markAsRead } from "/captions.js";
import { $, set, write } from "/dom.js";

const FOCUSABLE = "button, input, summary, [tabindex='0']";
let opener = null;

export const isDialogOpen = () => !$("menu").hidden;

export const isPanelOpen = (id) => isDialogOpen() && !$(id).hidden;

function cover(isCovered) {
  $("menu").hidden = !isCovered;
  set($("game"), "aria-hidden", isCovered || null);
  set($("game"), "inert", isCovered ? "" : null);
  document.body.classList.toggle("covered", isCovered);
}

export function openPanel(id, title) {
  if (!isDialogOpen()) opener = document.activeElement;
  for (const panel of document.querySelectorAll(".menu-panel")) panel.hidden = panel.id !== id;
  write($("menu-heading"), title);
  cover(true);
  $("menu-heading").focus();
}

export function closeDialog(focusGoesTo) {
  if (!isDialogOpen()) return;
  markAsRead($("captions"));
  cover(false);
  const isThere = opener && opener !== document.body && opener.offsetWidth;
  (focusGoesTo || (isThere ? opener : $("menu-button"))).focus();
}

export function keepTabInside(event) {
  const isFolded = (each) => each.tagName !== "SUMMARY" && each.closest("details:not([open])");
  const stops = [...$("menu").querySelectorAll(FOCUSABLE)].filter((each) => each.offsetWidth && !isFolded(each));
  const [first, last, now] = [stops[0], stops[stops.length - 1], document.activeElement];
  const isAtEdge = event.shiftKey ? now === first || now === $("menu-heading") : now === last;
  if (!isAtEdge && $("menu").contains(now)) return;
  event.preventDefault();
  (event.shiftKey ? last : first).focus();
}
