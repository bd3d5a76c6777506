// What was said and heard. Lines are left in place, so that a screen reader reads each once.
import { decoration, make, set, sync, written } from "/dom.js";
import { worded } from "/wording.js";

// `known` has just been read out from elsewhere, so a screen reader is not given it again.
function line({ source, text }, known) {
  const at = known ? text.toLowerCase().indexOf(known.toLowerCase()) : -1;
  const label = source === "host" ? decoration("source", worded("caption-host")) : make("span", "source", worded("caption-heard"));
  const caption = written("p", source, text);
  if (at >= 0) {
    const end = at + known.length;
    caption.textContent = text.slice(0, at);
    caption.append(decoration("", text.slice(at, end)), text.slice(end));
  }
  caption.prepend(label, " ");
  return caption;
}

// A log that comes into view is read out whole, and in any order. This leaves the last `fresh` lines to be.
export function markAsRead(log, fresh = 0) {
  [...log.children].reverse().slice(fresh).forEach((caption) => set(caption, "aria-live", "off"));
}

export function showCaptions(log, captions, known = "") {
  sync(log, captions, ({ number, text }) => [number, text], (caption) => line(caption, known));
}
