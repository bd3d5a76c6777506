// Whom the table waits for.
import { $, itself, sync, write } from "/dom.js";
import { badge } from "/icons.js";
import { listed, worded } from "/wording.js";

const LONGEST_NAMES = 44; // Characters. More are counted, and told apart by their badges.

// `isObvious` tells of a seat whether it goes without saying.
export function showWaiting({ seats, question }, isObvious) {
  const isAwaited = ({ colour }) => question.awaited.includes(colour) && !question.answered.includes(colour);
  const awaited = question ? seats.filter(isAwaited).filter((seat) => !isObvious(seat)) : [];
  $("waiting").hidden = !awaited.length;
  sync($("waiting-badges"), awaited.map(({ colour }) => colour), itself, badge);
  const names = awaited.length ? listed(awaited.map(({ name }) => name)) : "";
  const isLong = awaited.length > 1 && names.length > LONGEST_NAMES;
  write($("waiting-names"), names && (isLong ? worded("waiting-for-many", { count: awaited.length }) : worded("waiting-for", { names })));
}
