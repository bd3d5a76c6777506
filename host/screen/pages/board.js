// The track, winding to and fro, and the pawns that slide along it.
import { $, SHAPES, changed } from "/parts.js";

const STEP = 100;
const MARKS = { ...SHAPES, showdown: "!", one: "①", two: "②", three: "③", solo: "?", spotlight: "☀" };
const pawns = new Map();

function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function centre(space, across) {
  const row = Math.floor(space / across);
  const column = row % 2 ? across - 1 - (space % across) : space % across;
  return [STEP * (column + 0.5), STEP * (row + 0.5)];
}

function tile(mark, space, last, across) {
  const end = space === 0 ? "Start" : space === last ? (mark === "castle" ? "Castle" : "Finish") : "";
  const labels = end
    ? [draw("text", { class: "end", y: -20 }, end), draw("text", { class: "mark", y: 22 }, space ? "♛" : "➜")]
    : [draw("text", { class: "number", x: -35, y: -21 }, `${space}`), draw("text", { class: "mark", y: 20 }, MARKS[mark] ?? "")];
  const place = { class: `tile ${end ? "end" : mark}`, transform: `translate(${centre(space, across)})` };
  return draw("g", place, draw("rect", { x: -44, y: -44, width: 88, height: 88, rx: 16 }), ...labels);
}

function drawTrack(marks, across) {
  const points = marks.map((_, space) => centre(space, across)).join(" ");
  const tiles = marks.map((mark, space) => tile(mark, space, marks.length - 1, across));
  $("board").setAttribute("viewBox", `0 0 ${across * STEP} ${Math.ceil(marks.length / across) * STEP}`);
  $("board").replaceChildren(draw("polyline", { class: "road", points }), ...tiles);
  pawns.clear();
}

function pawn(colour) {
  if (!pawns.has(colour)) {
    const body = draw("path", { d: "M-23 30c0-16 9-22 12-34a16 16 0 1 1 22 0c3 12 12 18 12 34z" });
    pawns.set(colour, draw("g", { class: `pawn ${colour}` }, body, draw("text", { y: 23 }, SHAPES[colour])));
    $("board").append(pawns.get(colour));
  }
  return pawns.get(colour);
}

export function showBoard({ marks = [], spaces = {} }) {
  $("board").toggleAttribute("hidden", !marks.length);
  if (!marks.length) return;
  const most = innerWidth > innerHeight ? Math.max(16, Math.sqrt(7 * marks.length)) : 7;
  const across = Math.max(most > 7 ? 13 : 5, Math.ceil(marks.length / Math.ceil(marks.length / most)));
  if (changed("track", [marks, across])) drawTrack(marks, across);
  for (const colour of pawns.keys()) pawn(colour).toggleAttribute("hidden", !(colour in spaces));
  const at = (colour) => Math.min(spaces[colour], marks.length - 1);
  for (const colour of Object.keys(spaces)) {
    const together = Object.keys(spaces).filter((other) => at(other) === at(colour));
    const aside = (together.indexOf(colour) - (together.length - 1) / 2) * Math.min(34, 84 / together.length);
    const [x, y] = centre(at(colour), across);
    pawn(colour).style.transform = `translate(${x + aside}px, ${y + 12}px) scale(${together.length > 2 ? 0.8 : 1})`;
  }
}
