// The track, winding to and fro, and the pawns that slide along it.
import { $, changed } from "/dom.js";
import { SHAPES } from "/players.js";

const STEP = 100; // SVG units from one tile's centre to the next.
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

function drawTile({ style, symbol, label }, space, across) {
  const texts = label
    ? [draw("text", { class: "end", y: -20 }, label), draw("text", { class: "symbol", y: 22 }, space ? "♛" : "➜")]
    : [draw("text", { class: "number", x: -35, y: -21 }, `${space}`), draw("text", { class: "symbol", y: 20 }, symbol || (SHAPES[style] ?? ""))];
  const place = { class: `tile ${label ? "end" : style}`, transform: `translate(${centre(space, across)})` };
  return draw("g", place, draw("rect", { x: -44, y: -44, width: 88, height: 88, rx: 16 }), ...texts);
}

function drawTrack(tiles, across) {
  const points = tiles.map((_, space) => centre(space, across)).join(" ");
  const drawn = tiles.map((tile, space) => drawTile(tile, space, across));
  $("board").setAttribute("viewBox", `0 0 ${across * STEP} ${Math.ceil(tiles.length / across) * STEP}`);
  $("board").replaceChildren(draw("polyline", { class: "road", points }), ...drawn);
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

export function showBoard({ tiles, spaces }) {
  $("board").toggleAttribute("hidden", !tiles.length);
  if (!tiles.length) return;
  const most = innerWidth > innerHeight ? Math.max(16, Math.sqrt(7 * tiles.length)) : 7;
  const across = Math.max(most > 7 ? 13 : 5, Math.ceil(tiles.length / Math.ceil(tiles.length / most)));
  if (changed("track", [tiles, across])) drawTrack(tiles, across);
  for (const colour of pawns.keys()) pawn(colour).toggleAttribute("hidden", !(colour in spaces));
  const at = (colour) => Math.min(spaces[colour], tiles.length - 1);
  for (const colour of Object.keys(spaces)) {
    const together = Object.keys(spaces).filter((other) => at(other) === at(colour));
    const aside = (together.indexOf(colour) - (together.length - 1) / 2) * Math.min(34, 84 / together.length);
    const [x, y] = centre(at(colour), across);
    pawn(colour).style.transform = `translate(${x + aside}px, ${y + 12}px) scale(${together.length > 2 ? 0.8 : 1})`;
  }
}
