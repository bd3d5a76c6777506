// Whom the table waits for.
import { $, itself, sync, write } from "/dom.js";
import { badge } from "/icons.js";
import { listed, worded } from "/wording.js";

const LONGEST_NAMES = 44; // Characters. More are counted, and told apart by their badges.

// `isObvious` tells of a seat whether it goes without saying.
// With no one to name, it shows `otherwise`.
export function showWaiting({ seats, question, sand }, isObvious, otherwise = "") {
  const isAwaited = ({ colour }) => question.awaited.includes(colour) && !question.answered.includes(colour);
  const awaited = question && !sand ? seats.filter(isAwaited).filter((seat) => !isObvious(seat)) : [];
  $("waiting").hidden = !awaited.length && !otherwise;
  sync($("waiting-badges"), awaited.map(({ colour }) => colour), itself, badge);
  const names = awaited.length ? listed(awaited.map(({ name }) => name)) : "";
  const isLong = awaited.length > 1 && names.length > LONGEST_NAMES;
  const text = isLong ? worded("waiting-for-many", { count: awaited.length }) : worded("waiting-for", { names });
  write($("waiting-names"), names ? text : otherwise);
}
